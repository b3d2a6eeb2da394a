"""The linear model that tells an improvement from its own reversal, by what it has more or less of."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from satdgate.readability.model import NET_COLUMNS
from training.provenance import write_json

_STRENGTH = 0.02  # the inverse of the penalty
_SPREAD_FLOOR = 0.2  # keeps a rare measure from being scaled up


def fit_by_fold(values: np.ndarray, weights: np.ndarray, folds: np.ndarray, path: Path) -> np.ndarray:
    """Rows with a weight are improvements. Saves the model, and gives each row's score from one without its fold."""
    net = values[:, list(NET_COLUMNS.values())]
    net = np.sign(net) * np.log1p(np.abs(net))
    unseen = np.zeros(len(folds))
    for fold in np.unique(folds):
        unseen[folds == fold] = net[folds == fold] @ _fit(net, weights * (folds != fold))
    write_json(path, dict(zip(NET_COLUMNS, _fit(net, weights).round(4).tolist(), strict=True)))
    return unseen


def _fit(net: np.ndarray, weights: np.ndarray) -> np.ndarray:
    net, weights = net[weights > 0], weights[weights > 0]
    spread = np.sqrt((net**2).mean(axis=0)) + _SPREAD_FLOOR
    # With no intercept, a row and its reversal teach the same, so every other row stands for both.
    signs = np.resize([1, -1], len(net))
    line = LogisticRegression(C=_STRENGTH, fit_intercept=False, max_iter=300)
    return line.fit(net / spread * signs[:, None], signs > 0, sample_weight=weights).coef_[0] / spread
