"""Figures for a model folder, measured through satdgate's own tag finder and detector."""

from statistics import mean

from sklearn.metrics import f1_score, precision_score, recall_score

from satdgate.debt.detector.model import Model
from satdgate.debt.detector.untagged import admissions
from training.detector import benchmark


def detection(model: Model, project: str) -> dict[str, float]:
    """A comment counts as found when satdgate reports any debt in it."""
    rows = [row for row in benchmark.comments() if row.project == project]
    truth, tagged = [row.is_debt for row in rows], [row.is_tagged for row in rows]
    found = [row.is_tagged or any(admissions(row.comment, model)) for row in rows]
    return {
        "tags_f1": f1_score(truth, tagged),
        "f1": f1_score(truth, found),
        "precision": precision_score(truth, found),
        "recall": recall_score(truth, found),
    }


def means(figures: list[dict[str, float]]) -> dict[str, float]:
    return {name: mean(each[name] for each in figures) for name in figures[0]}
