"""A whole change as a row of numbers. The row of its reversal has the same measures, with the sides swapped."""

from collections import Counter
from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from satdgate.readability.checks import comments, duplication, nesting, spacing
from satdgate.readability.checks.flaw import Flaw
from satdgate.readability.checks.registry import KINDS, find_flaws
from satdgate.readability.features import lines, shape, style, tokens
from satdgate.readability.features.flaw_row import FlawRow, flaw_rows, total_sizes
from satdgate.readability.file_diff import FileDiff

_AGAINST_SIZE = (*duplication.KINDS, spacing.CROWDED)  # they weigh more where the change does little else
_MAIN_CHECKS = ("duplicate-block", "deep-nesting", "broken-layout", "cryptic-name", "lost-comment")
_SIDE_NAMES = (
    *lines.SIDE_NAMES,
    *shape.Shape._fields,
    *tokens.Vocabulary._fields,
    *style.Style._fields,
    "is_whole_file",
    *(f"flaw_{kind.name}" for kind in KINDS),
    "flaw_kinds",
    *(f"flaw_{kind.name}_share" for kind in _AGAINST_SIZE),
    "flaw_nesting_jump",
    "flaw_lost_words",
    "flaw_widest_line",
    "flaw_lines_joined",
    "objection_top",
    "objection_second",
    "objection_sum",
    "objection_total",  # of all flaws: several of one kind share the blame
    *(f"objection_{check.replace('-', '_')}" for check in _MAIN_CHECKS),
)
NAMES = (
    *(f"{view}.{name}" for view in ("new", "old", "net") for name in _SIDE_NAMES),
    *(f"net.{name}" for name in (*tokens.COUNTED_TOKEN_NAMES, *style.MARK_NAMES)),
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
    values = [*line_counts, *shape.measure(diff), *tokens.measure(diff), *style.measure(diff), diff.is_new_file]
    values += [*[sizes.get(kind.name, 0) for kind in KINDS], len(sizes)]
    values += [sizes.get(kind.name, 0) / (len(diff.written) + 1) for kind in _AGAINST_SIZE]
    values += _severities(diff, flaws, sizes)
    token_counts = [counts.get(token, 0) for token in tokens.COUNTED_TOKENS] + style.count_marks(diff.new)
    return Direction(flaws, flaw_rows(diff, flaws, repairs), values, token_counts)


def _severities(diff: FileDiff, flaws: list[Flaw], sizes: Counter[str]) -> tuple[float, ...]:
    """What the sizes of the flaws leave out."""
    deeper = (flaw for flaw in flaws if flaw.kind is nesting.DEEPER and flaw.before)
    is_crammed = (
        sizes[spacing.CROWDED.name] or sizes[spacing.LONG.name]
    ) and diff.old.tokens.keys() == diff.new.tokens.keys()
    return (
        max((flaw.size * (flaw.size - flaw.before) for flaw in deeper), default=0),
        sum(flaw.evidence for flaw in flaws if flaw.kind.check == comments.LOST.check and not flaw.excuse),
        max((flaw.evidence for flaw in flaws if flaw.kind is spacing.LONG), default=0),
        max(0, len(diff.old.changed) - len(diff.new.changed)) if is_crammed else 0,
    )


def _summary(flaws: list[Flaw], objections: Sequence[float]) -> list[float]:
    """Of the strongest objection of each kind, and of some checks."""
    strongest: dict[str, float] = {}
    by_check: dict[str, float] = {}
    for flaw, objection in zip(flaws, objections, strict=True):
        strongest[flaw.kind.name] = max(objection, strongest.get(flaw.kind.name, 0.0))
        by_check[flaw.kind.check] = max(objection, by_check.get(flaw.kind.check, 0.0))
    total = sum(objection for flaw, objection in zip(flaws, objections, strict=True) if not flaw.anchor)
    top, second, *_ = [*sorted(strongest.values(), reverse=True), 0.0, 0.0]
    return [top, second, sum(strongest.values()), total, *[by_check.get(check, 0.0) for check in _MAIN_CHECKS]]
