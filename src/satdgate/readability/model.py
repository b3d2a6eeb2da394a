"""The four forests and one linear model, which turn measures into probabilities."""

from collections.abc import Sequence
from math import copysign, exp, log1p
from pathlib import Path
from typing import NamedTuple

from satdgate.inference.boosted import Forest
from satdgate.inference.folders import damaged, read_json
from satdgate.readability.features.change_row import NAMES, Direction
from satdgate.readability.features.flaw_row import FlawRow

STACKED_NAMES = (*NAMES, "tidying")
NET_NAMES = tuple(name for name in NAMES if name.startswith("net."))
_NET = slice(NAMES.index(NET_NAMES[0]), NAMES.index(NET_NAMES[-1]) + 1)


class Probabilities(NamedTuple):
    improved: float  # that a reviewer finds the change easier to read
    worsened: float
    tidying: float  # that it was made to tidy up, where as many changes are as are not


class Calibration(NamedTuple):
    """Platt's scaling of the forests that score a change, and the probabilities that a verdict needs."""

    worsened_slope: float
    worsened_intercept: float
    improved_slope: float
    improved_intercept: float
    tidying_slope: float
    tidying_intercept: float
    tidying_weight: float  # in the score of `improved`
    worsened_from: float
    improved_from: float

    def probabilities(self, improved_score: float, worsened_score: float) -> tuple[float, float]:
        improved = logistic(self.improved_slope * improved_score + self.improved_intercept)
        worsened = logistic(self.worsened_slope * worsened_score + self.worsened_intercept)
        total = max(1.0, improved + worsened)  # the two exclude each other
        return improved / total, worsened / total


class Model:
    def __init__(self, folder: Path) -> None:
        self._objection = Forest(folder / "objection.txt.gz", FlawRow._fields)
        self._tidying = Forest(folder / "tidying.txt.gz", NAMES)
        self._improved = Forest(folder / "improved.txt.gz", STACKED_NAMES)
        self._worsened = Forest(folder / "worsened.txt.gz", STACKED_NAMES)
        path = folder / "calibration.json"
        try:
            self.calibration = Calibration(**{name: float(value) for name, value in read_json(path).items()})
        except (AttributeError, TypeError, ValueError) as error:
            raise damaged(path) from error
        path = folder / "direction.json"
        try:
            weights = read_json(path)
            self._direction = [float(weights[name]) for name in NET_NAMES]
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(path) from error

    def objections(self, direction: Direction) -> list[float]:
        """For each flaw, how likely a reviewer is to blame it."""
        return [logistic(self._objection.score(row)) for row in direction.flaw_rows]

    def probabilities(self, row: Sequence[float]) -> Probabilities:
        calibration, tidying = self.calibration, self._tidying.score(row)
        stacked = [*row, tidying]
        # The score of the reversal is the opposite, so this tips the balance where the forests see little difference.
        direction = sum(
            weight * copysign(log1p(abs(net)), net)
            for weight, net in zip(self._direction, row[_NET], strict=True)
            if net
        )
        improved = self._improved.score(stacked) + calibration.tidying_weight * tidying + direction
        return Probabilities(
            *calibration.probabilities(improved, self._worsened.score(stacked)),
            logistic(calibration.tidying_slope * tidying + calibration.tidying_intercept),
        )


def logistic(score: float) -> float:
    return 1 / (1 + exp(-score))
