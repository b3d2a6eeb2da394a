"""Trains and writes the small networks that `satdgate.inference.feature_network` runs."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path

import keras
import numpy as np
from keras import layers, ops
from numpy.typing import NDArray
from scipy import sparse

from satdgate.inference.feature_network import FEATURES, NETWORK, SETTINGS
from satdgate.inference.vocabulary import Vocabulary
from training.export import export_tflite
from training.feature_tables import Floats, padded
from training.provenance import SEED, write_json

_WIDTH, _BATCH = 32, 128


def imitate(table: sparse.csr_matrix, targets: Floats, epochs: int) -> keras.Model:
    """A network that gives a teacher's probabilities. `table` has a row of feature weights for each example."""
    keras.utils.set_random_seed(SEED)
    ids, weights = keras.Input((None,), dtype="int32"), keras.Input((None,))
    vectors = layers.Embedding(table.shape[1], _WIDTH, keras.initializers.RandomNormal(stddev=0.02))(ids)
    hidden = ops.relu(ops.matmul(weights[:, None], vectors)[:, 0])
    hidden = hidden + layers.Dense(_WIDTH, activation="relu")(hidden)
    model = keras.Model([ids, weights], layers.Dense(targets.shape[1], activation="sigmoid")(hidden))
    rate = keras.optimizers.schedules.CosineDecay(1e-2, epochs * ceil(len(targets) / _BATCH))
    # A large epsilon keeps Adam from magnifying the few gradients of rare features.
    model.compile(keras.optimizers.AdamW(rate, epsilon=1e-4, weight_decay=0.1), "binary_crossentropy")
    model.fit(inputs(table), targets, batch_size=_BATCH, epochs=epochs, verbose=0)
    return model


def inputs(table: sparse.csr_matrix) -> Sequence[NDArray[np.generic]]:
    ids, weights = (padded(np.split(column, table.indptr[1:-1])) for column in (table.indices, table.data))
    return [ids, weights * (ids > 0)]


def write(model: keras.Model, known: Vocabulary, threshold: float, folder: Path) -> None:
    export_tflite(model, folder / NETWORK)
    (folder / FEATURES).write_bytes(known.known.tobytes())
    write_json(folder / SETTINGS, {"threshold": round(threshold, 3)})
