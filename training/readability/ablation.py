"""What each family of features is worth: the forests are fitted again without it, and with it alone."""

from collections.abc import Callable

import numpy as np
from sklearn.metrics import roc_auc_score

from satdgate.readability.measures import Feature
from training.readability.dataset import Dataset
from training.readability.figures import balanced_weights, rounded
from training.readability.forests import Fitted, fit
from training.readability.questions import QUESTIONS

# The count of faults sums up several families, so it is left out of every trial.
FAMILIES = {
    "lines": ("lines",),
    "metrics": ("metrics",),
    "style": ("style",),
    "tree edits": ("edits",),
    "changed members": ("complexity", "members"),
    "refactorings": ("refactorings",),
    "names": ("names",),
    "layout": ("layout",),
    "behaviour": ("behaviour", "token"),
}
_QUICK = {"num_leaves": 24, "num_iterations": 60, "learning_rate": 0.2, "min_data_in_leaf": 100}


def ablation(
    data: Dataset, folds: np.ndarray, forests: list[tuple[Fitted, Fitted]], is_positive: np.ndarray
) -> dict[str, dict[str, float]]:
    """`forests` holds those of each fold, for the features that were selected there."""
    weights = balanced_weights(data, is_positive)

    def trial(groups: set[str]) -> dict[str, float]:
        scores, margins = np.zeros((2, len(data.rows)))
        for fold, chosen in enumerate(forests):
            is_tested, training = (folds == fold) & (weights > 0), data.where(folds != fold)
            tidying, direction = (
                fit(question, training, list(filter(_among(groups), forest.features)), _QUICK)
                for question, forest in zip(QUESTIONS, chosen, strict=True)
            )
            scores[is_tested], margins[is_tested] = (
                tidying.scores(data.where(is_tested)),
                direction.margins(data.where(is_tested)),
            )
        auc = roc_auc_score(is_positive, scores, sample_weight=weights)
        return rounded({"auc": auc, "direction": (margins > 0)[is_positive].mean()})

    every = {group for groups in FAMILIES.values() for group in groups}
    results = {"all": trial(every)}
    for name, groups in FAMILIES.items():
        results[f"without {name}"] = trial(every - set(groups))
        results[f"only {name}"] = trial(set(groups))
    return results


def _among(groups: set[str]) -> Callable[[Feature], bool]:
    return lambda feature: feature.measure.partition(".")[0] in groups
