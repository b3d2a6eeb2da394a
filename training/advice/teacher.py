"""Boosted trees, whose answers the network learns to imitate. Trained on the labels alone, it fits their noise."""

import lightgbm
import numpy as np
from scipy import sparse

from satdgate.debt.advice.encodings import AMOUNT, STEP
from training.advice.network import Floats, Inputs
from training.provenance import SEED

_LEAST_USES = 100
_ROUNDS = 250
_SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.05,
    "num_leaves": 20,
    "feature_fraction": 0.2,
    "lambda_l2": 30,
    "min_data_in_leaf": 40,
    "max_bin": 31,
    "force_row_wise": True,
    "deterministic": True,
    "seed": SEED,
    "verbose": -1,
}


def soft_labels(data: Inputs, truth: Floats, clues: list[str]) -> Floats:
    """`other`, the last column, hides the rest: so ask whether a change is `other`, and if it is not, what it is."""
    table = _table(data, clues)
    other = _answers(table, truth[:, -1:], table)
    small = truth[:, -1] == 0
    return np.hstack([_answers(table[small], truth[small, :-1], table) * (1 - other), other])


def _answers(table: sparse.csr_matrix, truth: Floats, asked: sparse.csr_matrix) -> Floats:
    dataset = lightgbm.Dataset(table, params=_SETTINGS, free_raw_data=False)
    columns = [
        lightgbm.train(_SETTINGS, dataset.set_label(wanted), _ROUNDS).predict(asked) for wanted in truth.T.copy()
    ]
    return np.array(columns, np.float32).T


def _table(data: Inputs, clues: list[str]) -> sparse.csr_matrix:
    """Numbers as they are, and the other common clues as present or absent."""
    rows, places = data.weights.nonzero()
    table = sparse.csr_matrix((data.weights[rows, places], (rows, data.ids[rows, places])), (len(data.ids), len(clues)))
    numbers = np.char.startswith(clues, AMOUNT)
    common = ~numbers & ~np.char.startswith(clues, STEP) & (table.getnnz(axis=0) >= _LEAST_USES)
    return sparse.hstack([table[:, numbers], table[:, common] > 0], format="csr", dtype=np.float32)
