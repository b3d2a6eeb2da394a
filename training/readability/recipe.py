"""From measured changes to a model folder.

Each forest reads the output of the ones before it. While training, that output always comes from a forest that has not
seen the change's project, and so do the scores on which the calibration and the thresholds are fitted.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from satdgate.readability.features.change_row import NAMES
from satdgate.readability.model import STACKED_NAMES, Calibration
from training.provenance import write_json
from training.readability import direction, forests, objections
from training.readability.dataset import CLEAN_UP, ORDINARY, VALIDATED, Example, folds
from training.readability.forests import Rows

_TIDYING = {"num_leaves": 16, "num_iterations": 100, "learning_rate": 0.1, "min_data_in_leaf": 40}
_REVIEW = {"num_leaves": 12, "num_iterations": 200, "learning_rate": 0.07, "min_data_in_leaf": 20, "extra_trees": True}
_SHARED = {"feature_fraction": 0.2, "lambda_l2": 10}
# Left alone, the forest of `worsened` explains a rare flaw by the size of the changes that had it.
_FLAWS_FIRST = {
    "feature_fraction": 0.3,
    "feature_contri": [1 + name.startswith("new.flaw") + name.startswith("new.flaw_lost") for name in STACKED_NAMES],
}
_CLEAR_WEIGHT = 1.5  # of a score of -2
_AT_RANDOM = ("random", "small", "large")
# The shares of the random sample that get each verdict; the thresholds follow from them.
_WORSENED_SHARE, _IMPROVED_SHARE = 0.06, 0.114
# Cross-validation: up to this weight, `improved` is earned as often, and more of the published improvements get it.
_TIDYING_WEIGHT = 2.0
_FILES_A_COMMIT = 15


def train(examples: Sequence[Example], folder: Path) -> None:
    objection, unseen = objections.train(examples)
    forests.save(objection, folder / "objection.txt.gz")
    given = list(zip(examples, *unseen, strict=True))
    values = np.array([example.measures.row(own, reverse) for example, own, reverse in given], np.float32)
    sample, example_folds = np.array([example.sample for example in examples]), folds(examples)
    score = np.array([example.label.score if example.label else np.nan for example in examples])

    def fit(name: str, rows: Rows, names: Sequence[str], parameters: dict[str, object]) -> np.ndarray:
        forest, unseen_scores = forests.fit_by_fold(rows, names, {**_SHARED, **parameters})
        forests.save(forest, folder / f"{name}.txt.gz")
        return unseen_scores

    is_tidying, is_random = np.isin(sample, (CLEAN_UP, VALIDATED)), np.isin(sample, _AT_RANDOM)
    is_taught = is_tidying | is_random | (sample == ORDINARY)
    shares = _shares_of_commits(examples)
    tidying = fit("tidying", Rows(values, is_tidying * 1.0, is_taught * shares, example_folds), NAMES, _TIDYING)

    stacked, weights = np.c_[values, tidying], np.array([example.weight for example in examples])
    harder = Rows(stacked, (score < 0) * 1.0, weights * np.where(score == -2, _CLEAR_WEIGHT, 1), example_folds)
    worsened = fit("worsened", harder, STACKED_NAMES, {**_review(1), **_FLAWS_FIRST})
    improved = fit("improved", Rows(stacked, (score > 0) * 1.0, weights, example_folds), STACKED_NAMES, _review(-1))
    is_edit = values[:, NAMES.index("net.is_whole_file")] == 0
    trust = np.select([sample == VALIDATED, sample == CLEAN_UP, score > 0], [2.0, 0.7, 1.0]) * shares * is_edit
    improved += _TIDYING_WEIGHT * tidying + direction.fit_by_fold(
        values, trust, example_folds, folder / "direction.json"
    )

    is_compared = np.isin(sample, (CLEAN_UP, ORDINARY))
    calibration = Calibration(
        *_platt(worsened[is_random], score[is_random] < 0),
        *_platt(improved[is_random], score[is_random] > 0),
        *_platt(tidying[is_compared], is_tidying[is_compared], class_weight="balanced"),
        tidying_weight=_TIDYING_WEIGHT,
        worsened_from=0,
        improved_from=0,
    )
    is_usual = sample == "random"
    better, worse = np.array(list(map(calibration.probabilities, improved[is_usual], worsened[is_usual]))).T
    calibration = calibration._replace(
        worsened_from=np.quantile(worse, 1 - _WORSENED_SHARE), improved_from=np.quantile(better, 1 - _IMPROVED_SHARE)
    )
    write_json(folder / "calibration.json", {name: round(value, 4) for name, value in calibration._asdict().items()})


def _shares_of_commits(examples: Sequence[Example]) -> np.ndarray:
    """A few of the published commits hold a hundred files that are all alike."""
    commits = [(example.sample, example.pointer.commit) for example in examples]
    files = Counter(commits)
    return np.array([min(1, _FILES_A_COMMIT / files[commit]) for commit in commits])


def _review(sign: int) -> dict[str, object]:
    """A flaw can only count against a change, and a repair only for it. `sign` is 1 for the forest of `worsened`."""
    directions = {"new": sign, "net": sign, "old": -sign}
    views = (name.partition(".") for name in STACKED_NAMES)
    constraints = [directions[view] if measure.startswith(("flaw_", "objection_")) else 0 for view, _, measure in views]
    return {**_REVIEW, "monotone_constraints": constraints}


def _platt(scores: np.ndarray, truths: np.ndarray, class_weight: str | None = None) -> tuple[float, float]:
    line = LogisticRegression(class_weight=class_weight).fit(scores[:, None], truths)
    return line.coef_.item(), line.intercept_.item()
