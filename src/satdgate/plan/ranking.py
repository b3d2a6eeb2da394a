"""Decides each debt's group, its place within the group, and the reasons. docs/plan.md gives the same rules."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from satdgate.debt.tagged_notes import is_ide_stub
from satdgate.plan.records import GROUPS, MEANINGS
from satdgate.policy.rule import Setting, tag_among
from satdgate.policy.rules.quick_win import looks_quick
from satdgate.reports import wording
from satdgate.reports.advice import ASK_NAMES, likely_fix
from satdgate.results import Debt, Group

_KEEPS_CHANGING = 3  # changes in a year

_RISKS = {"concurrency": "concurrency", "fix": "a defect", "errors": "error handling"}
_GRAVITY = {"concurrency": 3, "a defect": 3, "error handling": 2}  # a mere tag weighs 1
_DEFECT_TAGS = ("FIXME", "BUG")
_TEST_PATH = re.compile(r"(?:^|/)(?:tests?|src/(?:it|jmh|test\w+|\w+Test))/|(?:Tests?|TestCase|[a-z]IT)\.java$")
_MAX_NAMED_FILES = 2


class Circumstances(NamedTuple):
    """What is known beside the debts themselves."""

    today: date
    quick_win: Setting  # that rule's options say what a small fix is
    changes: Mapping[str, int] = {}  # path -> changes in a year
    named_in: Mapping[str, set[str]] = {}  # a promised member's name -> the files that hold it
    uncommitted: frozenset[str] = frozenset()  # debt ids


class _Placing(NamedTuple):
    group: Group
    merit: tuple[float, ...]  # within the group, higher comes first
    why: list[str]


def ranked(debts: list[Debt], known: Circumstances) -> list[Debt]:
    """Sets `group` and `why`. Among equals the oldest comes first."""
    order = {}
    for debt in debts:
        placing = _ready(debt, known) or _noise(debt) or _risky(debt, known) or _quick(debt, known)
        debt.group, merit, why = placing or _other(debt, known)
        if debt.id in known.uncommitted:
            why.append("not committed yet")
        debt.why = tuple(why)
        day = debt.introduced.date if debt.introduced else date.max
        order[id(debt)] = (GROUPS.index(debt.group), [-value for value in merit], day, debt.path, debt.line)
    return _with_repeats_last(sorted(debts, key=lambda debt: order[id(debt)]))


def _with_repeats_last(debts: list[Debt]) -> list[Debt]:
    """Ten identical promises in a file are one decision, so only the first stands among its group's best."""
    alike: defaultdict[tuple[Group | None, str, str], list[Debt]] = defaultdict(list)
    for debt in debts:
        alike[debt.group, debt.path, debt.text].append(debt)
    repeats = {id(debt) for _, *others in alike.values() for debt in others}
    for first, *others in alike.values():
        if others:
            first.why += (f"{len(others)} more like it in this file",)
    return sorted(debts, key=lambda debt: (GROUPS.index(debt.group or "other"), id(debt) in repeats))


def promised_name(debt: Debt) -> str | None:
    """The method, field or type whose promised removal has come due."""
    if debt.origin == "promise" and debt.subject and debt.waits and debt.waits.met:
        return debt.subject.name.removesuffix("()").rpartition(".")[2] or None
    return None


def _ready(debt: Debt, known: Circumstances) -> _Placing | None:
    waits, why = debt.waits, []
    if waits and waits.met:
        why.append(waits.because or f"{wording.condition(waits)} is reached")
    if is_overdue := bool(debt.due and debt.due < known.today):
        why.append(f"was due on {debt.due}")
    if not why:
        return None
    name, is_unused = promised_name(debt), False
    if name and name in known.named_in:
        others = sorted(map(wording.file_name, known.named_in[name] - {debt.path}))
        is_unused = not others
        if is_unused:
            why.append(f"no other file names {name}")
        elif len(others) <= _MAX_NAMED_FILES:
            why.append(f"{name} is also named in {' and '.join(others)}")
    is_only_promised = debt.origin == "promise" and not is_unused  # its callers must go first
    merit = (is_overdue, not is_only_promised, is_unused, not _is_in_tests(debt), known.changes.get(debt.path, 0))
    return _Placing("ready", merit, why)


