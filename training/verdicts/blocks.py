"""The findings that block real commits under the default policy."""

import random
import textwrap
from collections.abc import Iterator
from datetime import date

from satdgate.changes import ranges
from satdgate.changes.versions import FileChange
from satdgate.changes.walk import commits
from satdgate.engine.change import analyse_change
from satdgate.engine.settings import Settings
from satdgate.facts.past import Past
from satdgate.pairing import similarity
from satdgate.policy.judge import judge
from satdgate.policy.model import Policy
from satdgate.results import REMOVED, Result, Violation
from training.corpus import Source, repository
from training.verdicts.pools import TAG_WORD, Pointer, load_present, read_file

_FACTS_ONLY = Settings(advice=False, readability=False)  # the detector decides what a new tag may be paired with
_COMMITS = 2000  # the newest, as in the replay
_REMOVED_SHOWN = 3


def blocks(source: Source) -> Iterator[Pointer]:
    """One finding of each blocked commit, in random order."""
    repo, chooser = repository(source.name), random.Random(source.name)
    history = list(commits(repo, "--no-merges", "--min-parents=1", f"-{_COMMITS}", source.commit, "--", "*.java"))
    for commit in chooser.sample(history, len(history)):
        files = load_present(repo, commit.entries)
        may_block = len(files) == len(commit.entries) and any(map(_has_a_tag_word, files))
        if may_block and (errors := _errors(_judged(source.name, commit.id))):
            error = chooser.choice(errors)
            yield Pointer(source.name, commit.id, error.path or "", error.line or 0)


def show_block(pointer: Pointer) -> str:
    result = _judged(pointer.repository, pointer.commit)
    error = _error_at(pointer, result)
    first = max(1, pointer.line - 4)
    code = textwrap.dedent("\n".join(read_file(pointer).lines[first - 1 : pointer.line + 5])).split("\n")
    lines = [f"{'>> ' * (row == pointer.line)}{line[:200]}" for row, line in enumerate(code, first)]
    if error is None:
        return "\n".join([f"({pointer.repository}) no longer blocked", *lines])
    removed = [debt for debt in result.analysis.debts if debt.status in REMOVED and debt.tag]
    removed.sort(key=lambda debt: -similarity(debt.text, error.debt.text if error.debt else ""))
    gone = [
        f"removed from {debt.subject and debt.subject.name}: {debt.text[:200]}" for debt in removed[:_REMOVED_SHOWN]
    ]
    subject = error.debt and error.debt.subject and error.debt.subject.name
    return "\n".join([f"({pointer.repository}) {error.message}, in {subject}", *lines, *gone])


def is_blocked(pointer: Pointer) -> list[str]:
    return ["yes" if _error_at(pointer, _judged(pointer.repository, pointer.commit)) else "no"]


def _error_at(pointer: Pointer, result: Result) -> Violation | None:
    return next((error for error in _errors(result) if (error.path, error.line) == (pointer.path, pointer.line)), None)


def _has_a_tag_word(change: FileChange) -> bool:
    return change.after is not None and bool(TAG_WORD.search(change.after.data))


def _judged(name: str, commit: str) -> Result:
    repo = repository(name)
    change = ranges.against(repo, [f"{commit}^"], commit)
    return judge(analyse_change(change, _FACTS_ONLY, past=Past(repo, change)), Policy(), today=date.min)


def _errors(result: Result) -> list[Violation]:
    return [violation for violation in result.violations if violation.level == "error" and violation.line]
