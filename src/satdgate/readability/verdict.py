"""Whether a change made a file easier or harder to read, and why.

One forest tells tidying from ordinary work. The other tells tidying from its own reversal, which is a regression.
"""

from collections import defaultdict
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from satdgate.inference.boosted import Forest
from satdgate.inference.folders import MODELS, damaged, read_json
from satdgate.java.source import JavaFile
from satdgate.readability.comparison import Comparison
from satdgate.readability.faults import FAULTS, FAULTS_PER_NAME
from satdgate.readability.features import facts_of, measure_change
from satdgate.readability.measures import GRAVE, SERIOUS, Fact, Feature, Measures, RowMaker
from satdgate.results import Readability, Verdict

MAX_REASONS = 3
_CLEARLY_BACKWARDS = -1.0
_GRAVE_PRIOR = 10  # regressions for each improvement, among changes with a grave fact against them
UNCHANGED = Readability("neutral", 0.0, 0.0)


class Calibration(NamedTuple):
    tidying_slope: float
    tidying_intercept: float
    direction_slope: float
    regression_prior: float  # regressions for each improvement, among changes whose facts show no serious harm
    improved_from: float
    worsened_from: float

    def probabilities(self, tidying: float, direction: float, prior: float) -> tuple[float, float]:
        """Those of `improved` and `worsened`. `direction` is a raw score minus that of the change played backwards."""
        improved = exp(self.tidying_slope * tidying + self.tidying_intercept)
        worsened = prior * improved * exp(-self.direction_slope * direction)
        total = 1 + improved + worsened
        return improved / total, worsened / total


class _Scorer:
    def __init__(self, path: Path) -> None:
        self._forest = Forest(path)
        try:
            self._rows = RowMaker([Feature.parse(name) for name in self._forest.feature_names])
        except ValueError as error:
            raise damaged(path) from error

    def score(self, measures: Measures, backwards: bool = False) -> float:
        return self._forest.score(self._rows.row(measures, backwards))

    def shap_values(self, measures: Measures) -> defaultdict[str, float]:
        """By measure, whose features' values add up."""
        totals: defaultdict[str, float] = defaultdict(float)
        values = self._forest.contributions(self._rows.row(measures))
        for feature, value in zip(self._rows.features, values, strict=True):
            totals[feature.measure] += value
        return totals


class Judge:
    def __init__(self, folder: Path) -> None:
        self._tidying, self._direction = _Scorer(folder / "tidying.txt.gz"), _Scorer(folder / "direction.txt.gz")
        path = folder / "calibration.json"
        try:
            self.calibration = Calibration(**{name: float(value) for name, value in read_json(path).items()})
        except (AttributeError, TypeError, ValueError) as error:
            raise damaged(path) from error

    def judge(self, before: JavaFile, after: JavaFile) -> Readability:
        change = Comparison(before, after)
        if not change.hunks:
            return UNCHANGED
        measures = measure_change(change)
        direction = self._direction.score(measures) - self._direction.score(measures, backwards=True)
        facts = facts_of(change, measures)
        leans = [fact.lean for fact in facts]
        does_harm = _does_harm(leans)
        prior = (_GRAVE_PRIOR if -GRAVE in leans else 1) if does_harm else self.calibration.regression_prior
        improved, worsened = self.calibration.probabilities(self._tidying.score(measures), direction, prior)
        verdict: Verdict = "neutral"
        reasons: list[Fact] = []
        if does_harm and worsened >= self.calibration.worsened_from:
            verdict, reasons = "worsened", self._harms(facts, measures)
        elif improved >= self.calibration.improved_from and _may_praise(leans, direction):
            verdict, reasons = "improved", self._gains(facts, measures)
        if not reasons:
            return Readability("neutral", improved, worsened)
        texts = tuple(f"{fact.text}, line {fact.line}" for fact in reasons[:MAX_REASONS])
        return Readability(verdict, improved, worsened, texts, reasons[0].line)

    def _harms(self, facts: list[Fact], measures: Measures) -> list[Fact]:
        """Those that the model counted against the change, worst first."""
        weights = self._direction_weights([fact for fact in facts if fact.lean < 0], measures)
        return sorted((fact for fact in weights if weights[fact] < 0), key=lambda fact: weights[fact])

    def _gains(self, facts: list[Fact], measures: Measures) -> list[Fact]:
        """The plain gains, best first; or else the one description that most made the change look like tidying."""
        gains = [fact for fact in facts if fact.lean > 0]
        candidates = gains or [fact for fact in facts if not fact.lean]
        if len(candidates) < 2:
            return candidates
        if gains:
            weights = self._direction_weights(gains, measures)
            return sorted(gains, key=lambda fact: -weights[fact])
        shap = self._tidying.shap_values(measures)
        return [max(candidates, key=lambda fact: sum(shap[name] for name in fact.measures))]

    def _direction_weights(self, facts: list[Fact], measures: Measures) -> dict[Fact, float]:
        """The SHAP value of each fact's own measures, plus an equal share of that of the count of faults."""
        shap = self._direction.shap_values(measures)
        share = (shap[FAULTS] + shap[FAULTS_PER_NAME]) / len(facts)
        return {fact: share + sum(shap[name] for name in fact.measures) for fact in facts}


def _does_harm(leans: list[int]) -> bool:
    """One serious harm, or three slight ones, that gains do not make up for."""
    return sum(leans) < -SERIOUS or (sum(leans) == -SERIOUS and -SERIOUS in leans)


def _may_praise(leans: list[int], direction: float) -> bool:
    """Looking like tidying is not enough where the facts, or without facts the direction, are against the change."""
    return sum(leans) > 0 or (sum(leans) == 0 and direction > _CLEARLY_BACKWARDS)


@cache
def _shipped() -> Judge:
    return Judge(MODELS / "readability")


def judge_readability(before: JavaFile, after: JavaFile) -> Readability:
    return UNCHANGED if before.source == after.source else _shipped().judge(before, after)
