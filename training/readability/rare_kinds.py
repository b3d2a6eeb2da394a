"""Real changes, played either way, that do little but one thing. Everyday history has too few of each to learn from."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import chain

from satdgate.readability.checks import (
    cryptic_names,
    duplication,
    indentation,
    magic_values,
    nesting,
    spacing,
    unused_code,
)
from satdgate.readability.file_diff import FileDiff
from training.provenance import SEED
from training.readability import labels, mining
from training.readability.changes import Change, Pointer
from training.readability.dataset import TAGS
from training.readability.projects import TEST

_MAX_LINES, _MAX_VALIDATED_LINES = 60, 120
_OF_ONE_COMMIT = 15
_DEAD_METHODS = 120
_COUNTS = {
    "lost_javadoc": 260,
    "lost_comment": 120,
    "renamed": 220,
    cryptic_names.OBSCURED.name: 200,
    spacing.CROWDED.name: 160,
    magic_values.INLINED.name: 130,
    "named_constant": 130,
    nesting.DEEPER.name: 200,
    duplication.REPEATED.name: 80,
}
_COUNTS_OF_REPAIRS = {
    duplication.DOUBLED.name: 200,
    duplication.REPEATED.name: 120,
    duplication.PASTED.name: 80,
    nesting.DEEPER.name: 220,
    cryptic_names.OBSCURED.name: 100,
    spacing.CROWDED.name: 40,
}
_COUNTS_OF_LAYOUT = {indentation.MISINDENTED.name: 240, spacing.CROWDED.name: 140, spacing.CRAMPED.name: 60}
_CHECKS = (cryptic_names, duplication, indentation, magic_values, nesting, spacing)


def draw_single_purpose() -> list[Change]:
    return _draw(chain(mining.random_pool(), mining.clean_ups()), _COUNTS)


def draw_undone_repairs() -> list[Change]:
    return _draw(mining.repairs(), _COUNTS_OF_REPAIRS)


def draw_layout() -> list[Change]:
    """Reformattings played backwards, and half of them forwards too."""
    undone = _draw(mining.layout_repairs(), _COUNTS_OF_LAYOUT)
    changes = undone + [change.reversed() for change in undone[::2]]
    return random.Random(SEED).sample(changes, len(changes))


def draw_dead_methods() -> list[Change]:
    """Changes that mostly delete an unused private method."""
    known, shares = labels.labelled_pointers(), {}
    for change in chain(mining.clean_ups(), mining.random_pool()):
        if change.before and change.before.count(b"private ") != change.after.count(b"private "):
            adding = change if len(change.after) > len(change.before) else change.reversed()
            if adding.size <= _MAX_LINES and adding.reversed().pointer not in known:
                diff = FileDiff.between(*adding.files(), TAGS)
                if dead := sum(flaw.size for flaw in unused_code.check(diff) if flaw.kind is unused_code.METHOD):
                    shares[adding.reversed()] = dead / (len(diff.methods) + len(diff.old.changed) + 1)
    return nlargest(_DEAD_METHODS, shares, shares.get)


def _draw(pool: Iterable[Change], counts: dict[str, int]) -> list[Change]:
    known = labels.labelled_pointers()
    found: dict[str, dict[Pointer, tuple[float, Change]]] = defaultdict(dict)
    for change in pool:
        if change.before and change.size <= _MAX_LINES:
            diff = FileDiff.between(*change.files(), TAGS)
            for each, direction in ((change, diff), (change.reversed(), diff.reversal)):
                for kind, share in _shares(direction):
                    if kind == "named_constant":
                        found[kind][each.reversed().pointer] = share, each.reversed()
                    elif kind in counts:
                        found[kind][each.pointer] = share, each
    chance, chosen = random.Random(SEED), {}
    for kind, count in counts.items():
        keys = {at: share**2 / chance.expovariate(1) for at, (share, _) in found[kind].items() if at not in known}
        chosen |= {at: found[kind][at][1] for at in nlargest(count, keys, keys.get)}
    return chance.sample(list(chosen.values()), len(chosen))


def draw_validated() -> list[Change]:
    """The published improvements, for the labeller to score like any other change."""
    changes, taken = [], Counter()
    improvements = mining.validated()
    for change in random.Random(SEED).sample(improvements, len(improvements)):
        if change.pointer.project not in TEST and change.size <= _MAX_VALIDATED_LINES:
            taken[change.pointer.commit] += 1
            if taken[change.pointer.commit] <= _OF_ONE_COMMIT:
                changes.append(change)
    return changes


def _shares(diff: FileDiff) -> Iterator[tuple[str, float]]:
    """Each kind that a change is of, with how much of the change that kind explains."""
    old, new = diff.old, diff.new
    if not old.has_changed_code and not new.has_changed_code:
        lost = len(old.changed_comments.split()) - 3 * len(new.changed_comments.split())
        if lost > 4 and b"opyright" not in old.changed_comments and not diff.is_debt(old.changed_comments):
            yield "lost_javadoc" if b"/**" in old.changed_comments else "lost_comment", 1
        return
    lines = len(diff.written) + 2
    has_new_name = any(rename.new not in old.code and rename.new[:1].islower() for rename in diff.renames)
    if has_new_name and old.tokens.total() == new.tokens.total():
        yield "renamed", 1
    for check in _CHECKS:
        for flaw in check.check(diff):
            yield flaw.kind.name, (flaw.size - flaw.before) / lines
            if flaw.kind is magic_values.INLINED:
                yield "named_constant", flaw.size / lines
