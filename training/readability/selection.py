"""Chooses features as Roy et al. do: variance pruning, then Boruta."""

import numpy as np
from boruta import BorutaPy
from lightgbm import LGBMClassifier

from satdgate.readability.measures import Feature
from training.provenance import SEED
from training.readability.dataset import Dataset
from training.readability.questions import Question, lean

_OPEN_FAMILIES = ("token.", "edits.")  # thousands of measures, nearly all rare
_MIN_SHARE_OF_ROWS = {False: 0.001, True: 0.015}
_BORUTA_ROWS = 25_000
_BORUTA_ROUNDS = 9
_SHADOW_PERCENTILE = 90  # correlated features share their importance, so beating every shadow would drop them all


def varying(data: Dataset) -> list[Feature]:
    """The features that are not nearly always 0."""
    counts = data.measures.getnnz(axis=0)
    features = set()
    for (side, name), column in data.columns.items():
        is_open = name.startswith(_OPEN_FAMILIES)
        if counts[column] > _MIN_SHARE_OF_ROWS[is_open] * len(data.rows):
            views = ["both"] if side == "both" else ["net"] if is_open else ["net", "tilt", "old", "new"]
            features.update(Feature(name, view) for view in views)
    return sorted(features)


def selected(question: Question, data: Dataset) -> list[Feature]:
    """Those that Boruta does not reject, and those that reasons speak of, which need SHAP values."""
    candidates = varying(data)
    features, labels, _ = question.examples(data, candidates)
    sample = np.random.default_rng(SEED).permutation(len(labels))[:_BORUTA_ROWS]
    forest = LGBMClassifier(
        learning_rate=0.15,
        colsample_bytree=0.2,
        min_child_samples=100,
        max_bin=15,
        importance_type="gain",
        n_jobs=1,
        verbose=-1,
    )
    boruta = BorutaPy(forest, n_estimators=60, perc=_SHADOW_PERCENTILE, max_iter=_BORUTA_ROUNDS, random_state=SEED)
    boruta.fit(features[sample], labels[sample])
    return [
        feature
        for feature, is_relevant in zip(candidates, boruta.support_ | boruta.support_weak_, strict=True)
        if is_relevant or (question.constraint is lean and feature.view == "net" and lean(feature))
    ]
