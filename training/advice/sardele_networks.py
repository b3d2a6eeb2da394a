"""SARDELE's two branches, in any size, and their training."""

from collections.abc import Callable
from typing import NamedTuple

import keras
import numpy as np
from gensim.models import Word2Vec
from keras import layers
from numpy.typing import NDArray
from scipy.special import logit
from sklearn.preprocessing import scale

from satdgate.results import STRATEGIES
from training.advice.metrics import Matrix, best_thresholds, mean_roc_auc
from training.provenance import SEED

Rows = NDArray[np.intp]
# Given the rows to train, tune and test on: the scores and the decisions for the last.
System = Callable[[Rows, Rows, Rows], tuple[Matrix, NDArray[np.bool_]]]

COMMENT_WORDS, CODE_TOKENS, EPOCHS = 40, 100, 15
_PENALTY = keras.regularizers.L2(1e-4)


class Shape(NamedTuple):
    embedding: int
    layers: int
    units: int  # filters or cells
    width: int = 0  # of a filter
    learning_rate: float = 1e-3


class Branch(NamedTuple):
    model: keras.Model
    ids: NDArray[np.int32]


def comment_cnn(comments: list[list[str]], shape: Shape) -> Branch:
    ids, embedding = _embedded(comments, COMMENT_WORDS, shape.embedding, window=5)
    convolutions = [
        layers.Conv1D(shape.units, shape.width, padding="same", activation="relu", kernel_regularizer=_PENALTY)
        for _ in range(shape.layers)
    ]
    return Branch(keras.Sequential([*embedding, *convolutions, layers.GlobalMaxPooling1D()]), ids)


def code_lstm(methods: list[list[str]], shape: Shape) -> Branch:
    ids, embedding = _embedded(methods, CODE_TOKENS, shape.embedding, window=10)
    cells = [layers.LSTM(shape.units, return_sequences=depth < shape.layers - 1) for depth in range(shape.layers)]
    projection = layers.Dense(50, activation="tanh", kernel_regularizer=_PENALTY)
    return Branch(keras.Sequential([*embedding, *cells, projection]), ids)


def _embedded(texts: list[list[str]], length: int, size: int, window: int) -> tuple[NDArray[np.int32], list[object]]:
    """The texts as ids, where 0 pads, and the layers that turn those into skip-gram vectors."""
    vectors = Word2Vec(texts, vector_size=size, window=window, sg=1, min_count=1, epochs=10, workers=1, seed=SEED).wv
    ids = [[vectors.key_to_index[word] + 1 for word in text] for text in texts]
    spread_out = 0.3 * scale(vectors.vectors)  # from so little text, all the vectors point much the same way
    table = np.vstack([np.zeros(size), spread_out])
    embedding = [keras.Input((length,), dtype="int32"), layers.Embedding(*table.shape, weights=[table])]
    return keras.utils.pad_sequences(ids, length, truncating="post"), embedding


def network(branches: list[Branch], truth: Matrix, learning_rate: float) -> System:
    """The rows to tune on choose the epoch to stop at, and the thresholds."""
    joined = keras.ops.concatenate([branch.model.outputs[0] for branch in branches], axis=-1)
    output = layers.Dense(len(STRATEGIES), activation="sigmoid", kernel_regularizer=_PENALTY)(joined)
    model = keras.Model(tuple(branch.model.inputs[0] for branch in branches), output)
    model.compile(keras.optimizers.Adam(learning_rate), "binary_crossentropy")
    model.optimizer.build(model.trainable_variables)
    state = [*model.weights, *model.optimizer.variables]
    untrained = [variable.numpy() for variable in state]
    dice = np.random.default_rng(SEED)

    def given(rows: Rows) -> tuple[NDArray[np.int32], ...]:
        return tuple(branch.ids[rows] for branch in branches)

    def run(train: Rows, tuning: Rows, test: Rows) -> tuple[Matrix, NDArray[np.bool_]]:
        for variable, value in zip(state, untrained, strict=True):  # far quicker than building it again
            variable.assign(value)
        # Left to learn the classes' shares by itself, the deep LSTM saturates and learns nothing else.
        model.layers[-1].bias.assign(logit(truth[train].mean(axis=0)))
        stops = []
        for _ in range(EPOCHS):
            for batch in np.array_split(dice.permutation(train), len(train) // 32):
                model.train_on_batch(given(batch), truth[batch])
            tuned, scores = np.split(model.predict_on_batch(given(np.concatenate([tuning, test]))), [len(tuning)])
            stops.append((mean_roc_auc(truth[tuning], tuned), scores, scores >= best_thresholds(truth[tuning], tuned)))
        return max(stops, key=lambda stop: stop[0])[1:]

    return run
