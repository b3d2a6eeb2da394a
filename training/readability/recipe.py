"""From measured changes to a model folder. Every choice is made on projects set aside from the data it is given."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from satdgate.readability.verdict import Calibration, Judge
from training.provenance import write_json
from training.readability.dataset import Dataset
from training.readability.forests import Fitted, best_of_grid, fit
from training.readability.judging import judged
from training.readability.questions import QUESTIONS, is_ordinary, is_tidying
from training.readability.selection import selected

_REGRESSION_PRIOR = 0.2
_IMPROVED_FROM = 0.45  # about where `improved` becomes the likeliest of the three verdicts
_FALSE_ALARMS = 0.008  # of ordinary files; under 1%, so that projects unlike these stay under it too


def train(data: Dataset, folder: Path) -> tuple[Fitted, Fitted]:
    """Writes the tidying forest, the direction forest and their calibration, and returns the forests."""
    is_validation = data.folds(4, salt="validation") == 0
    fitting, validation = data.where(~is_validation), data.where(is_validation)
    trials = [best_of_grid(question, fitting, validation, selected(question, fitting)) for question in QUESTIONS]
    calibration = _calibrate(validation, *trials)
    _save(folder, trials, calibration)
    calibration = calibration._replace(worsened_from=_alarm_threshold(validation, Judge(folder)))
    tidying, direction = (
        fit(question, data, trial.features, trial.parameters) for question, trial in zip(QUESTIONS, trials, strict=True)
    )
    _save(folder, [tidying, direction], calibration)
    return tidying, direction


def _save(folder: Path, forests: list[Fitted], calibration: Calibration) -> None:
    write_json(folder / "calibration.json", {name: round(value, 4) for name, value in calibration._asdict().items()})
    for question, forest in zip(QUESTIONS, forests, strict=True):
        forest.save(folder / f"{question.name}.txt.gz")


def _calibrate(data: Dataset, tidying: Fitted, direction: Fitted) -> Calibration:
    """Platt scaling, for as much tidying as ordinary work."""
    data = data.where(is_tidying(data) | is_ordinary(data))
    labels = is_tidying(data)
    platt = LogisticRegression(class_weight="balanced").fit(tidying.scores(data)[:, None], labels)
    margins = direction.margins(data)[labels]
    both_ways = np.r_[margins, -margins][:, None]
    temperature = LogisticRegression(fit_intercept=False).fit(both_ways, np.repeat([1, 0], len(margins)))
    fitted = (platt.coef_.item(), platt.intercept_.item(), temperature.coef_.item())
    return Calibration(*fitted, _REGRESSION_PRIOR, _IMPROVED_FROM, worsened_from=0.5)


def _alarm_threshold(data: Dataset, judge: Judge) -> float:
    """More likely than not, or higher if that gives too many false alarms. A verdict also depends on its reasons."""
    results = judged(judge, data.where(is_ordinary(data)).rows)
    alarms = [result.worsened if result.verdict == "worsened" else 0 for result in results]
    return max(judge.calibration.worsened_from, float(np.quantile(alarms, 1 - _FALSE_ALARMS)))
