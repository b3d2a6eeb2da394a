"""The mined text, split by project, and cleared of whatever the published projects also say."""

from functools import cache
from typing import NamedTuple

from training.cache import cached
from training.detector import benchmark
from training.detector.mining import TRAINING, VALIDATION, Passage, mine, passages_of, words_of


class Mined(NamedTuple):
    training: list[Passage]
    validation: list[Passage]


@cache
def mined() -> Mined:
    def make() -> Mined:
        # Projects copy from each other, and a held-out project must not reach the teacher through a copy.
        known = {words_of(passage) for row in benchmark.comments() for passage in passages_of(row.comment)}
        validation = mine(VALIDATION, known)
        return Mined(mine(TRAINING, known), validation)

    return cached("detector/mined", make)
