"""From measured changes to a model folder.

Each forest reads the output of the ones before it. While training, that output always comes from a forest that has not
seen the change's project, and so do the scores on which the calibration and the thresholds are fitted.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from satdgate.readability.features import close_look, first_look
from satdgate.readability.model import IMPROVED_NAMES, SCREEN_NAMES, Calibration
from training.provenance import write_json
from training.readability import direction, forests, objections
from training.readability.dataset import CLEAN_UP, ORDINARY, VALIDATED, Example, folds
from training.readability.forests import Rows

_SHARED = {"feature_fraction": 0.2, "lambda_l2": 10}
_TIDYING = {"num_leaves": 16, "num_iterations": 100, "learning_rate": 0.1, "min_data_in_leaf": 40}
_SCREEN = {**_TIDYING, "feature_fraction": 0.4}
_REVIEW = {"num_leaves": 12, "num_iterations": 200, "learning_rate": 0.07, "min_data_in_leaf": 20, "extra_trees": True}
# Left alone, the forest of `worsened` explains a rare flaw by the size of the changes that had it.
_FLAWS_FIRST = {
    "feature_fraction": 0.5,
    "feature_contri": [1 + name.startswith("flaw.") + name.startswith("flaw.lost") for name in first_look.NAMES],
}
_CLEAR_WEIGHT = 1.5  # of a score of -2
_AT_RANDOM = ("random", "small", "large")
# The shares of the random sample that get each verdict; the thresholds follow from them.
_WORSENED_SHARE, _IMPROVED_SHARE = 0.06, 0.114
_SCREENED_OUT = 0.01  # the share of the `improved` verdicts that may be lost for want of a close look
# Cross-validation: up to this weight, `improved` is earned as often, and more of the published improvements get it.
_TIDYING_WEIGHT = 2.0
_FILES_A_COMMIT = 15


def train(examples: Sequence[Example], folder: Path) -> None:
    first, close = _rows(examples, folder)
    sample, example_folds = np.array([example.sample for example in examples]), folds(examples)
    score = np.array([example.label.score if example.label else np.nan for example in examples])
    weights, shares = np.array([example.weight for example in examples]), _shares_of_commits(examples)
    is_tidying, is_random = np.isin(sample, (CLEAN_UP, VALIDATED)), np.isin(sample, _AT_RANDOM)
    is_edit = np.array([not example.is_new_file for example in examples])

    def fit(name: str, rows: Rows, names: Sequence[str], parameters: dict[str, object]) -> np.ndarray:
        forest, unseen_scores = forests.fit_by_fold(rows, names, {**_SHARED, **parameters})
        forests.save(forest, folder / f"{name}.txt.gz")
        return unseen_scores

    is_taught, is_compared = is_tidying | is_random | (sample == ORDINARY), np.isin(sample, (CLEAN_UP, ORDINARY))
    tidying = fit(
        "tidying", Rows(first, is_tidying * 1.0, is_taught * shares, example_folds), first_look.NAMES, _TIDYING
    )
    tidying_scale = _platt(tidying[is_compared], is_tidying[is_compared], class_weight="balanced")

    harder = Rows(first, (score < 0) * 1.0, weights * np.where(score == -2, _CLEAR_WEIGHT, 1), example_folds)
    worsened = fit("worsened", harder, first_look.NAMES, {**_review(first_look.NAMES, 1), **_FLAWS_FIRST})
    worsened_scale = _platt(worsened[is_random], score[is_random] < 0)

    easier = Rows(np.c_[close, tidying], (score > 0) * 1.0, weights, example_folds)
    improved = fit("improved", easier, IMPROVED_NAMES, _review(IMPROVED_NAMES, -1))
    trust = np.select([sample == VALIDATED, sample == CLEAN_UP, score > 0], [2.0, 0.7, 1.0]) * shares * is_edit
    improved += _TIDYING_WEIGHT * tidying + direction.fit_by_fold(
        close, trust, example_folds, folder / "direction.json"
    )
    improved_scale = _platt(improved[is_random], score[is_random] > 0)

    # The screen learns from the close look and, where there is a label, as much from that.
    worse, better = _scaled(worsened, worsened_scale), _scaled(improved, improved_scale)
    lessons = np.where(np.isnan(score), better, (better + (score > 0)) / 2)
    screen = fit("screen", Rows(np.c_[first, tidying], lessons, shares, example_folds), SCREEN_NAMES, _SCREEN)
    screen_scale = _platt(screen[is_random], score[is_random] > 0)

    is_usual = sample == "random"
    improved_from = np.quantile(np.minimum(better, 1 - worse)[is_usual], 1 - _IMPROVED_SHARE)
    calibration = Calibration(
        *worsened_scale,
        *screen_scale,
        *improved_scale,
        *tidying_scale,
        tidying_weight=_TIDYING_WEIGHT,
        worsened_from=np.quantile(worse[is_usual], 1 - _WORSENED_SHARE),
        close_look_from=np.quantile(_scaled(screen, screen_scale)[is_edit & (better >= improved_from)], _SCREENED_OUT),
        improved_from=improved_from,
    )
    write_json(folder / "calibration.json", {name: round(value, 4) for name, value in calibration._asdict().items()})


def _rows(examples: Sequence[Example], folder: Path) -> tuple[np.ndarray, np.ndarray]:
    """Those of the first look and of the close look. Both need the forest of objections, which this fits."""
    forest, unseen = objections.train(examples)
    forests.save(forest, folder / "objection.txt.gz")
    looks = [look for example in examples for look in example.first_looks]
    rows = [look.row(found) for look, found in zip(looks, unseen, strict=True)]
    close = [
        close_look.close_row(row, reverse_row, *example.close_looks)
        for example, row, reverse_row in zip(examples, rows[::2], rows[1::2], strict=True)
    ]
    return np.array(rows[::2], np.float32), np.array(close, np.float32)


def _shares_of_commits(examples: Sequence[Example]) -> np.ndarray:
    """A few of the published commits hold a hundred files that are all alike."""
    commits = [(example.sample, example.pointer.commit) for example in examples]
    files = Counter(commits)
    return np.array([min(1, _FILES_A_COMMIT / files[commit]) for commit in commits])


def _review(names: Sequence[str], sign: int) -> dict[str, object]:
    """A flaw can only count against a change, and a repair only for it. `sign` is 1 for the forest of `worsened`."""
    against = ("flaw.", "objection.", "net.flaw.", "net.objection.")
    constraints = [sign * (name.startswith(against) - name.startswith("repaired.")) for name in names]
    return {**_REVIEW, "monotone_constraints": constraints}


def _platt(scores: np.ndarray, truths: np.ndarray, class_weight: str | None = None) -> tuple[float, float]:
    """The slope and the intercept."""
    line = LogisticRegression(class_weight=class_weight).fit(scores[:, None], truths)
    return line.coef_.item(), line.intercept_.item()


def _scaled(scores: np.ndarray, scale: tuple[float, float]) -> np.ndarray:
    return expit(scale[0] * scores + scale[1])
