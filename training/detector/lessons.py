"""What the student is taught, in two courses: mined text first, then the published labels beside it."""

import random
from collections.abc import Iterator
from functools import cache

from training.detector import benchmark
from training.detector.data import mined
from training.detector.distillation import teaching
from training.detector.mining import SLANG, Passage, labelled, passages_of
from training.detector.student import Lesson
from training.provenance import SEED

_MINED_EPOCHS, _INNOCENT_PER_EPOCH = 5, 30_000
_PUBLISHED_EPOCHS, _REVISION, _INNOCENT_PUBLISHED_SHARE = 2, 3_000, 0.1
_INNOCENT_FOR_SCREEN, _SLANG_REPEATS = 300_000, 3
_MODEL_LABEL_WEIGHT, _PUBLISHED_DEBT_WEIGHT = 3.0, 2.0


def mined_course() -> list[list[Lesson]]:
    taught, labels = _taught(), _labelled(_labels())
    return [[*taught, *labels, *_innocent(epoch, _INNOCENT_PER_EPOCH)] for epoch in range(_MINED_EPOCHS)]


def published_course(held_out: str | None) -> list[list[Lesson]]:
    """Nothing of the held-out project is in it: no label, no text."""
    dice = random.Random(SEED)
    published = [lesson for project, lesson in _published() if project != held_out]
    return [
        [
            *(lesson for lesson in published if lesson.hint is not None or dice.random() < _INNOCENT_PUBLISHED_SHARE),
            *_labelled(_slang()) * _SLANG_REPEATS,
            *dice.sample(_taught(), _REVISION),
            *_innocent(_MINED_EPOCHS + epoch, _REVISION // 3),
        ]
        for epoch in range(_PUBLISHED_EPOCHS)
    ]


def screen_examples() -> list[tuple[Passage, float]]:
    innocent = dict.fromkeys(teaching().innocent[:_INNOCENT_FOR_SCREEN], 0.0)
    taught = {passage: reading.debt for passage, reading in teaching().mined.items()}
    return [*(innocent | taught | dict(_labels())).items(), *_labels()]


@cache
def _labels() -> list[tuple[Passage, float]]:
    return [*labelled(mined().training).items(), *_slang() * _SLANG_REPEATS]


@cache
def _slang() -> list[tuple[Passage, float]]:
    return list(labelled(mined().training, SLANG).items())


@cache
def _taught() -> list[Lesson]:
    """A label overrules the teacher."""
    labels, readings = dict(_labels()), teaching().mined.items()
    return [Lesson(passage.tokens, labels.get(passage, debt), hint=hint) for passage, (debt, hint) in readings]


def _labelled(labels: list[tuple[Passage, float]]) -> list[Lesson]:
    return [Lesson(passage.tokens, debt, _MODEL_LABEL_WEIGHT) for passage, debt in labels]


@cache
def _innocent(epoch: int, count: int) -> list[Lesson]:
    start = epoch * _INNOCENT_PER_EPOCH
    return [Lesson(passage.tokens) for passage in teaching().innocent[start : start + count]]


@cache
def _published() -> list[tuple[str, Lesson]]:
    readings = teaching().published
    return [
        (row.project, Lesson(passage.tokens, debt, weight, readings[passage].hint if passage in readings else None))
        for row in benchmark.comments()
        for passage, debt, weight in _targets(row)
    ]


def _targets(row: benchmark.Row) -> Iterator[tuple[Passage, float, float]]:
    """A comment's label goes to the passage that the teacher finds most like debt, or to all if it is not debt."""
    readings = teaching().published
    opinions = {each: readings[each].debt if each in readings else 0.0 for each in passages_of(row.comment)}
    likeliest = max(opinions, key=opinions.__getitem__, default=None)
    for passage, opinion in opinions.items():
        if row.is_tagged:  # the label is the tag's, and says little about the words without it
            yield passage, opinion, 1.0
        elif not row.is_debt:
            yield passage, 0.0, 1.0
        elif passage == likeliest:
            yield passage, 1.0, _PUBLISHED_DEBT_WEIGHT
        else:
            yield passage, opinion, 1.0
