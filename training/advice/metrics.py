"""The figures that the evaluations report."""

import numpy as np
from numpy.typing import NDArray
from sklearn import metrics

from satdgate.results import STRATEGIES

Matrix = NDArray[np.floating]  # a row for each removal, a column for each strategy
Figures = dict[str, dict[str, float]]  # strategy, or "mean" -> measure -> value


def figures(truth: Matrix, scores: Matrix, decisions: NDArray[np.bool_]) -> Figures:
    """`auc` is that of the yes-or-no decisions, which the paper's appears to be; `roc_auc` ranks the scores."""
    by_class = {
        name: {
            "precision": metrics.precision_score(wanted, decided, zero_division=0),
            "recall": metrics.recall_score(wanted, decided),
            "f1": metrics.f1_score(wanted, decided),
            "auc": metrics.balanced_accuracy_score(wanted, decided),
            "mcc": metrics.matthews_corrcoef(wanted, decided),
            "roc_auc": metrics.roc_auc_score(wanted, scored),
        }
        for name, wanted, scored, decided in zip(STRATEGIES, truth.T > 0, scores.T, decisions.T, strict=True)
    }
    mean = {measure: np.mean([row[measure] for row in by_class.values()]) for measure in by_class["other"]}
    return {
        name: {key: rounded(value) for key, value in row.items()} for name, row in {"mean": mean, **by_class}.items()
    }


def best_thresholds(truth: Matrix, scores: Matrix) -> Matrix:
    """For each strategy, the score from which to say yes for the best F1."""
    thresholds = []
    for wanted, scored in zip(truth.T, scores.T, strict=True):
        precision, recall, steps = metrics.precision_recall_curve(wanted, scored)
        f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-9)
        thresholds.append(steps[f1[:-1].argmax()])
    return np.array(thresholds)


def mean_roc_auc(truth: Matrix, scores: Matrix) -> float:
    return rounded(metrics.roc_auc_score(truth, scores))


def roc_auc_by_class(truth: Matrix, scores: Matrix) -> dict[str, float]:
    return dict(zip(STRATEGIES, map(rounded, metrics.roc_auc_score(truth, scores, average=None)), strict=True))


def calibration_error(truth: Matrix, probabilities: Matrix) -> float:
    """The gap between predicted and observed shares in ten bins, weighted by size and averaged over the strategies."""
    gaps = [
        np.abs(np.bincount((predicted * 10).astype(int).clip(max=9), predicted - wanted)).sum() / len(wanted)
        for wanted, predicted in zip(truth.T, probabilities.T, strict=True)
    ]
    return rounded(np.mean(gaps))


def rounded(value: float | np.floating) -> float:
    return round(float(value), 4)
