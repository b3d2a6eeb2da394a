"""Trains and writes the network that chooses a next step. It needs the advice network."""

from collections import defaultdict

import numpy as np
from lightgbm import LGBMClassifier
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from satdgate.debt.advice.steps.choice import FOLDER, HARM
from satdgate.inference.vocabulary import Vocabulary, checksums
from training import feature_network, provenance
from training.advice.metrics import rounded
from training.feature_tables import Floats, for_trees, sparse_table, vocabulary
from training.steps.examples import Candidate, examples

_LEAST_PROJECTS, _LEAST_USES, _EPOCHS = 4, 25, 20
# The share of distinct debts that get a step. Of all debts it is more, as a repeated one has its twins to point at.
_WANTED_SHARE = 0.48
_TREES = {"n_estimators": 200, "learning_rate": 0.04, "num_leaves": 12, "colsample_bytree": 0.25, "reg_lambda": 10}


def main() -> None:
    rows = examples("train")[0] + examples("train-alone")[0]
    validation, debts = examples("validation-alone")
    known = vocabulary([checksums(each.features) for each in rows], [each.project for each in rows], _LEAST_PROJECTS)
    table = _table(rows, known)
    model = feature_network.imitate(table, _soft_labels(rows, table, known), _EPOCHS)
    answers = model.predict(feature_network.inputs(_table(validation, known)), verbose=0)
    by_debt = defaultdict(list)
    for each, worth in zip(validation, answers @ [1, -HARM], strict=True):
        by_debt[each.debt].append((worth, each.verdict or ""))
    printed = sorted(map(max, by_debt.values()), reverse=True)[: round(_WANTED_SHARE * debts)]
    feature_network.write(model, known, float(printed[-1][0]), FOLDER)
    parts = {"train": rows, "validation": validation}
    labels = {
        name: [(each.debt, each.project, each.finder, each.verdict) for each in some] for name, some in parts.items()
    }
    repositories = (each.debt.split()[0] for each in rows + validation)
    provenance.record(FOLDER, labels, repositories, ["tensorflow-cpu", "keras", "lightgbm", "scikit-learn"])
    judged = [index for index, each in enumerate(validation) if each.verdict]
    figures = {
        "judged candidates": {name: sum(bool(each.verdict) for each in some) for name, some in parts.items()},
        "validation": {
            "every candidate": _shares([validation[index].verdict or "" for index in judged]),
            "those chosen": _shares([verdict for _, verdict in printed if verdict]),
            "roc_auc": {
                name: rounded(roc_auc_score([validation[index].verdict == name[0] for index in judged], column[judged]))
                for name, column in zip(("useful", "misleading"), answers.T, strict=True)
            },
        },
    }
    provenance.write_json(FOLDER / "figures.json", figures)


def _table(rows: list[Candidate], known: Vocabulary) -> sparse.csr_matrix:
    weights = [np.array(list(each.features.values()), np.float32) for each in rows]
    return sparse_table([known.ids(checksums(each.features)) for each in rows], weights, len(known))


def _soft_labels(rows: list[Candidate], table: sparse.csr_matrix, known: Vocabulary) -> Floats:
    """The chances of `useful` and of `misleading`, by a regression and boosted trees together."""
    numbers = for_trees(table, known, {name for each in rows for name in each.features}, _LEAST_USES)
    judged = [index for index, each in enumerate(rows) if each.verdict]
    verdicts = [rows[index].verdict for index in judged]
    linear = LogisticRegression(C=0.1, max_iter=500).fit(table[judged], verdicts)
    trees = LGBMClassifier(**_TREES, random_state=provenance.SEED, n_jobs=1, verbose=-1).fit(numbers[judged], verdicts)
    chances = (linear.predict_proba(table) + trees.predict_proba(numbers)) / 2
    return chances[:, [list(linear.classes_).index(verdict) for verdict in "um"]].astype(np.float32)


def _shares(verdicts: list[str]) -> dict[str, float]:
    return {name: rounded(verdicts.count(name[0]) / len(verdicts)) for name in ("useful", "empty", "misleading")}


if __name__ == "__main__":
    main()
