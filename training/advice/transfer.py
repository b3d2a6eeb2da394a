"""The shipped recipe on SARDELE's 779 removals: pre-trained on mined removals, with a new output layer in each fold.

No mined removal that shares a commit or a comment with any of the 779 is used. Where the folds are projects, nothing
mined from those projects is used either. The penalty and the thresholds come from each training fold alone.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import logit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import GroupKFold, KFold, LeaveOneGroupOut, cross_val_predict
from tqdm import tqdm

from training.advice.dataset import LABELLED_PROJECTS, Example, apart_from, labels
from training.advice.metrics import Figures, Matrix, figures
from training.advice.train import train
from training.provenance import SEED

_PENALTIES = (0.01, 0.04, 0.16)  # scikit-learn's C
_TRUST = 10  # scales the network's own answer, so that the penalty falls on the corrections to it

Splitter = KFold | GroupKFold | LeaveOneGroupOut


def cross_validate(mined: Sequence[Example], labelled: Sequence[Example]) -> dict[str, dict[str, Figures]]:
    usable = apart_from(mined, labelled)
    foreign = [row for row in usable if row.removal.project not in LABELLED_PROJECTS]
    known, unknown = (logit(train(rows).probabilities(labelled)) for rows in (usable, foreign))
    protocols = {
        "random": (known, KFold(10, shuffle=True, random_state=SEED), None),
        "by commit": (known, GroupKFold(10), np.array([row.removal.commit for row in labelled])),
        "by project": (unknown, LeaveOneGroupOut(), np.array([row.removal.project for row in labelled])),
    }
    truth = labels(labelled)
    clues = _clue_table(labelled)
    return {
        name: {
            "pre-trained": _out_of_fold(clues, answers, truth, splitter, groups),
            "without mined data": _out_of_fold(clues, 0 * answers, truth, splitter, groups),
        }
        for name, (answers, splitter, groups) in tqdm(protocols.items(), "the 779", unit="protocol")
    }


def _clue_table(rows: Sequence[Example]) -> sparse.csr_matrix:
    merged = [{name: weight for group in row.groups for name, weight in group.clues.items()} for row in rows]
    table = DictVectorizer().fit_transform(merged)
    return sparse.csr_matrix(table[:, table.getnnz(axis=0) > 1].toarray())


def _out_of_fold(
    clues: sparse.csr_matrix, answers: Matrix, truth: Matrix, splitter: Splitter, groups: NDArray[np.str_] | None
) -> Figures:
    scores, decisions = np.zeros(truth.shape), np.zeros(truth.shape, bool)
    for column, wanted in enumerate(truth.T):
        answer = answers[:, [column]]
        table = sparse.hstack([_TRUST * (answer - answer.mean()), clues], format="csr")
        for known, tested in splitter.split(table, groups=groups):
            inner = KFold(3, shuffle=True, random_state=SEED) if groups is None else GroupKFold(3)
            folds = list(inner.split(known, groups=None if groups is None else groups[known]))
            layer, threshold = _output_layer(table[known], wanted[known], folds)
            scores[tested, column] = layer.predict_proba(table[tested])[:, 1]
            decisions[tested, column] = scores[tested, column] >= threshold
    return figures(truth, scores, decisions)


def _output_layer(
    table: sparse.csr_matrix, wanted: Matrix, folds: list[tuple[NDArray[np.intp], ...]]
) -> tuple[LogisticRegression, float]:
    layers = [LogisticRegression(C=c, solver="liblinear", intercept_scaling=_TRUST, tol=1e-3) for c in _PENALTIES]
    tried = [
        (layer, cross_val_predict(layer, table, wanted, cv=folds, method="predict_proba")[:, 1]) for layer in layers
    ]
    layer, held_out = min(tried, key=lambda pair: log_loss(wanted, pair[1]))
    return layer.fit(table, wanted), _threshold(held_out)


def _threshold(probabilities: Matrix) -> float:
    """The one with the best expected F1 plus MCC. Counting real hits is too noisy for a class of 19 removals."""
    ranked = np.sort(probabilities)[::-1]
    total, positives = len(ranked), ranked.sum()
    said, hits = np.arange(1, total), ranked.cumsum()[:-1]
    f1 = 2 * hits / (said + positives)
    mcc = (total * hits - said * positives) / np.sqrt(said * positives * (total - said) * (total - positives))
    return float(ranked[(f1 + mcc).argmax()])
