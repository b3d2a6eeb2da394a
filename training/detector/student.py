"""The small network that ships: two convolutions over word vectors, pooled into a verdict."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import keras
import numpy as np
import tensorflow as tf
from keras import layers
from numpy.typing import NDArray

from training.provenance import SEED

HINT_SIZE = 32
_EMBEDDING, _FILTERS, _HIDDEN, _BATCH = 64, 96, 96, 128
_WORD_DROPOUT, _HINT_WEIGHT = 0.03, 0.5


class Lesson(NamedTuple):
    """One passage, with whatever is known of it."""

    tokens: list[str]
    debt: float = 0.0
    weight: float = 1.0  # of `debt`
    hint: NDArray[np.float16] | None = None


class Student:
    """In training, a word's vector is a projection of the teacher's plus a small correction of its own.

    So a rare word behaves like its commoner synonyms. `shipped` folds the two into one table.
    """

    def __init__(self, vocabulary: list[str], word_vectors: NDArray[np.float32]) -> None:
        keras.utils.set_random_seed(SEED)
        self._ids = {word: index for index, word in enumerate(vocabulary)}
        self._body, self._head = _body(), layers.Dense(1)
        ids = keras.Input((None,), dtype="int32")
        taught = layers.Embedding(*word_vectors.shape, weights=[word_vectors], trainable=False)(ids)
        own = layers.Embedding(len(vocabulary), _EMBEDDING, embeddings_initializer="zeros")(ids)
        self._words = keras.Model(ids, 0.5 * layers.Dense(_EMBEDDING)(taught) + own)
        summary = self._body(self._words(ids))
        self.model = keras.Model(ids, [self._head(summary), layers.Dense(HINT_SIZE)(summary)])

    def learn(self, epochs: Sequence[Sequence[Lesson]], learning_rate: float) -> None:
        dice = random.Random(SEED)
        batches = [batch for lessons in epochs for batch in self._batches(lessons, dice)]
        warmup = len(batches) // 20
        schedule = keras.optimizers.schedules.CosineDecay(
            0.0, len(batches) - warmup, warmup_target=learning_rate, warmup_steps=warmup
        )
        optimizer = keras.optimizers.Adam(schedule)
        optimizer.build(self.model.trainable_variables)

        @tf.function(input_signature=[tf.TensorSpec([None] * part.ndim, part.dtype) for part in batches[0]])
        def step(ids: tf.Tensor, debt: tf.Tensor, weight: tf.Tensor, hint: tf.Tensor) -> None:
            ids *= tf.cast(tf.random.uniform(tf.shape(ids)) > _WORD_DROPOUT, ids.dtype)  # 0 is the unknown word
            with tf.GradientTape() as tape:
                logits, guess = self.model(ids, training=True)
                losses = weight * tf.nn.sigmoid_cross_entropy_with_logits(debt, logits[:, 0])
                losses += _HINT_WEIGHT * tf.reduce_mean(tf.where(hint == 0, 0.0, (guess - hint) ** 2), axis=1)
                loss = tf.reduce_sum(losses) / _BATCH
            optimizer.apply(tape.gradient(loss, self.model.trainable_variables))

        for batch in batches:
            step(*batch)

    def shipped(self) -> keras.Model:
        """Its output is the logit of debt."""
        table = self._words(np.arange(len(self._ids))[None])[0].numpy()
        ids = keras.Input((None,), dtype="int32")
        debt = self._head(self._body(layers.Embedding(*table.shape, weights=[table])(ids)))
        return keras.Model(ids, debt)

    def _ids_of(self, tokens: list[str]) -> list[int]:
        return [self._ids.get(token, 0) for token in tokens]

    def _batches(self, lessons: Sequence[Lesson], dice: random.Random) -> Iterator[list[NDArray[np.generic]]]:
        """A batch holds passages of one length, so there is no padding, just as in use."""
        by_length = defaultdict(list)
        for lesson in dice.sample(lessons, len(lessons)):
            by_length[len(lesson.tokens)].append(lesson)
        batches = [same[at : at + _BATCH] for same in by_length.values() for at in range(0, len(same), _BATCH)]
        no_hint = np.zeros(HINT_SIZE)
        for batch in dice.sample(batches, len(batches)):
            yield [
                np.array([self._ids_of(lesson.tokens) for lesson in batch], np.int32),
                np.array([lesson.debt for lesson in batch], np.float32),
                np.array([lesson.weight for lesson in batch], np.float32),
                np.array([no_hint if lesson.hint is None else lesson.hint for lesson in batch], np.float32),
            ]


def _body() -> keras.Model:
    words = keras.Input((None, _EMBEDDING))
    phrases = layers.Conv1D(_FILTERS, 3, padding="same", activation="relu")(words)
    # What the whole passage holds changes what a phrase means: "should" in a test's expectation, or in a regret.
    gist = layers.Dense(_FILTERS)(layers.GlobalMaxPooling1D(keepdims=True)(phrases))
    phrases += layers.ReLU()(layers.Conv1D(_FILTERS, 3, padding="same")(phrases) + gist)
    pooled = layers.Concatenate()([layers.GlobalMaxPooling1D()(phrases), layers.GlobalAveragePooling1D()(phrases)])
    return keras.Model(words, layers.Dense(_HIDDEN, activation="relu")(layers.Dropout(0.1)(pooled)))
