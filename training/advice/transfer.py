"""The shipped, quantized network on SARDELE's 779 removals, with a new output layer in each fold.

Neither the network nor its teachers saw those five projects. The layer is needed because the paper's labellers drew
the classes' borders elsewhere than our audit does. Its penalty and thresholds come from each training fold alone.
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

from satdgate.debt.advice.cases import Case
from satdgate.debt.advice.encodings import bag
from satdgate.debt.advice.model import Model
from training.advice.examples import applied, case_of
from training.advice.metrics import Figures, Matrix, figures, mean_roc_auc
from training.advice.rows import Row
from training.provenance import SEED

_PENALTIES = (0.01, 0.04, 0.16)  # scikit-learn's C
_TRUST = 10  # scales the network's own answer, so that the penalty falls on the corrections to it

Splitter = KFold | GroupKFold | LeaveOneGroupOut


def cross_validate(model: Model, labelled: Sequence[Row]) -> dict[str, object]:
    found = list(map(case_of, labelled))
    readings = list(map(model.read, found))
    answers = logit(np.clip([list(reading.strategies.values()) for reading in readings], 1e-4, 1 - 1e-4))
    protocols = {
        "random": (KFold(10, shuffle=True, random_state=SEED), None),
        "by commit": (GroupKFold(10), np.array([row.commit for row in labelled])),
        "by project": (LeaveOneGroupOut(), np.array([row.project for row in labelled])),
    }
    truth, features = applied(labelled), _feature_table(found)
    read = sparse.hstack(
        [features, np.array([list(reading.asks.values()) for reading in readings]), answers], format="csr"
    )
    results: dict[str, object] = {"roc_auc with no new layer": mean_roc_auc(truth, answers)}
    for name, (splitter, groups) in tqdm(protocols.items(), "the 779", unit="protocol"):
        results[name] = {
            "pre-trained": _out_of_fold(read, answers, truth, splitter, groups),
            "without mined data": _out_of_fold(features, 0 * answers, truth, splitter, groups),
        }
    return results


def _feature_table(found: Sequence[Case]) -> sparse.csr_matrix:
    merged = [
        {name: weight for group in case.groups for name, weight in group.features.items()}
        | bag("word", (token.text for token in case.tokens))
        for case in found
    ]
    table = DictVectorizer().fit_transform(merged)
    return sparse.csr_matrix(table[:, table.getnnz(axis=0) > 1].toarray())


def _out_of_fold(
    features: sparse.csr_matrix, answers: Matrix, truth: Matrix, splitter: Splitter, groups: NDArray[np.str_] | None
) -> Figures:
    scores, decisions = np.zeros(truth.shape), np.zeros(truth.shape, bool)
    for column, wanted in enumerate(truth.T):
        answer = answers[:, [column]]
        table = sparse.hstack([_TRUST * (answer - answer.mean()), features], format="csr")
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
