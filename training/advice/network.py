"""The shipped architecture: convolutions over the comment's words, beside the sum of the code's weighted features."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

import keras
import numpy as np
import tensorflow as tf
from keras import layers, ops
from numpy.typing import NDArray

from satdgate.debt.advice.model import Encoded
from satdgate.inference.vocabulary import Vocabulary
from satdgate.results import ASKS, STRATEGIES
from training.advice.reader import HINT_SIZE
from training.feature_tables import Floats, padded
from training.provenance import SEED

EMBEDDING, FILTERS, CODE_WIDTH, HIDDEN = 64, 96, 48, 96
BATCH, EPOCHS, LEARNING_RATE, WEIGHT_DECAY = 128, 10, 5e-3, 0.1
# These two also teach what a missing word or group means, which evidence relies on.
WORD_DROPOUT, GROUP_DROPOUT = 0.04, 0.04
FEATURE_DROPOUT, UNIT_DROPOUT = 0.05, 0.05
STRATEGY_WEIGHT, HINT_WEIGHT = 2.0, 1.0


class Targets(NamedTuple):
    asks: Floats
    ask_weights: Floats
    strategies: Floats
    strategy_weights: Floats  # 0 outside a method
    hints: Floats


class Student:
    """In training, a word's vector is a projection of the teacher's plus a small correction of its own.

    So a rare word behaves like its commoner synonyms. `shipped` folds the two into one table.
    """

    def __init__(self, words: Vocabulary, word_vectors: Floats, features: Vocabulary) -> None:
        keras.utils.set_random_seed(SEED)
        self.words, self.features = words, features
        ids = keras.Input((None,), dtype="int32")
        taught = layers.Embedding(*word_vectors.shape, weights=[word_vectors], trainable=False)(ids)
        own = layers.Embedding(len(words), EMBEDDING, embeddings_initializer="zeros")(ids)
        self._word_vectors = keras.Model(ids, 0.5 * layers.Dense(EMBEDDING)(taught) + own)
        self._feature_vectors = layers.Embedding(
            len(features), CODE_WIDTH, keras.initializers.RandomNormal(stddev=0.01)
        )
        self._comment_branch, self._top = _comment_branch(), _top()
        self.output = layers.Dense(len(ASKS) + len(STRATEGIES))
        inputs = words_in, kept, features_in, weights = _inputs((None,))
        comment = self._comment_branch([self._word_vectors(words_in), kept[..., None]])
        code = ops.matmul(weights[:, None], self._feature_vectors(features_in))[:, 0]
        self.model = keras.Model(inputs, [self.output(self._top([comment, code])), layers.Dense(HINT_SIZE)(comment)])

    def shipped(self) -> keras.Model:
        """Takes one debt's ids and any number of weightings of them, and gives the probabilities for each weighting."""
        table = self._word_vectors(np.arange(len(self.words))[None])[0].numpy()
        inputs = words_in, kept, features_in, weights = _inputs((None, None))
        comment = self._comment_branch(
            [layers.Embedding(*table.shape, weights=[table])(words_in), ops.transpose(kept, (1, 2, 0))]
        )
        logits = self.output(self._top([comment, ops.matmul(weights, self._feature_vectors(features_in))[0]]))
        answers = [ops.softmax(logits[:, : len(ASKS)]), ops.sigmoid(logits[:, len(ASKS) :])]
        return keras.Model(inputs, ops.expand_dims(ops.concatenate(answers, axis=-1), 0))

    def learn(self, rows: Sequence[Encoded], targets: Targets) -> None:
        dice = np.random.default_rng(SEED)
        steps = EPOCHS * ceil(len(rows) / BATCH)
        rate = keras.optimizers.schedules.CosineDecay(0.0, steps, warmup_target=LEARNING_RATE, warmup_steps=steps // 30)
        # A large epsilon keeps Adam from magnifying the few gradients of rare words.
        optimizer = keras.optimizers.AdamW(rate, epsilon=1e-4, weight_decay=WEIGHT_DECAY)
        optimizer.build(self.model.trainable_variables)

        @tf.function(reduce_retracing=True)
        def step(inputs: list[tf.Tensor], wanted: Targets) -> None:
            with tf.GradientTape() as tape:
                logits, hints = self.model(inputs, training=True)
                asks = tf.nn.softmax_cross_entropy_with_logits(wanted.asks, logits[:, : len(ASKS)])
                strategies = tf.nn.sigmoid_cross_entropy_with_logits(wanted.strategies, logits[:, len(ASKS) :])
                losses = wanted.ask_weights * asks + HINT_WEIGHT * tf.reduce_mean((hints - wanted.hints) ** 2, 1)
                loss = tf.reduce_mean(losses + STRATEGY_WEIGHT * wanted.strategy_weights * tf.reduce_sum(strategies, 1))
            gradients = map(tf.convert_to_tensor, tape.gradient(loss, self.model.trainable_variables))
            optimizer.apply(list(gradients), self.model.trainable_variables)

        batches = list(self._batches(rows, dice))
        for _ in range(EPOCHS):
            for index in dice.permutation(len(batches)):
                places, (words, kept, features, weights), groups = batches[index]
                kept = kept * (dice.random(kept.shape, np.float32) >= WORD_DROPOUT)
                inputs = [words, kept, features, _dropped(weights, groups, dice)]
                step(inputs, Targets(*(column[places] for column in targets)))

    def logits(self, rows: Sequence[Encoded]) -> Floats:
        answers = np.zeros((len(rows), len(ASKS) + len(STRATEGIES)), np.float32)
        for places, inputs, _ in self._batches(rows, np.random.default_rng(SEED)):
            answers[places] = self.model(inputs)[0]
        return answers

    def _batches(
        self, rows: Sequence[Encoded], dice: np.random.Generator
    ) -> Iterator[tuple[NDArray[np.intp], list[NDArray[np.generic]], NDArray[np.int32]]]:
        """Comments of about one length go together, so that there is little padding."""
        order = np.argsort([len(row.words) + 6 * dice.random() for row in rows])
        for start in range(0, len(order), BATCH):
            some = [rows[index] for index in order[start : start + BATCH]]
            words = padded([self.words.ids(row.words) for row in some])
            features = padded([self.features.ids(row.features) for row in some])
            kept = padded([np.ones(len(row.words), np.float32) for row in some])
            weights = padded([row.weights for row in some]) * (features > 0)
            yield order[start : start + BATCH], [words, kept, features, weights], padded([row.groups for row in some])


def _inputs(weighting: tuple[None, ...]) -> list[keras.KerasTensor]:
    """`kept` says which of the words count."""
    words, kept = keras.Input((None,), dtype="int32"), keras.Input(weighting)
    features, weights = keras.Input((None,), dtype="int32"), keras.Input(weighting)
    return [words, kept, features, weights]


def _comment_branch() -> keras.Model:
    words, kept = keras.Input((None, EMBEDDING)), keras.Input((None, 1))
    phrases = layers.Conv1D(FILTERS, 3, padding="same", activation="relu")(words * kept) * kept
    # What the whole comment holds changes what a phrase means: "check" in a test, or before a parameter's name.
    gist = layers.Dense(FILTERS)(ops.max(phrases, axis=1, keepdims=True))
    phrases += ops.relu(layers.Conv1D(FILTERS, 3, padding="same")(phrases) + gist) * kept
    pooled = [ops.max(phrases, axis=1), ops.sum(phrases, axis=1) / (ops.sum(kept, axis=1) + 1)]
    return keras.Model([words, kept], layers.Dense(HIDDEN, activation="relu")(ops.concatenate(pooled, axis=-1)))


def _top() -> keras.Model:
    comment, code = keras.Input((HIDDEN,)), keras.Input((CODE_WIDTH,))
    joined = layers.Dropout(UNIT_DROPOUT)(ops.concatenate([comment, ops.relu(code)], axis=-1))
    return keras.Model(
        [comment, code], ops.concatenate([joined, layers.Dense(HIDDEN, activation="relu")(joined)], axis=-1)
    )


def _dropped(weights: Floats, groups: NDArray[np.int32], dice: np.random.Generator) -> Floats:
    kept_groups = dice.random((len(groups), groups.max() + 1), np.float32) >= GROUP_DROPOUT
    kept = np.take_along_axis(kept_groups, groups, 1) & (dice.random(groups.shape, np.float32) >= FEATURE_DROPOUT)
    return weights * kept / np.float32((1 - GROUP_DROPOUT) * (1 - FEATURE_DROPOUT))
