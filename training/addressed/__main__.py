"""Trains, writes and measures the network that tells whether an edit addressed a debt."""

import time

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from satdgate.debt.addressed.score import FOLDER, Scorer
from satdgate.debt.advice.encodings import AMOUNT
from satdgate.inference.vocabulary import Vocabulary, checksums
from training import feature_network, provenance
from training.addressed.examples import Example, Examples, mined_examples, verdicts
from training.addressed.samples import LABELS
from training.addressed.teacher import soft_labels
from training.advice.metrics import calibration_error, rounded
from training.advice.projects import PARTS
from training.feature_tables import for_trees, sparse_table, vocabulary
from training.labels import agreement

_LEAST_PROJECTS, _LEAST_USES, _EPOCHS = 6, 100, 6
_THRESHOLD = 0.35  # the network is calibrated, so about three in four of the edits below this are unrelated
_SIMPLE = ("ahead", "behind", "share", "added", "said_come")


def main() -> None:
    examples = mined_examples()
    rows = examples.train
    known = vocabulary([each.features for each in rows], [each.row.project for each in rows], _LEAST_PROJECTS)
    table = _table(rows, known)
    targets = soft_labels(rows, table, for_trees(table, known, examples.features, _LEAST_USES), verdicts("train"))
    model = feature_network.imitate(table, targets[:, None], _EPOCHS)
    answers = model.predict(feature_network.inputs(_table(examples.validation, known)), verbose=0)[:, 0]
    feature_network.write(model, known, _THRESHOLD, FOLDER)
    used = {part: [each.row for each in getattr(examples, part)] for part in PARTS}
    repositories = (row.repository for some in used.values() for row in some)
    provenance.record(FOLDER, used, repositories, ["tensorflow-cpu", "keras", "lightgbm", "scikit-learn"])
    data = {
        "weak labels": {
            outcome: sum(row.outcome == outcome for row in used["train"]) for outcome in ("paid", "stayed")
        },
        "labels": {part: len(verdicts(part)) for part in used},
        "labellers": agreement("addressed", "test", LABELS),
    }
    validation = rounded(roc_auc_score(_truth(examples.validation, "validation"), answers))
    provenance.write_json(
        FOLDER / "figures.json", {**data, "validation_roc_auc": validation, "test": _figures(examples)}
    )


def _table(rows: list[Example], known: Vocabulary) -> sparse.csr_matrix:
    return sparse_table([known.ids(each.features) for each in rows], [each.weights for each in rows], len(known))


def _truth(rows: list[Example], sample: str) -> np.ndarray:
    labels = verdicts(sample)
    return np.array([labels[each.row.pointer] for each in rows])


def _figures(examples: Examples) -> dict[str, float]:
    """The quantized network, through the product's own code."""
    edits = [edit for each in examples.test if (edit := each.row.edited())]
    start = time.process_time()
    scores, flags = np.array([Scorer()(*edit) for edit in edits]).T
    seconds = time.process_time() - start
    truth, flagged = _truth(examples.test, "test"), flags > 0
    simple, labels = Vocabulary(np.sort(checksums(AMOUNT + name for name in _SIMPLE))), verdicts("train")
    labelled = [each for each in examples.train if each.row.pointer in labels]
    baseline = LogisticRegression(C=10).fit(_table(labelled, simple)[:, 1:], _truth(labelled, "train"))
    return {
        "roc_auc": rounded(roc_auc_score(truth, scores)),
        "roc_auc, five simple features": rounded(
            roc_auc_score(truth, baseline.decision_function(_table(examples.test, simple)[:, 1:]))
        ),
        "calibration_error": calibration_error(truth[:, None], scores[:, None]),
        "share unaddressed": rounded(1 - truth.mean()),
        "notices": int(flagged.sum()),
        "notices right": rounded(1 - truth[flagged].mean()),
        "unaddressed noticed": rounded(flagged[truth == 0].mean()),
        "cpu_ms_a_debt": round(1000 * seconds / len(edits), 2),
    }


if __name__ == "__main__":
    main()
