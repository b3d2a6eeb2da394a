"""A small network over named, weighted features, with the threshold at which its answer counts."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from satdgate.inference.folders import damaged, read_json
from satdgate.inference.tflite import Network
from satdgate.inference.vocabulary import Vocabulary, checksums

NETWORK, SETTINGS, FEATURES = "network.tflite", "settings.json", "features.crc"


class FeatureNetwork:
    def __init__(self, folder: Path) -> None:
        try:
            self.threshold = float(read_json(folder / SETTINGS)["threshold"])
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(folder / SETTINGS) from error
        self._features = Vocabulary.read(folder / FEATURES)
        self._network = Network(folder / NETWORK)

    def probabilities(self, features: Mapping[str, float]) -> list[float]:
        ids = self._features.ids(checksums(features))
        weights = np.array(list(features.values()), np.float32) * (ids > 0)
        answers: list[float] = self._network.run(ids, weights).tolist()
        return answers
