"""The labelled sets: what each is drawn from, what a labeller is shown, and what the product answers."""

import random
import textwrap
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple
from zlib import crc32

from satdgate.changes import ranges
from satdgate.changes.versions import Change
from satdgate.debt.extract import find_tagged
from satdgate.debt.tickets import settle_doubtful_tickets
from satdgate.engine.change import analyse
from satdgate.engine.settings import DEFAULT_TAGS, Settings
from satdgate.facts.past import Past
from satdgate.java.comments import Comment
from satdgate.java.generated import is_generated
from satdgate.java.source import JavaFile
from satdgate.results import Debt
from training.corpus import Source, repository, sources
from training.verdicts.blocks import blocks, is_blocked, show_block
from training.verdicts.pools import TAG_WORD, Pointer, commits_that_reword, read_file, tree_pools

PARTS = ("tuning", "held-out")
_BLOCKED_HISTORIES = 30
_NO_MODELS = Settings(detector=False, advice=False, readability=False)


class LabelledSet(NamedTuple):
    sizes: tuple[int, ...]  # of its draws, one from each group of projects; the last is held out
    candidates: Callable[[Source], Iterator[Pointer]]  # in random order
    show: Callable[[Pointer], str]
    answer: Callable[[Pointer], list[str]]  # in the rubric's words


def draw(name: str, part: str) -> list[Pointer]:
    """From each repository in turn, so that none dominates."""
    *tuning, held_out = zip(SETS[name].sizes, _project_groups(), strict=False)
    drawn: list[Pointer] = []
    for size, group in tuning if part == "tuning" else [held_out]:
        repositories = group[:_BLOCKED_HISTORIES] if name == "blocks" else group
        turns = zip_longest(*map(SETS[name].candidates, repositories))
        drawn += islice((pointer for turn in turns for pointer in turn if pointer), size)
    return drawn


def _project_groups() -> list[list[Source]]:
    """No project is in two. A held-out draw whose mistakes were read is tuning data: draw from the next group."""
    mined = _shuffled(sources("multilingual") + sources("recent") + sources("history"))
    second = [source for source in mined if crc32(source.project.encode()) % 3 == 0]
    first = [source for source in mined if source not in second]
    later = [sources("unseen"), sources("verdicts-test"), _shuffled(sources("conditions-test"))]
    used = {source.project for group in (mined, *later) for source in group}
    return [first, second, *later, _shuffled([each for each in sources("conditions") if each.project not in used])]


def _shuffled(group: list[Source]) -> list[Source]:
    random.Random(0).shuffle(group)
    return group


def _distinct(pool: str, source: Source) -> Iterator[Pointer]:
    rows = tree_pools(source)[pool]
    random.Random(source.name).shuffle(rows)
    return iter({text: pointer for pointer, text in rows}.values())


def _comment(file: JavaFile, line: int) -> Comment:
    around = (each for each in file.comments if each.line <= line < each.line + len(each.lines))
    return max(around, key=lambda each: bool(TAG_WORD.search(each.raw)))


def _show_comment(pointer: Pointer) -> str:
    """A long comment is cut to the lines around its tag words."""
    lines = _comment(read_file(pointer), pointer.line).raw.decode().split("\n")
    hits = [row for row, line in enumerate(lines) if TAG_WORD.search(line.encode())]
    rows = [row for row in range(len(lines)) if any(-4 <= row - hit <= 2 for hit in hits) or "pre>" in lines[row]]
    return "\n".join(lines[row].strip()[:200] for row in rows[:40])


def _has_tag(pointer: Pointer) -> list[str]:
    file = read_file(pointer)
    comment = _comment(file, pointer.line)
    return ["yes" if any(found.comment is comment for found in find_tagged(file, DEFAULT_TAGS, None)) else "no"]


def _show_note(pointer: Pointer) -> str:
    comment = _comment(read_file(pointer), pointer.line)
    lines = enumerate(comment.raw.decode().split("\n"), comment.line)
    near = [
        f"{'>> ' * (row == pointer.line)}{line.strip()[:250]}" for row, line in lines if -9 < row - pointer.line < 13
    ]
    return "\n".join([f"({pointer.repository})", *near])


def _ticket_and_date(pointer: Pointer) -> list[str]:
    found = find_tagged(read_file(pointer), DEFAULT_TAGS, None)
    # The line's own debt, or the one that wraps onto it.
    debts = [
        each.debt for each in found if each.debt.line <= pointer.line < each.comment.line + len(each.comment.lines)
    ]
    debts = debts[-1:]
    past = Past(repository(pointer.repository), Change([], head=pointer.commit))
    settle_doubtful_tickets(debts, past.is_ticket_key)
    return ["yes" if any(getattr(debt, field) for debt in debts) else "no" for field in ("ticket", "due")]


def _skipped_files(source: Source) -> Iterator[Pointer]:
    return (pointer for pointer in _distinct("generated", source) if is_generated(read_file(pointer)))


def _is_skipped(pointer: Pointer) -> list[str]:
    return ["generated" if is_generated(read_file(pointer)) else "hand"]


def _show_start(pointer: Pointer) -> str:
    lines = (line.strip()[:160] for line in read_file(pointer).lines if not line.startswith("import "))
    return "\n".join([f"{pointer.repository}: {pointer.path}", *islice((line for line in lines if len(line) > 3), 40)])


def _edited(name: str, commit: str) -> list[Debt]:
    repo = repository(name)
    debts = analyse(ranges.against(repo, [f"{commit}^"], commit).files, _NO_MODELS).debts
    return [debt for debt in debts if debt.status == "edited" and debt.tag]


def _edited_pairs(source: Source) -> Iterator[Pointer]:
    """One a commit, as a sweep over many comments would otherwise fill the set."""
    chooser = random.Random(source.name)
    commits = commits_that_reword(source)
    for commit in chooser.sample(commits, len(commits)):
        if edited := _edited(source.name, commit):
            debt = chooser.choice(edited)
            assert debt.previous
            yield Pointer(source.name, commit, debt.path, debt.line, debt.previous.path, debt.previous.line)


def _show_pair(pointer: Pointer) -> str:
    old = Pointer(pointer.repository, f"{pointer.commit}^", pointer.old_path, pointer.old_line)
    shown = []
    for side, at in (("OLD", old), ("NEW", pointer)):
        lines = textwrap.dedent("\n".join(line[:200] for line in read_file(at).lines[at.line - 1 : at.line + 5]))
        shown.append(f"{side} {at.path.rpartition('/')[2]}:{at.line}\n{lines}")
    return "\n".join(shown)


def _is_paired(pointer: Pointer) -> list[str]:
    edited = _edited(pointer.repository, pointer.commit)
    pairs = {(debt.path, debt.line, debt.previous.path, debt.previous.line) for debt in edited if debt.previous}
    return ["same" if pointer[2:] in pairs else "different"]


SETS = {
    "tags": LabelledSet((1600, 800, 1200, 1800), partial(_distinct, "tags"), _show_comment, _has_tag),
    "tickets": LabelledSet((800, 400, 600, 900), partial(_distinct, "tickets"), _show_note, _ticket_and_date),
    "generated": LabelledSet((160, 80, 120, 170), _skipped_files, _show_start, _is_skipped),
    "rewordings": LabelledSet((400, 200, 300, 300, 300), _edited_pairs, _show_pair, _is_paired),
    "blocks": LabelledSet((600, 0, 300, 450, 600, 600), blocks, show_block, is_blocked),
}
