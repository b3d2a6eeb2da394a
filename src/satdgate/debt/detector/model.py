"""The detector's model folder: a linear screen that drops plainly innocent passages, and a network for the rest."""

import math
from itertools import count, repeat
from pathlib import Path

from satdgate.debt.detector.features import UNKNOWN, screen_words, tokens
from satdgate.inference.folders import damaged, read_json
from satdgate.inference.tflite import Network

SETTINGS, SCREEN, VOCABULARY, NETWORK = "settings.json", "screen.json", "vocabulary.json", "network.tflite"


class Model:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder / NETWORK)
        try:
            settings, screen = read_json(folder / SETTINGS), read_json(folder / SCREEN)
            self.threshold = float(settings["threshold"])
            self._floors = {False: int(screen["floor"]), True: int(screen["javadoc_floor"])}
            self._weights = dict(zip(screen["words"].encode().split(), screen["weights"], strict=True))
            self._ids = dict(zip(read_json(folder / VOCABULARY), count()))
            self._unknown = self._ids[UNKNOWN]
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(folder) from error

    def is_suspect(self, passage: str, is_javadoc: bool) -> bool:
        weight: int = sum(map(self._weights.get, screen_words(passage), repeat(0)))
        return weight >= self._floors[is_javadoc]

    def read(self, passage: str, is_javadoc: bool) -> float:
        """The probability that the passage admits debt."""
        import numpy

        ids = list(map(self._ids.get, tokens(passage, is_javadoc), repeat(self._unknown)))
        logit = self._network.run(numpy.array(ids, numpy.int32)).item()
        return (1 + math.tanh(logit / 2)) / 2
