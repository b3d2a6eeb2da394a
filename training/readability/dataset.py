"""Changes as the forests see them, with their labels."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from satdgate.engine.settings import Settings
from satdgate.readability.features.change_row import Measures, measure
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
    "undone": 3.0,
    "undone-2": 3.0,
    "single-purpose": 3.0,
    "random-2": 1.5,
}
VALIDATED, ORDINARY, CLEAN_UP = "validated", "ordinary", "clean-up"  # the samples that have no scores


class Example(NamedTuple):
    pointer: Pointer
    sample: str
    measures: Measures
    label: Label | None = None

    @property
    def weight(self) -> float:
        return _WEIGHTS.get(self.sample, 1.0) if self.label else 0.0


def measured(changes: Iterable[Change], sample: str) -> Iterator[Example]:
    for change in changes:
        diff = FileDiff.between(*change.files(), TAGS)
        if diff.hunks:
            yield Example(change.pointer, sample, measure(diff, diff.reversed()))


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
    return [example for sample in training_samples() for example in labelled(sample)] + mined()


def fold_of(project: str) -> int:
    return random.Random(f"{SEED} {project}").randrange(FOLDS)


def folds(examples: Sequence[Example]) -> np.ndarray:
    return np.array([fold_of(example.pointer.project) for example in examples])