def _noise(debt: Debt) -> _Placing | None:
    """A ticket, a condition or a date says what the words do not."""
    if not debt.tag or debt.ticket or debt.waits or debt.due:
        return None
    if debt.is_noise:
        return _Placing("noise", (1,), ["left by an IDE" if is_ide_stub(debt.text) else "a bare tag"])
    return _Placing("noise", (0,), ["does not say what is wanted"]) if debt.is_vague else None


def _risky(debt: Debt, known: Circumstances) -> _Placing | None:
    risk, changes = _risk(debt), known.changes.get(debt.path, 0)
    if not risk or changes < _KEEPS_CHANGING or not _is_worth_starting(debt):
        return None
    merit = _GRAVITY.get(risk, 1) ** 2 * changes * debt.confidence
    return _Placing("risky", (merit,), [risk, *_activity(debt, known), *_progress(debt)])


def _quick(debt: Debt, known: Circumstances) -> _Placing | None:
    advice = debt.advice
    if not advice or not looks_quick(debt, known.quick_win) or debt.is_vague or not _is_worth_starting(debt):
        return None
    merit = (debt.origin != "detector", advice.probabilities[advice.suggested[0]])
    return _Placing("quick", merit, [f"likely {likely_fix(debt)}", *_progress(debt)])


def _other(debt: Debt, known: Circumstances) -> _Placing:
    risk, is_disabled = _risk(debt), debt.origin == "disabled-test"
    why = []
    if is_disabled:
        why.append("a disabled test")
    elif risk:
        why.append(risk)
    elif debt.ask:
        why.append(f"asks for {ASK_NAMES[debt.ask]}")
    why += _progress(debt)
    if not _must_wait(debt):
        why += _activity(debt, known)
    merit = (
        _is_closed_by_a_commit(debt),
        not _must_wait(debt),
        is_disabled or not _is_in_tests(debt),
        bool(risk),
        is_disabled,
        debt.origin != "detector",
        known.changes.get(debt.path, 0),
    )
    return _Placing("other", merit, why or [MEANINGS["other"]])


def _risk(debt: Debt) -> str | None:
    """The ask decides. Where the model is unsure of it, the author's choice of tag does."""
    if debt.origin in ("promise", "disabled-test"):
        return None
    if debt.ask:
        return _RISKS.get(debt.ask)
    tag = tag_among(debt, _DEFECT_TAGS)
    return f"marked {tag}" if tag else None


def _is_worth_starting(debt: Debt) -> bool:
    return not _is_in_tests(debt) and not _must_wait(debt)


def _must_wait(debt: Debt) -> bool:
    """An open ticket is no obstacle: it is where the work is tracked."""
    return bool(debt.waits and debt.waits.kind != "ticket" and not debt.waits.met)


def _is_closed_by_a_commit(debt: Debt) -> bool:
    """Only a tracker can say that it is ready: a ticket can be reopened."""
    return bool(debt.waits and (debt.waits.because or "").startswith("commit "))


def _progress(debt: Debt) -> list[str]:
    """How the debt stands with what it waits for."""
    waits = debt.waits
    why = [f"due on {debt.due}"] if debt.due else []
    if waits and _must_wait(debt):
        why.append(f"waits for {wording.condition(waits)}")
    if waits and waits.because:
        why.append(waits.because)
    return why


def _activity(debt: Debt, known: Circumstances) -> list[str]:
    changes = known.changes.get(debt.path, 0)
    if not changes:
        return []
    return [f"file changed {'once' if changes == 1 else wording.counted(changes, 'time')} in a year"]


def _is_in_tests(debt: Debt) -> bool:
    return bool(_TEST_PATH.search(debt.path))
