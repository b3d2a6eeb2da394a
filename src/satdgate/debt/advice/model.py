"""The removal-strategy network, with its vocabulary and the confidence from which advice is shown."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from satdgate.debt.advice.clues import Group
from satdgate.inference.folders import MODELS, damaged, read_json
from satdgate.inference.tflite import Network

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FOLDER = MODELS / "advice"
NETWORK, SETTINGS = "network.tflite", "model.json"


class Encoded(NamedTuple):
    """The clues that the vocabulary knows."""

    ids: list[int]
    weights: list[float]
    groups: list[int]  # the index of each one's group


def encode(groups: Sequence[Group], vocabulary: Mapping[str, int]) -> Encoded:
    encoded = Encoded([], [], [])
    for index, group in enumerate(groups):
        for name, weight in group.clues.items():
            if (clue_id := vocabulary.get(name)) is not None:
                encoded.ids.append(clue_id)
                encoded.weights.append(weight)
                encoded.groups.append(index)
    return encoded


class Model:
    def __init__(self, folder: Path) -> None:
        settings = read_json(folder / SETTINGS)
        try:
            self.vocabulary: dict[str, int] = {name: index for index, name in enumerate(settings["clues"])}
            self.threshold = float(settings["threshold"])
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(folder / SETTINGS) from error
        self._network = Network(folder / NETWORK)

    def predict(self, groups: Sequence[Group]) -> "tuple[list[float], NDArray[np.float32]]":
        """The probability of each strategy, and a row for each group of how far they fall without it."""
        import numpy as np

        ids, weights, group_of = encode(groups, self.vocabulary)
        # One row of weights for each group left out, and a last one with nothing left out.
        kept = np.arange(len(groups) + 1)[:, None] != np.array(group_of)
        answers = self._network.run(np.array(ids, np.int32), kept * np.array(weights, np.float32))
        return answers[-1].tolist(), answers[-1] - answers[:-1]


@cache
def shipped_model() -> Model:
    return Model(FOLDER)
