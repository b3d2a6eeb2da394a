"""What the teacher passes on: its reading of mined and published passages, and its sense of single words."""

import random
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.decomposition import PCA

from satdgate.debt.detector.features import UNKNOWN
from training.cache import cached
from training.detector import benchmark
from training.detector.data import mined
from training.detector.mining import Passage, labelled, passages_of
from training.detector.screen import Screen, fit_screen
from training.detector.student import HINT_SIZE
from training.provenance import SEED

_SUSPECTS, _ASSUMED_INNOCENT, _VOCABULARY = 90_000, 1_200, 12_000
_WORD_SIZE = 64


class Reading(NamedTuple):
    debt: float
    hint: NDArray[np.float16]  # the teacher's state, reduced: far more to learn from than one number


class Teaching(NamedTuple):
    mined: dict[Passage, Reading]
    published: dict[Passage, Reading]
    validation: dict[Passage, Reading]
    innocent: list[Passage]  # mined, and too plain to be worth the teacher's time
    vocabulary: list[str]
    word_vectors: NDArray[np.float32]


@cache
def teaching() -> Teaching:
    return cached("detector/teaching", _teach)


def _teach() -> Teaching:
    from training.detector.teacher import Teacher

    dice = random.Random(SEED)
    training, labels = mined().training, labelled(mined().training)
    screen = _rough_screen(training, labels, dice)
    scores = screen.scores(training)
    order = np.argsort(-scores, kind="stable")
    suspects = list(dict.fromkeys([*(training[index] for index in order[:_SUSPECTS]), *labels]))
    innocent = [training[index] for index in order[_SUSPECTS:] if training[index] not in labels]
    innocent = [passage for passage in innocent if not passage.had_tag]
    dice.shuffle(innocent)
    published = _published_suspects(screen, scores[order[_SUSPECTS]])

    teacher = Teacher(labels | dict.fromkeys(innocent[:_ASSUMED_INNOCENT], 0.0))
    groups = [suspects, published, list(labelled(mined().validation))]
    states = [teacher.states(group) for group in groups]
    reducer = PCA(HINT_SIZE, random_state=SEED).fit(states[0].astype(np.float32))
    readings = []
    for group, state in zip(groups, states, strict=True):
        hints = (reducer.transform(state) / np.sqrt(reducer.explained_variance_.mean())).astype(np.float16)
        readings.append(dict(zip(group, map(Reading, teacher.probabilities(state).tolist(), hints), strict=True)))

    vocabulary = _vocabulary(readings[0], innocent)
    views = [
        PCA(_WORD_SIZE, random_state=SEED).fit_transform(view) for view in teacher.encoder.word_vectors(vocabulary)
    ]
    return Teaching(*readings, innocent, vocabulary, np.hstack([view / view.std() for view in views]))


def _rough_screen(training: list[Passage], labels: dict[Passage, float], dice: random.Random) -> Screen:
    """Debt is about one passage in a hundred, so the teacher reads only what resembles labelled or tagged debt."""
    guesses = dict.fromkeys(dice.sample(training, 150_000), 0.0)
    guesses |= {passage: 0.3 for passage in training if passage.had_tag} | labels
    return fit_screen(list(guesses.items()), flexibility=0.1)


def _published_suspects(screen: Screen, floor: int) -> list[Passage]:
    rows = [(passage, row) for row in benchmark.comments() for passage in passages_of(row.comment)]
    scores = screen.scores([passage for passage, _ in rows])
    chosen = (passage for (passage, row), score in zip(rows, scores, strict=True) if score >= floor or row.is_debt)
    return list(dict.fromkeys(chosen))


def _vocabulary(readings: dict[Passage, Reading], innocent: list[Passage]) -> list[str]:
    """The commonest words, where a use in debt counts for more: "kludgy" is rare, and tells a lot."""
    counts = Counter(token for passage in innocent[:200_000] for token in passage.tokens)
    for passage, reading in readings.items():
        counts.update(dict.fromkeys(passage.tokens, 1 + round(8 * reading.debt)))
    return [UNKNOWN, *(word for word, _ in counts.most_common(_VOCABULARY - 1))]
