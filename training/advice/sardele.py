"""SARDELE as Zampetti, Serebrenik and Di Penta describe it (SANER 2020), and their random-forest baseline.

As there, a fifth of the 779 removals is set aside for tuning (here: the epoch to stop at, and the thresholds), and
the rest is cross-validated in ten random folds. The embeddings see every text, but no label.
`python -m training.advice.sardele` writes the figures to sardele.json, beside this file.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import keras
import numpy as np
import Stemmer
from gensim.models import Word2Vec
from imblearn.over_sampling import SMOTE
from keras import layers
from numpy.typing import NDArray
from scipy.special import logit
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import KFold, train_test_split
from sklearn.preprocessing import scale
from tqdm import tqdm

from satdgate.java.members import subject_at
from satdgate.results import STRATEGIES
from training.advice.dataset import Example, examples, labels
from training.advice.labelled import labelled_removals
from training.advice.metrics import Figures, Matrix, best_thresholds, figures, mean_roc_auc
from training.advice.removals import Removal
from training.provenance import SEED, write_json

Rows = NDArray[np.intp]
# Given the rows to train, tune and test on: the scores and the decisions for the last.
System = Callable[[Rows, Rows, Rows], tuple[Matrix, NDArray[np.bool_]]]

COMMENT_WORDS, CODE_TOKENS = 40, 100
IDIOM_METHODS = 20  # an identifier or literal found in this many methods is kept as it is
_STEMMER = Stemmer.Stemmer("english")
_PENALTY = keras.regularizers.L2(1e-4)


def reproduce(labelled: Sequence[Example]) -> dict[str, Figures]:
    keras.utils.set_random_seed(SEED)
    truth = labels(labelled)
    comments = [_STEMMER.stemWords(re.findall(r"[a-z]+", row.removal.text.lower())) for row in labelled]
    code = _abstracted([_lexemes(row.removal) for row in labelled])
    words, word_vectors = _embedded(comments, COMMENT_WORDS, size=32, window=5)
    tokens, token_vectors = _embedded(code, CODE_TOKENS, size=128, window=10)
    comment_branch, code_branch = partial(_comment_cnn, word_vectors), partial(_code_lstm, token_vectors)
    systems = {
        "random forest": partial(_forest, comments, truth),
        "comment CNN": _network([comment_branch()], [words], truth, epochs=15),
        "code LSTM": _network([code_branch()], [tokens], truth, epochs=10),
        "SARDELE": _network([comment_branch(), code_branch()], [words, tokens], truth, epochs=10),
    }
    rest, tuning = train_test_split(np.arange(len(truth)), test_size=0.2, random_state=SEED)
    folds = [(rest[train], rest[test]) for train, test in KFold(10, shuffle=True, random_state=SEED).split(rest)]
    tested = np.concatenate([test for _, test in folds])
    results = {}
    for name, system in systems.items():
        answers = [system(train, tuning, test) for train, test in tqdm(folds, name, unit="fold")]
        results[name] = figures(truth[tested], *map(np.concatenate, zip(*answers, strict=True)))
    return results


def _lexemes(removal: Removal) -> list[tuple[str, str]]:
    """The kind and the text of each of the method's tokens."""
    file, debt = removal.reopened()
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


def _embedded(texts: list[list[str]], length: int, size: int, window: int) -> tuple[NDArray[np.int32], Matrix]:
    """The texts as ids, where 0 pads, and a skip-gram vector for each id."""
    vectors = Word2Vec(texts, vector_size=size, window=window, sg=1, min_count=1, epochs=10, workers=1, seed=SEED).wv
    ids = [[vectors.key_to_index[word] + 1 for word in text] for text in texts]
    spread_out = 0.3 * scale(vectors.vectors)  # from so little text, all the vectors point much the same way
    return keras.utils.pad_sequences(ids, length, truncating="post"), np.vstack([np.zeros(size), spread_out])


def _comment_cnn(vectors: Matrix) -> keras.Model:
    convolutions = [
        layers.Conv1D(50, 5, padding="same", activation="relu", kernel_regularizer=_PENALTY) for _ in range(2)
    ]
    embedding = layers.Embedding(*vectors.shape, weights=[vectors])
    return keras.Sequential(
        [keras.Input((COMMENT_WORDS,), dtype="int32"), embedding, *convolutions, layers.GlobalMaxPooling1D()]
    )


def _code_lstm(vectors: Matrix) -> keras.Model:
    cells = [layers.LSTM(120, return_sequences=depth < 3) for depth in range(4)]
    embedding = layers.Embedding(*vectors.shape, weights=[vectors])
    projection = layers.Dense(50, activation="tanh", kernel_regularizer=_PENALTY)
    return keras.Sequential([keras.Input((CODE_TOKENS,), dtype="int32"), embedding, *cells, projection])


def _network(branches: list[keras.Model], data: list[NDArray[np.int32]], truth: Matrix, epochs: int) -> System:
    joined = keras.ops.concatenate([branch.outputs[0] for branch in branches], axis=-1)
    output = layers.Dense(len(STRATEGIES), activation="sigmoid", kernel_regularizer=_PENALTY)(joined)
    model = keras.Model(tuple(branch.inputs[0] for branch in branches), output)
    model.compile(keras.optimizers.Adam(1e-3), "binary_crossentropy")
    model.optimizer.build(model.trainable_variables)
    state = [*model.weights, *model.optimizer.variables]
    untrained = [variable.numpy() for variable in state]

    def given(rows: Rows) -> tuple[NDArray[np.int32], ...]:
        return tuple(column[rows] for column in data)

    def run(train: Rows, tuning: Rows, test: Rows) -> tuple[Matrix, NDArray[np.bool_]]:
        for variable, value in zip(state, untrained, strict=True):  # far quicker than building it again
            variable.assign(value)
        # Left to learn the classes' shares by itself, the deep LSTM saturates and learns nothing else.
        model.layers[-1].bias.assign(logit(truth[train].mean(axis=0)))
        stops = []
        for _ in range(epochs):
            model.fit(given(train), truth[train], batch_size=32, verbose=0)
            tuned, scores = np.split(model.predict_on_batch(given(np.concatenate([tuning, test]))), [len(tuning)])
            stops.append((mean_roc_auc(truth[tuning], tuned), scores, scores >= best_thresholds(truth[tuning], tuned)))
        return max(stops, key=lambda stop: stop[0])[1:]

    return run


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
    write_json(Path(__file__).with_suffix(".json"), reproduce(list(examples(labelled_removals()))))
