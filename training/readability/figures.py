"""The benchmark, and the figures that are taken on it."""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np
from sklearn.metrics import matthews_corrcoef, roc_auc_score

from satdgate.readability.measures import Feature
from satdgate.readability.verdict import Judge
from training.provenance import SEED
from training.readability.baseline import posnett_score
from training.readability.dataset import Dataset
from training.readability.intents import UNSTATED
from training.readability.judging import judged, versions
from training.readability.questions import is_ordinary

FILES_PER_COMMIT = 10
_MIN_PROJECT_POSITIVES = 10
_OUTCOME = [("verdict", "U8"), ("improved", float), ("worsened", float)]


class Outcomes(NamedTuple):
    """One entry for each row of a dataset."""

    forwards: np.ndarray
    backwards: np.ndarray
    baseline: np.ndarray

    @classmethod
    def empty(cls, data: Dataset) -> "Outcomes":
        return cls(np.zeros(len(data.rows), _OUTCOME), np.zeros(len(data.rows), _OUTCOME), np.zeros(len(data.rows)))

    def fill(self, judge: Judge, data: Dataset, is_judged: np.ndarray, is_positive: np.ndarray) -> None:
        rows = data.where(is_judged).rows
        self.forwards[is_judged] = [result[:3] for result in judged(judge, rows)]
        self.baseline[is_judged] = [posnett_score(after) - posnett_score(before) for before, after in versions(rows)]
        is_reversed = is_judged & (is_positive | only_adds_methods(data))
        self.backwards[is_reversed] = [result[:3] for result in judged(judge, data.where(is_reversed).rows, True)]


def capped(data: Dataset, is_positive: np.ndarray) -> np.ndarray:
    """At most FILES_PER_COMMIT of each commit, as a few commits hold most of the files."""
    positions = np.flatnonzero(is_positive).tolist()
    random.Random(SEED).shuffle(positions)
    taken: Counter[str] = Counter()
    kept = np.zeros_like(is_positive)
    for position in positions:
        taken[data.rows[position].commit] += 1
        kept[position] = taken[data.rows[position].commit] <= FILES_PER_COMMIT
    return kept


def balanced_weights(data: Dataset, is_positive: np.ndarray) -> np.ndarray:
    """1 for each improvement; a repository's ordinary changes together weigh as much as its improvements."""
    repositories, ordinary = data.field("repository"), is_ordinary(data)
    weights = is_positive.astype(float)
    for name, count in Counter(repositories[is_positive]).items():
        negatives = ordinary & (repositories == name)
        weights[negatives] = count / max(1, negatives.sum())
    return weights


def only_adds_methods(data: Dataset) -> np.ndarray:
    features = (Feature("members.method", "new"), Feature("lines.distinct", "old"), Feature("edits.all", "both"))
    methods_added, lines_lost, edits = data.matrix(features).T
    return is_ordinary(data) & (methods_added > 0) & (lines_lost == 0) & (edits == 0)


def figures(data: Dataset, outcomes: Outcomes, is_positive: np.ndarray) -> dict[str, object]:
    """The model's figures, and the baseline's, on the repositories that have positives."""
    forwards, backwards, baseline = outcomes
    weights, projects = balanced_weights(data, is_positive), data.field("project")
    ordinary = is_ordinary(data) & (weights > 0)
    large = [name for name, count in Counter(projects[is_positive]).items() if count >= _MIN_PROJECT_POSITIVES]

    def auc(scores: np.ndarray, among: np.ndarray | bool = True) -> float:
        return roc_auc_score(is_positive, scores, sample_weight=weights * among)

    def discrimination(scores: np.ndarray, is_improved: np.ndarray) -> dict[str, float]:
        return {
            "mcc": matthews_corrcoef(is_positive, is_improved, sample_weight=weights),
            "auc": auc(scores),
            "within_project_auc": np.mean([auc(scores, projects == name) for name in large]),
            "recall": is_improved[is_positive].mean(),
            "improved_on_ordinary": np.average(is_improved[ordinary], weights=weights[ordinary]),
        }

    margins = [side["improved"] - side["worsened"] for side in (forwards, backwards)]
    is_worsened, additions = forwards["verdict"] == "worsened", only_adds_methods(data) & ordinary
    unstated = (data.field("intent") == UNSTATED) & (forwards["verdict"] != "")
    grew = data.matrix([Feature("behaviour.tokens", "net")])[:, 0] > 0
    model = {
        **discrimination(forwards["improved"], forwards["verdict"] == "improved"),
        "calibration_error": _calibration_error(forwards["improved"], is_positive, weights),
        "above_reversal": (margins[0] > margins[1])[is_positive].mean(),
        "above_reversal_where_code_grew": (margins[0] > margins[1])[is_positive & grew].mean(),
        "reversals_caught": (backwards["verdict"] == "worsened")[is_positive].mean(),
        "worsened_on_ordinary": is_worsened[ordinary].mean(),
        "worsened_on_unstated": is_worsened[unstated].mean(),
        "added_methods_neutral": (forwards["verdict"] == "neutral")[additions].mean(),
        "added_methods_worsened": is_worsened[additions].mean(),
        "deleted_methods_improved": (backwards["verdict"] == "improved")[additions].mean(),
    }
    whole_file = {
        **discrimination(baseline, baseline > 0),
        "above_reversal": (baseline > 0)[is_positive].mean(),
        "above_reversal_where_code_grew": (baseline > 0)[is_positive & grew].mean(),
        "reversals_caught": (-baseline < np.quantile(baseline[ordinary], 0.01))[is_positive].mean(),
    }
    counts = {"improvements": int(is_positive.sum()), "ordinary": int(ordinary.sum())}
    return {
        **counts,
        "projects": len(set(projects[is_positive])),
        "model": rounded(model),
        "baseline": rounded(whole_file),
    }


def rounded(values: dict[str, float]) -> dict[str, float]:
    return {name: round(float(value), 3) for name, value in values.items()}


def _calibration_error(probabilities: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> float:
    """The expected calibration error, over ten bins."""
    gaps = np.bincount((probabilities * 10).astype(int), weights * (labels - probabilities))
    return np.abs(gaps).sum() / weights.sum()
