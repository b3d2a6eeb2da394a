"""The teacher that reads: a pretrained encoder, fine-tuned on the labelled asks and the guessed strategies.

It never sees a real fix, so its answers are honest inputs for the trees that do.
"""

from typing import NamedTuple

import numpy as np
from sklearn.decomposition import PCA

from satdgate.results import ASKS, STRATEGIES
from training.advice.examples import Examples, asks_of, guessed_strategies
from training.cache import cached
from training.feature_tables import Floats
from training.provenance import SEED

HINT_SIZE = 48
_WORD_SIZE, _VOCABULARY, _LEAST_USES = 64, 12_000, 3
_FROZEN_LAYERS, _LEARNING_RATE, _STRATEGY_WEIGHT = 4, 8e-5, 1.0


class Readings(NamedTuple):
    rows: dict[str, int]  # by prompt
    logits: Floats  # the asks, then the strategies
    hints: Floats  # the encoder's state, reduced: far more to learn from than its answers
    words: list[str]
    word_vectors: Floats


def readings(examples: Examples) -> Readings:
    return cached("advice/readings", lambda: _teach(examples))


def _teach(examples: Examples) -> Readings:
    import torch
    from torch.nn import functional

    from training.encoder import STRONGEST, Encoder

    asks, guesses = asks_of("train"), guessed_strategies()
    labelled = [each for each in examples.train if each.row.pointer in asks]
    wanted = torch.tensor([ASKS.index(asks[each.row.pointer]) for each in labelled])
    guessed = torch.tensor([guesses.get(each.row.pointer, [-1.0] * len(STRATEGIES)) for each in labelled])

    def loss(logits: torch.Tensor, batch: list[int]) -> torch.Tensor:
        targets = guessed[batch]
        errors = functional.binary_cross_entropy_with_logits(
            logits[:, len(ASKS) :], targets.clamp(0, 1), reduction="none"
        )
        of_asks = functional.cross_entropy(logits[:, : len(ASKS)], wanted[batch], label_smoothing=0.02)
        return of_asks + _STRATEGY_WEIGHT * (errors * (targets >= 0)).sum() / len(batch)

    encoder = Encoder(STRONGEST, len(ASKS) + len(STRATEGIES), _FROZEN_LAYERS)
    encoder.fit([each.prompt for each in labelled], loss, _LEARNING_RATE)
    tested = [each for each in examples.test if each.row.outcome == "open"]  # only to report the teacher's own figure
    prompts = list(dict.fromkeys(each.prompt for each in (*examples.train, *examples.validation, *tested)))
    states = encoder.states(prompts)
    reducer = PCA(HINT_SIZE, random_state=SEED).fit(states[:20_000].astype(np.float32))
    hints = reducer.transform(states.astype(np.float32)) / np.sqrt(reducer.explained_variance_.mean())
    words = [word for word, uses in examples.words.most_common(_VOCABULARY) if uses >= _LEAST_USES]
    views = [PCA(_WORD_SIZE, random_state=SEED).fit_transform(view) for view in encoder.word_vectors(words)]
    vectors = np.hstack([view / view.std() for view in views])
    rows = {prompt: index for index, prompt in enumerate(prompts)}
    return Readings(rows, encoder.logits(states), hints.astype(np.float32), words, vectors)
