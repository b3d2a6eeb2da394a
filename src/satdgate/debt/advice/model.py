"""The advice network: a comment branch and a code branch, under the twelve asks and the six strategies."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satdgate.debt.advice.cases import Case
from satdgate.inference.folders import MODELS, damaged, read_json
from satdgate.inference.tflite import Network
from satdgate.inference.vocabulary import Vocabulary, checksums
from satdgate.results import ASKS, STRATEGIES

FOLDER = MODELS / "advice"
NETWORK, SETTINGS, WORDS, FEATURES = "network.tflite", "settings.json", "words.crc", "features.crc"


class Thresholds(NamedTuple):
    """The probabilities from which something is said."""

    ask: float
    vague: float
    strategy: float


class Reading(NamedTuple):
    asks: dict[str, float]
    strategies: dict[str, float]
    is_legible: bool  # most of its words are known, as they are not in another language


class Effects(NamedTuple):
    """How far a strategy's probability falls without each of a case's words, and without each of its groups."""

    words: list[float]
    groups: list[float]


class Encoded(NamedTuple):
    words: NDArray[np.uint32]  # checksums
    features: NDArray[np.uint32]
    weights: NDArray[np.float32]  # of the features
    groups: NDArray[np.int32]  # the index of each feature's group


def encode(case: Case) -> Encoded:
    groups = [group.features for group in case.groups] or [{"": 0.0}]
    return Encoded(
        checksums(token.text for token in case.tokens),
        checksums(name for features in groups for name in features),
        np.array([weight for features in groups for weight in features.values()], np.float32),
        np.arange(len(groups), dtype=np.int32).repeat([len(features) for features in groups]),
    )


class Model:
    def __init__(self, folder: Path) -> None:
        try:
            self.thresholds = Thresholds(**read_json(folder / SETTINGS)["thresholds"])
        except (KeyError, TypeError) as error:
            raise damaged(folder / SETTINGS) from error
        self._words, self._features = Vocabulary.read(folder / WORDS), Vocabulary.read(folder / FEATURES)
        self._network = Network(folder / NETWORK)

    def read(self, case: Case) -> Reading:
        encoded = encode(case)
        answers = self._run(encoded, np.ones((1, len(case.tokens))), encoded.weights[None])[0].tolist()
        unknown = np.count_nonzero(self._words.ids(encoded.words) == 0)
        spelt_out = sum(token.text[0].isalpha() for token in case.tokens)
        asks, strategies = zip(ASKS, answers, strict=False), zip(STRATEGIES, answers[len(ASKS) :], strict=True)
        return Reading(dict(asks), dict(strategies), bool(2 * unknown <= spelt_out))

    def effects(self, case: Case, strategy: str) -> Effects:
        encoded, words = encode(case), len(case.words)
        # A row for each word left out, one for each group left out, and a last one with nothing left out.
        rows = np.arange(words + len(case.groups) + 1)[:, None]
        kept_words = rows != np.array([token.word for token in case.tokens])
        kept_features = rows != words + encoded.groups
        answers = self._run(encoded, kept_words, kept_features * encoded.weights)[
            :, len(ASKS) + STRATEGIES.index(strategy)
        ]
        falls = (answers[-1] - answers[:-1]).tolist()
        return Effects(falls[:words], falls[words:])

    def _run(
        self, encoded: Encoded, kept_words: NDArray[np.generic], weights: NDArray[np.generic]
    ) -> NDArray[np.float32]:
        words, features = self._words.ids(encoded.words), self._features.ids(encoded.features)
        return self._network.run(
            words, kept_words.astype(np.float32), features, (weights * (features > 0)).astype(np.float32)
        )


@cache
def shipped_model() -> Model:
    return Model(FOLDER)
