"""What the network imitates. History's weak labels train boosted trees, whose answer feeds two models of the labels."""

import numpy as np
from lightgbm import LGBMClassifier
from scipy import sparse
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from training.addressed.examples import Example
from training.feature_tables import Floats
from training.provenance import SEED

_TREES = {"colsample_bytree": 0.2, "reg_lambda": 20, "max_bin": 31, "random_state": SEED, "n_jobs": 1, "verbose": -1}
_TRUST = 3  # scales the weak answer, so that the penalty falls on the corrections to it


def soft_labels(
    rows: list[Example], table: sparse.csr_matrix, numbers: sparse.csr_matrix, labels: dict[str, float]
) -> Floats:
    """`table` has every feature, and `numbers` those that suit trees."""
    went = [each.row.outcome == "paid" for each in rows]
    weak_trees = LGBMClassifier(n_estimators=250, learning_rate=0.06, num_leaves=24, **_TREES)
    projects = [each.row.project for each in rows]
    weak = logit(
        cross_val_predict(weak_trees, numbers, went, groups=projects, cv=GroupKFold(4), method="predict_proba")
    )[:, 1:]
    known = [index for index, each in enumerate(rows) if each.row.pointer in labels]
    truth = [labels[rows[index].row.pointer] for index in known]
    wide, narrow = (sparse.hstack([columns, _TRUST * weak], format="csr") for columns in (table, numbers))
    linear = LogisticRegression(C=0.06, max_iter=500).fit(wide[known], truth)
    trees = LGBMClassifier(n_estimators=300, learning_rate=0.03, num_leaves=8, **_TREES).fit(narrow[known], truth)
    return expit(0.6 * linear.decision_function(wide) + 0.4 * trees.predict(narrow, raw_score=True)).astype(np.float32)
