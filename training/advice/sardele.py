"""SARDELE as Zampetti, Serebrenik and Di Penta describe it (SANER 2020), and their random-forest baseline.

As there, a fifth of the 779 removals is set aside to calibrate the networks on: their sizes, the learning rate, the
epoch to stop at and the thresholds. The rest is cross-validated in ten random folds. The embeddings see every text,
but no label. `python -m training.advice.sardele` writes the figures to sardele.json, beside this file.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import keras
import numpy as np
import Stemmer
from imblearn.over_sampling import SMOTE
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import KFold, train_test_split
from tqdm import tqdm

from satdgate.java.members import subject_at
from training.advice.examples import applied
from training.advice.labelled import labelled_removals
from training.advice.metrics import Matrix, figures, mean_roc_auc
from training.advice.rows import Row
from training.advice.sardele_networks import Branch, Rows, Shape, code_lstm, comment_cnn, network
from training.provenance import SEED, write_json

IDIOM_METHODS = 20  # an identifier or literal found in this many methods is kept as it is
# Calibration starts from the paper's own result, and tries each of these in turn.
PUBLISHED_CNN, PUBLISHED_LSTM = Shape(32, 2, 50, 5), Shape(128, 4, 120)
CNN_CHOICES = {"learning_rate": (3e-3,), "layers": (1, 3), "width": (3,), "units": (100,), "embedding": (64, 128)}
LSTM_CHOICES = {"layers": (1, 2), "learning_rate": (3e-3,), "units": (60,), "embedding": (32, 64)}
_STEMMER = Stemmer.Stemmer("english")


def reproduce(labelled: list[Row]) -> dict[str, object]:
    keras.utils.set_random_seed(SEED)
    truth = applied(labelled)
    comments = [_STEMMER.stemWords(re.findall(r"[a-z]+", row.text.lower())) for row in labelled]
    cnn, lstm = partial(comment_cnn, comments), partial(code_lstm, _abstracted(list(map(_lexemes, labelled))))
    rest, tuning = train_test_split(np.arange(len(truth)), test_size=0.2, random_state=SEED)

    def calibrated(branch: Callable[[Shape], Branch], best: Shape, choices: dict[str, tuple[float, ...]]) -> Shape:
        @cache
        def score(shape: Shape) -> float:
            scores, _ = network([branch(shape)], truth, shape.learning_rate)(rest, tuning, tuning)
            return mean_roc_auc(truth[tuning], scores)

        for name, values in tqdm(choices.items(), "calibration"):
            best = max([best, *(best._replace(**{name: value}) for value in values)], key=score)
        return best

    of_cnn, of_lstm = calibrated(cnn, PUBLISHED_CNN, CNN_CHOICES), calibrated(lstm, PUBLISHED_LSTM, LSTM_CHOICES)
    systems = {
        "random forest": partial(_forest, comments, truth),
        "comment CNN": network([cnn(of_cnn)], truth, of_cnn.learning_rate),
        "code LSTM": network([lstm(of_lstm)], truth, of_lstm.learning_rate),
        "SARDELE": network([cnn(of_cnn), lstm(of_lstm)], truth, of_lstm.learning_rate),
    }
    folds = [(rest[train], rest[test]) for train, test in KFold(10, shuffle=True, random_state=SEED).split(rest)]
    tested = np.concatenate([test for _, test in folds])
    results: dict[str, object] = {"calibrated": {"comment CNN": of_cnn._asdict(), "code LSTM": of_lstm._asdict()}}
    for name, system in systems.items():
        answers = [system(train, tuning, test) for train, test in tqdm(folds, name, unit="fold")]
        results[name] = figures(truth[tested], *map(np.concatenate, zip(*answers, strict=True)))
    return results


def _lexemes(row: Row) -> list[tuple[str, str]]:
    """The kind and the text of each of the method's tokens."""
    file, debt = row.reopened()
    method = subject_at(file, debt.offset)
    assert method
    found, pending = [], [method.node]
    while pending:
        node = pending.pop()
        if node.child_count and not node.type.endswith("literal"):
            pending += reversed(node.children)
        elif not node.type.endswith("comment"):
            found.append((node.type, file.text(node)))
    return found


def _abstracted(methods: list[list[tuple[str, str]]]) -> list[list[str]]:
    spread = Counter(text for method in methods for text in {text for _, text in method})
    return [[text if spread[text] >= IDIOM_METHODS else f"<{kind}>" for kind, text in method] for method in methods]


def _forest(
    comments: list[list[str]], truth: Matrix, train: Rows, _tuning: Rows, test: Rows
) -> tuple[Matrix, NDArray[np.bool_]]:
    counts = CountVectorizer(analyzer=list).fit([comments[row] for row in train]).transform(comments).astype(float)
    columns = []
    for wanted in truth[train].T:
        balanced = SMOTE(random_state=SEED).fit_resample(counts[train], wanted)
        columns.append(RandomForestClassifier(random_state=SEED).fit(*balanced).predict_proba(counts[test])[:, 1])
    scores = np.transpose(columns)
    return scores, scores >= 0.5


if __name__ == "__main__":
    write_json(Path(__file__).with_suffix(".json"), reproduce(labelled_removals()))
