"""The shipped architecture: weighted clue embeddings, summed, under small dense layers."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import keras
import numpy as np
import tensorflow as tf
from keras import layers, ops
from numpy.typing import NDArray

from satdgate.debt.advice.cases import Case
from satdgate.debt.advice.model import encode
from satdgate.results import STRATEGIES
from training.advice.dataset import Example
from training.provenance import SEED

Floats = NDArray[np.float32]


WIDTH, BATCH, EPOCHS = 48, 128, 14
LEARNING_RATE, WEIGHT_DECAY = 6e-3, 0.3
GROUP_DROPOUT = 0.05  # also teaches the network what a missing group means, which evidence relies on
CLUE_DROPOUT = 0.1
UNIT_DROPOUT = 0.1


class Inputs(NamedTuple):
    """One padded row for each example."""

    ids: NDArray[np.int32]
    weights: Floats
    groups: NDArray[np.int32]


def vocabulary(rows: Sequence[Example], least_projects: int = 5) -> dict[str, int]:
    """Only clues seen in several projects: the others could not help in a new one."""
    projects = defaultdict(set)
    for row in rows:
        for group in row.groups:
            for name in group.clues:
                projects[name].add(row.removal.project)
    names = sorted(name for name, seen in projects.items() if len(seen) >= least_projects)
    return {name: index for index, name in enumerate(names)}


def inputs(rows: Sequence[Example | Case], known: dict[str, int]) -> Inputs:
    encoded = [encode(row.groups, known) for row in rows]
    ids, weights, groups = (
        keras.utils.pad_sequences(column, dtype=dtype, padding="post")
        for column, dtype in zip(zip(*encoded, strict=True), ("int32", "float32", "int32"), strict=True)
    )
    return Inputs(ids, weights, groups)


def build(clues: int) -> keras.Model:
    """Takes a debt's clue ids and any number of weightings of them, and gives the logits for each weighting."""
    ids = keras.Input((None,), dtype="int32")
    weights = keras.Input((None, None))
    vectors = layers.Embedding(clues, WIDTH, keras.initializers.RandomNormal(stddev=0.01))(ids)
    hidden = layers.Dropout(UNIT_DROPOUT)(ops.relu(ops.matmul(weights, vectors)))
    hidden = hidden + layers.Dense(WIDTH, activation="relu")(hidden)
    return keras.Model([ids, weights], layers.Dense(len(STRATEGIES))(hidden))


def fit(model: keras.Model, data: Inputs, targets: Floats) -> None:
    random = np.random.default_rng(SEED)
    steps = EPOCHS * -(-len(targets) // BATCH)
    rate = keras.optimizers.schedules.CosineDecay(LEARNING_RATE, steps)
    # A large epsilon keeps Adam from magnifying the few gradients of rare words.
    optimizer = keras.optimizers.AdamW(rate, epsilon=1e-4, weight_decay=WEIGHT_DECAY)

    @tf.function(reduce_retracing=True)
    def step(ids: tf.Tensor, weights: tf.Tensor, wanted: tf.Tensor) -> None:
        with tf.GradientTape() as tape:
            answers = model([ids, weights[:, None]], training=True)[:, 0]
            loss = tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(wanted, answers))
        gradients = map(tf.convert_to_tensor, tape.gradient(loss, model.trainable_variables))
        optimizer.apply(list(gradients), model.trainable_variables)

    for _ in range(EPOCHS):
        order = random.permutation(len(targets))
        for start in range(0, len(order), BATCH):
            rows = order[start : start + BATCH]
            step(data.ids[rows], _dropped(data.weights[rows], data.groups[rows], random), targets[rows])


def _dropped(weights: Floats, groups: NDArray[np.int32], random: np.random.Generator) -> Floats:
    kept_groups = random.random((len(groups), groups.max() + 1), np.float32) >= GROUP_DROPOUT
    kept = np.take_along_axis(kept_groups, groups, 1) & (random.random(groups.shape, np.float32) >= CLUE_DROPOUT)
    return weights * kept / np.float32((1 - GROUP_DROPOUT) * (1 - CLUE_DROPOUT))


def logits(model: keras.Model, data: Inputs) -> Floats:
    batches = (slice(start, start + 512) for start in range(0, len(data.ids), 512))
    return np.concatenate([model([data.ids[rows], data.weights[rows, None]])[:, 0] for rows in batches])
