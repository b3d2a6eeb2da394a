"""What is measured in every change: its flaws, its lines and its methods. Most often that is enough."""

from collections import Counter
from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from satdgate.readability.checks import comments, duplication, magic_values, nesting, spacing
from satdgate.readability.checks.flaw import Flaw, total_sizes
from satdgate.readability.checks.registry import KINDS, find_flaws
from satdgate.readability.features import lines, renamed, shape
from satdgate.readability.features.flaw_row import FlawRow, flaw_rows
from satdgate.readability.file_diff import FileDiff

_AGAINST_SIZE = (*duplication.KINDS, spacing.CROWDED)  # they weigh more where the change does little else
_MAIN_CHECKS = ("duplicate-block", "deep-nesting", "broken-layout", "cryptic-name", "lost-comment")
_SIDE_NAMES = (*lines.SIDE_NAMES, *shape.Shape._fields, *renamed.Renamed._fields, "inlined_constants", "is_whole_file")
FLAW_NAMES = (
    *(f"flaw.{kind.name}" for kind in KINDS),
    *(f"flaw.{kind.name}_share" for kind in _AGAINST_SIZE),
    *(f"flaw.{name}" for name in ("kinds", "nesting_jump", "lost_words", "widest_line", "lines_joined")),
    *(f"objection.{name}" for name in ("top", "second", "sum", "total")),
    *(f"objection.{check.replace('-', '_')}" for check in _MAIN_CHECKS),
)
NAMES = (
    *(f"{view}.{name}" for view in ("new", "old", "net") for name in _SIDE_NAMES),
    *(f"both.{name}" for name in (*lines.SHARED_NAMES, "renames", "is_test")),
    *FLAW_NAMES,
)


class FirstLook(NamedTuple):
    flaws: list[Flaw]
    flaw_rows: list[FlawRow]
    flaw_values: list[float]
    new: list[float]
    old: list[float]
    shared: list[float]

    def row(self, objections: Sequence[float]) -> list[float]:
        """One value for each of `NAMES`. An objection is the probability that a reviewer blames a flaw."""
        strongest: dict[str, float] = {}  # of each kind
        by_check: dict[str, float] = {}
        total = 0.0  # of all flaws, as several of one kind share the blame
        for flaw, objection in zip(self.flaws, objections, strict=True):
            strongest[flaw.kind.name] = max(objection, strongest.get(flaw.kind.name, 0.0))
            by_check[flaw.kind.check] = max(objection, by_check.get(flaw.kind.check, 0.0))
            total += 0.0 if flaw.anchor else objection
        top, second, *_ = [*sorted(strongest.values(), reverse=True), 0.0, 0.0]
        main = [by_check.get(check, 0.0) for check in _MAIN_CHECKS]
        of_flaws = [*self.flaw_values, top, second, sum(strongest.values()), total, *main]
        return [*self.new, *self.old, *map(sub, self.new, self.old), *self.shared, *of_flaws]


def take_first_look(diff: FileDiff) -> FirstLook:
    """The diff must have a hunk."""
    old_lines, new_lines, shared_lines = lines.measure(diff)
    new, old = [*new_lines, *_side(diff)], [*old_lines, *_side(diff.reversal)]
    shared = [*shared_lines, len(diff.renames), diff.new.is_test or diff.old.is_test]
    return _with_flaws(diff, new, old, shared)


def look_back(diff: FileDiff, look: FirstLook) -> FirstLook:
    """The first look at the reversal of a change, for which only the flaws are left to find."""
    return _with_flaws(diff.reversal, look.old, look.new, look.shared)


def _with_flaws(diff: FileDiff, new: list[float], old: list[float], shared: list[float]) -> FirstLook:
    flaws = find_flaws(diff)
    return FirstLook(flaws, flaw_rows(diff, flaws), _of_flaws(diff, flaws), new, old, shared)


def _side(diff: FileDiff) -> list[float]:
    return [*shape.measure(diff), *renamed.measure(diff), len(magic_values.inlined_constants(diff)), diff.is_new_file]


def _of_flaws(diff: FileDiff, flaws: list[Flaw]) -> list[float]:
    sizes = total_sizes(flaws)
    deeper = [flaw for flaw in flaws if flaw.kind is nesting.DEEPER and flaw.before]
    return [
        *[sizes.get(kind.name, 0) for kind in KINDS],
        *[sizes.get(kind.name, 0) / (len(diff.written) + 1) for kind in _AGAINST_SIZE],
        len(sizes),
        max([flaw.size * (flaw.size - flaw.before) for flaw in deeper], default=0),
        sum([flaw.evidence for flaw in flaws if flaw.kind.check == comments.LOST.check and not flaw.excuse]),
        max([flaw.evidence for flaw in flaws if flaw.kind is spacing.LONG], default=0),
        _lines_joined(diff, sizes),
    ]


def _lines_joined(diff: FileDiff, sizes: Counter[str]) -> int:
    """The lines that a change saved by cramming the same code into fewer."""
    saved = len(diff.old.changed) - len(diff.new.changed)
    is_crammed = spacing.CROWDED.name in sizes or spacing.LONG.name in sizes
    return saved if saved > 0 and is_crammed and diff.old.tokens.keys() == diff.new.tokens.keys() else 0
