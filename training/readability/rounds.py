"""Chooses the changes that the shipped model has most to learn from."""

import random
from collections.abc import Callable, Iterable
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

from satdgate.inference.folders import MODELS
from satdgate.readability.checks import duplication
from satdgate.readability.checks.registry import KINDS
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.model import Model, Probabilities
from training.provenance import SEED
from training.readability import labels, mining
from training.readability.changes import Change, Pointer, find
from training.readability.dataset import TAGS, measured

_MAX_LINES = 200
_CHEAP_UP_TO = 30  # lines; a longer change costs more to label, and is drawn less often
_OF_EACH_KIND, _LIKELY_WORSE, _PERHAPS_BETTER = 24, 700, 800
_COPIES = 450


class _Candidate(NamedTuple):
    pointer: Pointer
    size: int
    probabilities: Probabilities
    objection: float  # to its worst flaw
    kind: str  # of that flaw


def draw_round(name: str) -> list[Change]:
    known = labels.labelled_pointers()
    pool = chain(mining.random_pool(), mining.clean_ups(), map(Change.reversed, mining.clean_ups()))
    model = Model(MODELS / "readability")
    unknown = (change for change in pool if change.pointer not in known and change.size <= _MAX_LINES)
    candidates = {each.pointer: each for change in unknown for each in _as_candidate(model, change)}
    chance, chosen = random.Random(f"{SEED} {name}"), []

    def draw(count: int, weight: Callable[[_Candidate], float]) -> None:
        keys = {
            pointer: value * min(1, _CHEAP_UP_TO / each.size) / chance.expovariate(1)
            for pointer, each in candidates.items()
            if (value := weight(each))
        }
        chosen.extend(candidates.pop(pointer).pointer for pointer in nlargest(count, keys, keys.get))

    for kind in KINDS:
        draw(_OF_EACH_KIND, lambda each, name=kind.name: (each.kind == name) * each.objection**2)
    draw(_LIKELY_WORSE, lambda each: each.probabilities.worsened**2)
    draw(_PERHAPS_BETTER, lambda each: each.probabilities.improved**3 * (1.05 - each.probabilities.improved))
    changes = list(find(chosen))
    chance.shuffle(changes)  # so that no page tells the labeller what to expect
    return changes


def draw_from_pool(count: int, sizes: range) -> list[Change]:
    """At random. Those that a round took are passed over, so the sample has fewer flaws than history does."""
    known = labels.labelled_pointers()
    pointers = [each.pointer for each in mining.random_pool() if each.pointer not in known and each.size in sizes]
    return list(find(random.Random(SEED).sample(pointers, count)))


def draw_copies() -> list[Change]:
    """Changes, played either way, that mostly repeat a block close by. They are too rare for a round to find many."""
    known, shares = labels.labelled_pointers(), {}
    for change in chain(mining.random_pool(), mining.clean_ups()):
        if change.before and 3 <= change.size <= 2 * _CHEAP_UP_TO:
            diff = FileDiff.between(*change.files(), TAGS)
            for each, direction in ((change, diff), (change.reversed(), diff.reversal)):
                copied = sum(
                    (flaw.size - flaw.before)
                    * (3 if flaw.kind in (duplication.REPEATED, duplication.DOUBLED) else 1)
                    / flaw.excuse**0.5
                    for flaw in duplication.check(direction)
                    if flaw.size > 2
                )
                if copied and each.pointer not in known:
                    shares[each.pointer] = copied / (len(direction.written) + 2) / (1 + direction.new.is_test)
    changes = list(find(nlargest(_COPIES, shares, shares.get)))
    random.Random(SEED).shuffle(changes)
    return changes


def _as_candidate(model: Model, change: Change) -> Iterable[_Candidate]:
    for example in measured([change], ""):
        look = example.first_looks[0]
        objections = model.objections(look.flaw_rows)
        probabilities = model.at_first_look(look.row(objections))
        kinds = (flaw.kind.name for flaw in look.flaws)
        objection, kind = max(zip(objections, kinds, strict=True), default=(0, ""))
        yield _Candidate(change.pointer, change.size, probabilities, objection, kind)
