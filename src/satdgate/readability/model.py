"""The five forests and one linear model, which turn measures into probabilities."""

from collections.abc import Sequence
from math import copysign, exp, log1p
from pathlib import Path
from typing import NamedTuple

from satdgate.inference.boosted import Forest
from satdgate.inference.folders import damaged, read_json
from satdgate.readability.features import close_look, first_look
from satdgate.readability.features.flaw_row import FlawRow

SCREEN_NAMES = (*first_look.NAMES, "tidying")
IMPROVED_NAMES = (*close_look.NAMES, "tidying")
NET_COLUMNS = {name: column for column, name in enumerate(close_look.NAMES) if name.startswith("net.")}


class Probabilities(NamedTuple):
    improved: float  # that a reviewer finds the change easier to read
    worsened: float
    tidying: float  # that it was made to tidy up, where as many changes are as are not


class Calibration(NamedTuple):
    """Platt's scaling of the forests that score a change, and the probabilities that a verdict needs."""

    worsened_slope: float
    worsened_intercept: float
    screen_slope: float
    screen_intercept: float
    improved_slope: float
    improved_intercept: float
    tidying_slope: float
    tidying_intercept: float
    tidying_weight: float  # in the score of `improved`
    worsened_from: float
    close_look_from: float
    improved_from: float


class Model:
    def __init__(self, folder: Path) -> None:
        self._objection = Forest(folder / "objection.txt.gz", FlawRow._fields)
        self._tidying = Forest(folder / "tidying.txt.gz", first_look.NAMES)
        self._worsened = Forest(folder / "worsened.txt.gz", first_look.NAMES)
        self._screen = Forest(folder / "screen.txt.gz", SCREEN_NAMES)
        self._improved = Forest(folder / "improved.txt.gz", IMPROVED_NAMES)
        path = folder / "calibration.json"
        try:
            self.calibration = Calibration(**{name: float(value) for name, value in read_json(path).items()})
        except (AttributeError, TypeError, ValueError) as error:
            raise damaged(path) from error
        path = folder / "direction.json"
        try:
            weights = read_json(path)
            self._direction = {column: float(weights[name]) for name, column in NET_COLUMNS.items()}
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(path) from error

    def objections(self, flaws: list[FlawRow]) -> list[float]:
        """For each flaw, how likely a reviewer is to blame it."""
        return [logistic(self._objection.score(row)) for row in flaws]

    def at_first_look(self, row: Sequence[float]) -> Probabilities:
        scale, tidying = self.calibration, self._tidying.score(row)
        return Probabilities(
            logistic(scale.screen_slope * self._screen.score([*row, tidying]) + scale.screen_intercept),
            logistic(scale.worsened_slope * self._worsened.score(row) + scale.worsened_intercept),
            logistic(scale.tidying_slope * tidying + scale.tidying_intercept),
        )

    def improved_at_close_look(self, row: Sequence[float]) -> float:
        scale, tidying = self.calibration, self._tidying.score(row[: len(first_look.NAMES)])
        # The score of the reversal is the opposite, so this tips the balance where the forests see little difference.
        nets = [(weight, row[column]) for column, weight in self._direction.items() if row[column]]
        direction = sum(weight * copysign(log1p(abs(net)), net) for weight, net in nets)
        score = self._improved.score([*row, tidying]) + scale.tidying_weight * tidying + direction
        return logistic(scale.improved_slope * score + scale.improved_intercept)


def logistic(score: float) -> float:
    return 1 / (1 + exp(-score))
