"""Fits one forest, searches its parameters, and writes it for the product to load."""

import gzip
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import lightgbm
import numpy as np
from sklearn.metrics import log_loss

from satdgate.readability.measures import Feature
from training.provenance import SEED
from training.readability.dataset import Dataset
from training.readability.questions import Question

_FIXED = {
    "objective": "binary",
    "feature_fraction": 0.25,
    "max_bin": 31,
    "lambda_l2": 50,
    "num_threads": 1,
    "force_col_wise": True,
    "deterministic": True,
    "seed": SEED,
    "verbose": -1,
}
# Each has about 3,500 leaves, which is what loads in the time that a commit hook can spare.
GRID = (
    {"num_leaves": 12, "num_iterations": 260, "learning_rate": 0.1, "min_data_in_leaf": 100},
    {"num_leaves": 24, "num_iterations": 150, "learning_rate": 0.1, "min_data_in_leaf": 100},
    {"num_leaves": 36, "num_iterations": 100, "learning_rate": 0.1, "min_data_in_leaf": 200},
)
_ONLY_FOR_TRAINING = re.compile(r"^(?:tree_sizes|split_gain|leaf_weight|internal_value|internal_weight)=.*\n", re.M)
_LONG_NUMBER = re.compile(r"-?\d+\.\d{7,}(?:e-?\d+)?")


class Fitted(NamedTuple):
    booster: lightgbm.Booster
    features: Sequence[Feature]
    parameters: Mapping[str, float]

    def scores(self, data: Dataset, backwards: bool = False) -> np.ndarray:
        return self.booster.predict(data.matrix(self.features, backwards), raw_score=True, num_threads=1)

    def margins(self, data: Dataset) -> np.ndarray:
        """How much higher each change scores than its reversal."""
        return self.scores(data) - self.scores(data, backwards=True)

    def save(self, path: Path) -> None:
        """Leaves out what prediction and SHAP do not read, which halves the time to load."""
        trees = self.booster.model_to_string().partition("end of trees")[0]
        lines = _ONLY_FOR_TRAINING.sub("", trees).split("\n")
        text = "\n".join(_rounded(line) if line.startswith("leaf_value=") else line for line in lines)
        path.write_bytes(gzip.compress(f"{text}end of trees\n".encode(), mtime=0))


def _rounded(line: str) -> str:
    return _LONG_NUMBER.sub(lambda number: f"{float(number[0]):.5f}", line)


def fit(question: Question, data: Dataset, features: Sequence[Feature], parameters: Mapping[str, float]) -> Fitted:
    matrix, labels, weights = question.examples(data, features)
    examples = lightgbm.Dataset(matrix, labels, weight=weights, feature_name=list(map(str, features)))
    constraints = {"monotone_constraints": list(map(question.constraint, features))}
    return Fitted(lightgbm.train({**_FIXED, **parameters, **constraints}, examples), features, parameters)


def best_of_grid(question: Question, data: Dataset, validation: Dataset, features: Sequence[Feature]) -> Fitted:
    matrix, labels, weights = question.examples(validation, features)
    fits = [fit(question, data, features, parameters) for parameters in GRID]
    return min(
        fits, key=lambda one: log_loss(labels, one.booster.predict(matrix, num_threads=1), sample_weight=weights)
    )
