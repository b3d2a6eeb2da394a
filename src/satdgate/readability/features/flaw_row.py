"""One flaw as a row of numbers, for the forest that tells how likely a reviewer is to object to it."""

from bisect import bisect_left
from collections import Counter
from typing import NamedTuple

from satdgate.readability.check_names import CHECK_NAMES
from satdgate.readability.checks.flaw import Flaw, total_sizes
from satdgate.readability.checks.registry import KINDS
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.methods import Method

NEAR = 3  # lines
_MAX_NEIGHBOURS = 20
_KIND_NUMBERS = {kind.name: number for number, kind in enumerate(KINDS)}


class FlawRow(NamedTuple):
    kind: int
    check: int
    size: int
    before: int
    step: int
    evidence: float
    excuse: float
    anchor: int
    share_of_written: float
    of_its_kind: int
    size_of_its_kind: int
    earlier_of_its_kind: int
    flaws: int
    flaws_near: int
    is_test: bool
    is_new_file: bool
    method_state: int  # 0 outside any, 1 in an edited one, 2 in a new one
    method_complexity: int
    method_complexity_step: int
    method_length: int
    method_length_step: int
    lines_into_method: int
    written_above: int
    written_near: int
    written_lines: int
    removed_lines: int
    width: int
    margin: int
    depth: int  # of the block that the line opens or lies in
    block_lines: int  # of the block that it opens
    share_of_largest: float  # its step, against the largest of its kind
    share_of_evidence: float  # against the most of its check
    written_in_method: int
    levels_below: int  # to the method's deepest
    depth_near: int  # the sum over the new blocks that open nearby
    earlier_of_its_check: int
    later_of_its_check: int
    checks_near: int
    of_its_check_near: int  # their sizes, as when comments in a row make one dead block
    other_checks: int
    removed_comment_bytes: int  # net, in the whole change


def flaw_rows(diff: FileDiff, flaws: list[Flaw]) -> list[FlawRow]:
    if not flaws:
        return []
    distinct = [flaw for flaw in flaws if not flaw.anchor]
    counts, sizes = Counter(flaw.kind.name for flaw in distinct), total_sizes(distinct)
    places, written = sorted(flaw.line_index for flaw in flaws), sorted(diff.written)
    seen: Counter[str] = Counter()
    largest: Counter[str] = Counter()
    most_evidence: dict[str, float] = {}
    for flaw in distinct:
        most_evidence[flaw.kind.check] = max(most_evidence.get(flaw.kind.check, 0), flaw.evidence)
        largest[flaw.kind.name] = max(largest[flaw.kind.name], flaw.size - flaw.before)
    by_place = sorted((flaw.line_index, flaw.kind.check, flaw.size) for flaw in flaws)
    places_by_check: dict[str, list[int]] = {}
    for flaw in sorted(distinct, key=lambda each: each.line_index):
        places_by_check.setdefault(flaw.kind.check, []).append(flaw.line_index)
    removed_comment_bytes = diff.old.comment_bytes - diff.new.comment_bytes
    rows = []
    for flaw in flaws:
        index, kind = flaw.line_index, flaw.kind
        near = range(index - NEAR, index + NEAR + 1)
        seen[kind.name] += not flaw.anchor
        method = diff.method_at(index)
        was = diff.methods[method] if method else None
        complexity, length = (method.flow.complexity, len(method.code_lines)) if method else (0, 0)
        depth, block_lines = _block_at(method, index) if method else (0, 0)
        line = diff.new.source_lines[index].expandtabs(4)
        neighbours = by_place[bisect_left(places, near.start) : bisect_left(places, near.stop)][:_MAX_NEIGHBOURS]
        earlier = bisect_left(places_by_check[kind.check], index)
        rows.append(
            FlawRow(
                kind=_KIND_NUMBERS[kind.name],
                check=CHECK_NAMES.index(kind.check),
                size=flaw.size,
                before=flaw.before,
                step=flaw.size - flaw.before,
                evidence=flaw.evidence,
                excuse=flaw.excuse,
                anchor=flaw.anchor,
                share_of_written=(flaw.size - flaw.before) / (len(written) + 1),
                of_its_kind=counts[kind.name],
                size_of_its_kind=sizes[kind.name],
                earlier_of_its_kind=seen[kind.name] - 1,
                flaws=len(distinct),
                flaws_near=_within(places, near),
                is_test=diff.new.is_test,
                is_new_file=diff.is_new_file,
                method_state=0 if method is None else 1 if was else 2,
                method_complexity=complexity,
                method_complexity_step=complexity - (was.flow.complexity if was else 0),
                method_length=length,
                method_length_step=length - (len(was.code_lines) if was else 0),
                lines_into_method=index - method.lines.start if method else 0,
                written_above=bisect_left(written, index),
                written_near=_within(written, near),
                written_lines=len(written),
                removed_lines=len(diff.old.changed),
                width=len(line),
                margin=len(line) - len(line.lstrip()),
                depth=depth,
                block_lines=block_lines,
                share_of_largest=(flaw.size - flaw.before) / (largest[kind.name] or 1),
                share_of_evidence=flaw.evidence / (most_evidence[kind.check] or 1),
                levels_below=method.flow.nesting - depth if method else 0,
                depth_near=_depth_near(diff, method, near) if method else 0,
                written_in_method=_within(written, method.lines) if method else 0,
                earlier_of_its_check=earlier,
                later_of_its_check=len(places_by_check[kind.check]) - earlier,
                checks_near=len({check for _, check, _ in neighbours}),
                of_its_check_near=sum(size for _, check, size in neighbours if check == kind.check),
                other_checks=len(places_by_check) - 1,
                removed_comment_bytes=removed_comment_bytes,
            )
        )
    return rows


def _within(indexes: list[int], lines: range) -> int:
    return bisect_left(indexes, lines.stop) - bisect_left(indexes, lines.start)


def _depth_near(diff: FileDiff, method: Method, lines: range) -> int:
    offsets, structures = method.revision.line_offsets, method.flow.structures
    first, last = (
        bisect_left(structures, (offsets[max(0, min(at, len(offsets) - 1))],)) for at in (lines.start, lines.stop)
    )
    return sum(each.depth for each in structures[first:last] if method.line_at(each.offset) in diff.written)


def _block_at(method: Method, index: int) -> tuple[int, int]:
    start, end = method.revision.line_offsets[index : index + 2]
    structures = method.flow.structures
    for position in range(bisect_left(structures, (end,)) - 1, -1, -1):
        if (structure := structures[position]).end >= start:
            return structure.depth, method.line_at(structure.end) - index if structure.offset >= start else 0
    return 0, 0
