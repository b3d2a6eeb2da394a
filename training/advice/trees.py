"""The teacher that knows real fixes: boosted trees on the code's features and the reader's answers.

The network learns to imitate them. Trained on the real fixes alone, it fits their noise.
"""

from collections.abc import Sequence

import lightgbm
import numpy as np
from scipy import sparse

from satdgate.inference.vocabulary import Vocabulary
from training.advice.examples import Example
from training.advice.reader import Readings
from training.feature_tables import Floats, for_trees, sparse_table
from training.provenance import SEED

_LEAST_USES, _HINTS_USED, _ROUNDS = 150, 16, 300
_SETTINGS = {
    "objective": "cross_entropy",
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


def table_of(rows: Sequence[Example], known: Vocabulary, names: set[str], readings: Readings) -> sparse.csr_matrix:
    ids = [known.ids(each.encoded.features) for each in rows]
    features = for_trees(
        sparse_table(ids, [each.encoded.weights for each in rows], len(known)), known, names, _LEAST_USES
    )
    read = [readings.rows[each.prompt] for each in rows]
    return sparse.hstack(
        [features, readings.logits[read], readings.hints[read, :_HINTS_USED]], format="csr", dtype=np.float32
    )


def soft_labels(table: sparse.csr_matrix, truth: Floats, asked: sparse.csr_matrix) -> Floats:
    """`other`, the last column, hides the rest: so ask whether a change is `other`, and if it is not, what it is."""
    other = answers(table, truth[:, -1:], asked)
    small = truth[:, -1] == 0
    return np.hstack([answers(table[small], truth[small, :-1], asked) * (1 - other), other])


def answers(table: sparse.csr_matrix, truth: Floats, asked: sparse.csr_matrix) -> Floats:
    dataset = lightgbm.Dataset(table, params=_SETTINGS, free_raw_data=False)
    columns = [
        lightgbm.train(_SETTINGS, dataset.set_label(wanted), _ROUNDS).predict(asked) for wanted in truth.T.copy()
    ]
    return np.array(columns, np.float32).T
