"""The kind of a debt, as a linear function of its words. With 3,000 examples that beats a head on the network."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from satdgate.debt.detector.features import tokens
from training.detector import benchmark


def kind_votes(vocabulary: list[str], held_out: str | None) -> NDArray[np.float32]:
    """Each word's vote for each of KINDS. With no intercept, summed votes rank the kinds as the regression does."""
    rows = [row for row in benchmark.kinds() if row.project != held_out]
    vectorizer = TfidfVectorizer(analyzer=lambda text: tokens(text, is_javadoc=False), vocabulary=vocabulary)
    kinds = [benchmark.KINDS.index(row.kind) for row in rows]
    # Two debts in three are design, so the rare kinds weigh more.
    weights = {kind: (len(kinds) / count) ** 0.25 for kind, count in Counter(kinds).items()}
    regression = LogisticRegression(C=2, fit_intercept=False, class_weight=weights, max_iter=500)
    regression.fit(vectorizer.fit_transform(row.text for row in rows), kinds)
    return (regression.coef_ * vectorizer.idf_).T.astype(np.float32)
