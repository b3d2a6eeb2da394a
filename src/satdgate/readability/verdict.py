"""Whether a change made a file easier or harder to read, and why."""

from collections import defaultdict
from functools import cache
from math import exp
from pathlib import Path

from satdgate.inference.boosted import Forest
from satdgate.inference.folders import MODELS, damaged, read_json
from satdgate.java.source import JavaFile
from satdgate.readability.comparison import Comparison
from satdgate.readability.features import facts_of, measure_change
from satdgate.readability.measures import Fact, Feature, Measures
from satdgate.results import Readability, Verdict

MAX_REASONS = 3
UNCHANGED = Readability("neutral", 0.0, 0.0)


class Question:
    """One calibrated forest: is the change an improvement, or is it a regression?"""

    def __init__(self, folder: Path, verdict: Verdict) -> None:
        self._forest = Forest(folder / f"{verdict}.txt.gz")
        self._features = [Feature.parse(name) for name in self._forest.feature_names]
        path = folder / "calibration.json"
        try:
            calibration = read_json(path)[verdict]
            self._slope, self._intercept, self.threshold = (
                float(calibration[key]) for key in ("slope", "intercept", "threshold")
            )
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(path) from error

    def probability(self, measures: Measures) -> float:
        return 1 / (1 + exp(-self._slope * self._forest.score(measures.row(self._features)) - self._intercept))

    def ranked(self, facts: list[Fact], measures: Measures) -> list[tuple[float, Fact]]:
        """Each fact with the SHAP value of its measures, highest first."""
        shares: defaultdict[str, float] = defaultdict(float)
        for feature, share in zip(
            self._features, self._forest.contributions(measures.row(self._features)), strict=True
        ):
            shares[feature.measure] += share
        weighed = [(sum(shares[name] for name in set(fact.measures)), fact) for fact in facts]
        return sorted(weighed, key=lambda entry: -entry[0])


class Judge:
    def __init__(self, folder: Path) -> None:
        self.improved = Question(folder, "improved")
        self.worsened = Question(folder, "worsened")

    def judge(self, before: JavaFile, after: JavaFile) -> Readability:
        change = Comparison(before, after)
        if not change.hunks:
            return UNCHANGED
        measures = measure_change(change)
        improved, worsened = self.improved.probability(measures), self.worsened.probability(measures)
        verdict: Verdict = "neutral"
        reasons: list[Fact] = []
        if worsened >= self.worsened.threshold:
            harms = [fact for fact in facts_of(change, measures) if fact.lean < 0]
            if reasons := [fact for share, fact in self.worsened.ranked(harms, measures) if share > 0]:
                verdict = "worsened"
        elif improved >= self.improved.threshold:
            verdict = "improved"
            gains = [fact for fact in facts_of(change, measures) if fact.lean >= 0]
            reasons = [fact for share, fact in self.improved.ranked(gains, measures) if share > 0]
        texts = tuple(f"{fact.text}, line {fact.line}" for fact in reasons[:MAX_REASONS])
        return Readability(verdict, improved, worsened, texts, reasons[0].line if reasons else None)


@cache
def _shipped() -> Judge:
    return Judge(MODELS / "readability")


def judge_readability(before: JavaFile, after: JavaFile) -> Readability:
    return UNCHANGED if before.source == after.source else _shipped().judge(before, after)
