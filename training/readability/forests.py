"""Fits one forest, and writes it for the product to load."""

import gzip
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import lightgbm
import numpy as np

from training.provenance import SEED

_FIXED = {
    "objective": "cross_entropy",
    "max_bin": 31,
    "num_threads": 1,
    "force_col_wise": True,
    "deterministic": True,
    "seed": SEED,
    "verbose": -1,
}
_ONLY_FOR_TRAINING = re.compile(r"^(?:tree_sizes|split_gain|leaf_weight|internal_value|internal_weight)=.*\n", re.M)
_LONG_NUMBER = re.compile(r"-?\d+\.\d{7,}(?:e-?\d+)?")


class Rows(NamedTuple):
    values: np.ndarray
    targets: np.ndarray  # from 0 to 1
    weights: np.ndarray  # a row with 0 is only scored
    folds: np.ndarray

    def where(self, is_kept: np.ndarray) -> "Rows":
        return Rows(*(column[is_kept] for column in self))

    def without_fold(self, fold: int) -> "Rows":
        return self.where(self.folds != fold)


def fit(rows: Rows, names: Sequence[str], parameters: Mapping[str, object]) -> lightgbm.Booster:
    rows = rows.where(rows.weights > 0)
    categories = [name for name in names if name in ("kind", "check")]
    examples = lightgbm.Dataset(
        rows.values, rows.targets, weight=rows.weights, feature_name=list(names), categorical_feature=categories
    )
    return lightgbm.train({**_FIXED, **parameters}, examples)


def fit_by_fold(
    rows: Rows, names: Sequence[str], parameters: Mapping[str, object]
) -> tuple[lightgbm.Booster, np.ndarray]:
    """Also gives each row's score from a forest that was fitted without its fold."""
    unseen = np.zeros(len(rows.folds))
    for fold in np.unique(rows.folds):
        forest = fit(rows.without_fold(fold), names, parameters)
        unseen[rows.folds == fold] = scores(forest, rows.values[rows.folds == fold])
    return fit(rows, names, parameters), unseen


def scores(forest: lightgbm.Booster, values: np.ndarray) -> np.ndarray:
    return forest.predict(values, raw_score=True, num_threads=1)


def save(forest: lightgbm.Booster, path: Path) -> None:
    """Leaves out what prediction does not read, which halves the time to load."""
    trees = forest.model_to_string().partition("end of trees")[0]
    lines = _ONLY_FOR_TRAINING.sub("", trees).split("\n")
    text = "\n".join(_rounded(line) if line.startswith("leaf_value=") else line for line in lines)
    path.write_bytes(gzip.compress(f"{text}end of trees\n".encode(), mtime=0))


def _rounded(line: str) -> str:
    return _LONG_NUMBER.sub(lambda number: f"{float(number[0]):.5f}", line)
