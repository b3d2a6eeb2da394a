"""A small network over named, weighted clues, with the threshold at which its answer counts."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from satdgate.inference.folders import damaged, read_json
from satdgate.inference.tflite import Network
from satdgate.inference.vocabulary import Vocabulary, checksums

NETWORK, SETTINGS, CLUES = "network.tflite", "settings.json", "clues.crc"


class ClueNetwork:
    def __init__(self, folder: Path) -> None:
        try:
            self.threshold = float(read_json(folder / SETTINGS)["threshold"])
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(folder / SETTINGS) from error
        self._clues = Vocabulary.read(folder / CLUES)
        self._network = Network(folder / NETWORK)

    def probabilities(self, clues: Mapping[str, float]) -> list[float]:
        ids = self._clues.ids(checksums(clues))
        weights = np.array(list(clues.values()), np.float32) * (ids > 0)
        answers: list[float] = self._network.run(ids, weights).tolist()
        return answers
