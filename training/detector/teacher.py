"""A pretrained text encoder, fine-tuned on labelled passages. It never sees the labels of the fifteen projects."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import expit

from training.detector.mining import Passage
from training.encoder import Encoder

SMALL = "intfloat/e5-small-v2"
_LEARNING_RATE = 1e-4


class Teacher:
    def __init__(self, labels: dict[Passage, float], name: str = SMALL, frozen_layers: int = 0) -> None:
        targets = torch.tensor(list(labels.values()))

        def loss(logits: torch.Tensor, batch: list[int]) -> torch.Tensor:
            return torch.nn.functional.binary_cross_entropy_with_logits(logits[:, 0], targets[batch])

        self.encoder = Encoder(name, 1, frozen_layers).fit(_texts(list(labels)), loss, _LEARNING_RATE)

    def states(self, passages: Sequence[Passage]) -> NDArray[np.float16]:
        return self.encoder.states(_texts(passages))

    def probabilities(self, states: NDArray[np.float16]) -> NDArray[np.float32]:
        return expit(self.encoder.logits(states)[:, 0])


def _texts(passages: Sequence[Passage]) -> list[str]:
    return [f"* {passage.text}" if passage.is_javadoc else passage.text for passage in passages]
