"""The linear screen: one whole-number weight a word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from satdgate.debt.detector.features import screen_words
from training.detector.mining import Passage
from training.provenance import SEED

_STEPS_PER_LOGIT = 20
_JAVADOC = b"<javadoc>"


class Screen(NamedTuple):
    weights: dict[bytes, int]
    javadoc_weight: int
    floor: int = 0  # the least score that gets through

    def scores(self, passages: Sequence[Passage]) -> NDArray[np.int64]:
        weights = {**self.weights, _JAVADOC: self.javadoc_weight}
        return np.array([sum(weights.get(word, 0) for word in _words(passage)) for passage in passages])

    def letting_through(self, share: float, passages: Sequence[Passage]) -> "Screen":
        return self._replace(floor=int(np.quantile(self.scores(passages), 1 - share)))

    def as_json(self) -> dict[str, object]:
        return {
            "floor": self.floor,
            "javadoc_floor": self.floor - self.javadoc_weight,
            "words": b" ".join(self.weights).decode(),
            "weights": list(self.weights.values()),
        }


def fit_screen(examples: Sequence[tuple[Passage, float]], flexibility: float) -> Screen:
    """Logistic regression on soft labels, with both classes weighing the same. `flexibility` is its C."""
    counter = CountVectorizer(analyzer=_words, min_df=2)
    counts, debt = counter.fit_transform(passage for passage, _ in examples), np.array([debt for _, debt in examples])
    weights = np.concatenate([debt * (1 - debt).sum() / debt.sum(), 1 - debt])
    labels, matters = np.repeat([1, 0], len(debt)), weights > 0.1
    regression = LogisticRegression(C=flexibility, solver="liblinear", random_state=SEED)
    regression.fit(vstack([counts, counts]).tocsr()[matters], labels[matters], weights[matters])
    steps = np.rint(regression.coef_[0] * _STEPS_PER_LOGIT).astype(int).tolist()
    by_word = dict(zip(counter.get_feature_names_out(), steps, strict=True))
    javadoc_weight = by_word.pop(_JAVADOC)
    # The faintest weights are most of the file and decide next to nothing.
    return Screen({word: weight for word, weight in by_word.items() if abs(weight) > 2}, javadoc_weight)


def _words(passage: Passage) -> list[bytes]:
    return screen_words(passage.text) + [_JAVADOC] * passage.is_javadoc
