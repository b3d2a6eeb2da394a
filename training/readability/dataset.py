"""Changes as the forests see them, with their labels."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from satdgate.engine.settings import Settings
from satdgate.readability.features.close_look import CloseLook, take_close_look
from satdgate.readability.features.first_look import FirstLook, look_back, take_first_look
from satdgate.readability.file_diff import FileDiff
from training.provenance import SEED
from training.readability import labels, mining
from training.readability.changes import Change, Pointer, find
from training.readability.labels import Label
from training.readability.projects import TEST

TAGS = Settings().tags
FOLDS = 5
# The rounds are unlike everyday changes, and a forest would smooth over the few changes of a rare kind.
_WEIGHTS = {
    "random": 2.0,
    "small": 2.0,
    "large": 2.0,
    "copies": 3.0,
    "dead-methods": 3.0,
    "layout": 3.0,
    "undone": 3.0,
    "undone-2": 3.0,
    "single-purpose": 3.0,
    "random-2": 1.5,
}
VALIDATED, ORDINARY, CLEAN_UP, REPAIR = "validated", "ordinary", "clean-up", "repair"  # the samples that have no scores


class Example(NamedTuple):
    pointer: Pointer
    sample: str
    first_looks: tuple[FirstLook, FirstLook]  # at the change, and at its reversal
    close_looks: tuple[CloseLook, CloseLook]
    is_new_file: bool = False
    label: Label | None = None

    @property
    def weight(self) -> float:
        return _WEIGHTS.get(self.sample, 1.0) if self.label else 0.0


def measured(changes: Iterable[Change], sample: str) -> Iterator[Example]:
    for change in changes:
        diff = FileDiff.between(*change.files(), TAGS)
        if diff.hunks:
            look, close_looks = take_first_look(diff), (take_close_look(diff), take_close_look(diff.reversal))
            yield Example(change.pointer, sample, (look, look_back(diff, look)), close_looks, diff.is_new_file)


def labelled(sample: str) -> list[Example]:
    given = labels.read(sample)
    return [example._replace(label=given[example.pointer]) for example in measured(find(given), sample)]


def training_samples() -> list[str]:
    return [sample for sample in labels.samples() if not sample.startswith("test") and not sample.endswith("-again")]


def mined() -> list[Example]:
    """Those of the test projects are left out here too."""
    groups = {VALIDATED: mining.validated(), ORDINARY: mining.ordinary(), CLEAN_UP: mining.clean_ups()}
    return [
        example
        for sample, changes in groups.items()
        for example in measured((change for change in changes if change.pointer.project not in TEST), sample)
    ]


def training_examples() -> list[Example]:
    scored = [example for sample in training_samples() for example in labelled(sample)]
    return scored + mined() + repairs(scored)


def repairs(scored: Iterable[Example]) -> list[Example]:
    """The regressions, played backwards. They teach the screen what deserves a close look."""
    return [
        Example(example.pointer, REPAIR, example.first_looks[::-1], example.close_looks[::-1])
        for example in scored
        if example.label.score < 0 and not example.is_new_file
    ]


def fold_of(project: str) -> int:
    return random.Random(f"{SEED} {project}").randrange(FOLDS)


def folds(examples: Sequence[Example]) -> np.ndarray:
    return np.array([fold_of(example.pointer.project) for example in examples])
