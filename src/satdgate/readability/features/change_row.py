"""A whole change as a row of numbers. The row of its reversal has the same measures, with the sides swapped."""

from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from satdgate.readability.checks import duplication
from satdgate.readability.checks.flaw import Flaw
from satdgate.readability.checks.registry import KINDS, find_flaws
from satdgate.readability.features import lines, shape, tokens
from satdgate.readability.features.flaw_row import FlawRow, flaw_rows, total_sizes
from satdgate.readability.file_diff import FileDiff

_SIDE_NAMES = (
    *lines.SIDE_NAMES,
    *shape.Shape._fields,
    *tokens.Vocabulary._fields,
    "is_whole_file",
    *(f"flaw_{kind.name}" for kind in KINDS),
    "flaw_kinds",
    *(f"flaw_{kind.name}_share" for kind in duplication.KINDS),
    "objection_top",
    "objection_second",
    "objection_sum",
)
NAMES = (
    *(f"{view}.{name}" for view in ("new", "old", "net") for name in _SIDE_NAMES),
    *(f"net.{name}" for name in tokens.COUNTED_TOKEN_NAMES),
    *(f"both.{name}" for name in (*lines.SHARED_NAMES, "renames", "is_test")),
)


class Direction(NamedTuple):
    """What is measured in a change, or in its reversal, before any model has seen it."""

    flaws: list[Flaw]
    flaw_rows: list[FlawRow]
    values: list[float]
    token_counts: list[int]


class Measures(NamedTuple):
    forwards: Direction
    backwards: Direction
    shared: list[float]

    def reversed(self) -> "Measures":
        return Measures(self.backwards, self.forwards, self.shared)

    def row(self, objections: Sequence[float], reverse_objections: Sequence[float]) -> list[float]:
        """One value for each of `NAMES`. An objection is the probability that a reviewer blames a flaw."""
        new = [*self.forwards.values, *_summary(self.forwards.flaws, objections)]
        old = [*self.backwards.values, *_summary(self.backwards.flaws, reverse_objections)]
        net_tokens = map(sub, self.forwards.token_counts, self.backwards.token_counts)
        return [*new, *old, *map(sub, new, old), *net_tokens, *self.shared]


def measure(diff: FileDiff, reversal: FileDiff) -> Measures:
    """The diff must have a hunk."""
    flaws, repairs = find_flaws(diff), find_flaws(reversal)
    old_lines, new_lines, shared_lines = lines.measure(diff)
    return Measures(
        _direction(diff, flaws, repairs, new_lines),
        _direction(reversal, repairs, flaws, old_lines),
        [*shared_lines, len(diff.renames), diff.new.is_test or diff.old.is_test],
    )


def _direction(diff: FileDiff, flaws: list[Flaw], repairs: list[Flaw], line_counts: list[float]) -> Direction:
    sizes, counts = total_sizes(flaws), diff.new.tokens
    values = [*line_counts, *shape.measure(diff), *tokens.measure(diff), diff.is_new_file]
    values += [*[sizes.get(kind.name, 0) for kind in KINDS], len(sizes)]
    values += [sizes.get(kind.name, 0) / (len(diff.written) + 1) for kind in duplication.KINDS]
    token_counts = [counts.get(token, 0) for token in tokens.COUNTED_TOKENS]
    return Direction(flaws, flaw_rows(diff, flaws, repairs), values, token_counts)


def _summary(flaws: list[Flaw], objections: Sequence[float]) -> tuple[float, float, float]:
    """Of the strongest objection of each kind."""
    strongest: dict[str, float] = {}
    for flaw, objection in zip(flaws, objections, strict=True):
        strongest[flaw.kind.name] = max(objection, strongest.get(flaw.kind.name, 0.0))
    top, second, *_ = [*sorted(strongest.values(), reverse=True), 0.0, 0.0]
    return top, second, sum(strongest.values())
