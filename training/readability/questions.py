"""What each of the two forests learns from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from satdgate.readability.faults import AIDS, COSTS
from satdgate.readability.measures import Feature
from training.readability.dataset import Dataset
from training.readability.intents import ORDINARY, TIDYING
from training.readability.mining import VALIDATED

_TRUST = {VALIDATED: 3.0, "readability": 1.5, "clean-up": 1.2, "documentation": 0.7, "refactoring": 0.5}
# How surely each intent says which way round is better.
_TRUST_IN_DIRECTION = {"extraction": 2.5, "readability": 2.0, VALIDATED: 2.0, "simplification": 1.5, "idioms": 1.5}
_TRUST_IN_DIRECTION |= {"renaming": 0.7, "refactoring": 0.5}
_SMALL_COMMIT = 3  # files; the message of a larger commit says less about each
_HARMS = ("faults.", *COSTS, "style.", "layout.", "names.renamed_cryptic", "names.own_cryptic", "names.own_flaws")
_HARMS += tuple(f"complexity.{scope}_{name}" for scope in ("peak", "step") for name in ("cognitive", "nesting"))
_HELPS = (*AIDS, "refactorings.loop_to_stream")


class Examples(NamedTuple):
    features: np.ndarray
    labels: np.ndarray
    weights: np.ndarray


class Question(NamedTuple):
    name: str
    examples: Callable[[Dataset, Sequence[Feature]], Examples]
    constraint: Callable[[Feature], int]  # 1 where the score may only rise with the feature, -1 only fall


def is_tidying(data: Dataset) -> np.ndarray:
    return np.isin(data.field("intent"), (*TIDYING, VALIDATED))


def is_ordinary(data: Dataset) -> np.ndarray:
    return data.field("intent") == ORDINARY


def _tidying_or_ordinary(data: Dataset, features: Sequence[Feature]) -> Examples:
    data = data.where(is_tidying(data) | is_ordinary(data))
    return Examples(data.matrix(features), is_tidying(data), np.array([_TRUST.get(row.intent, 1) for row in data.rows]))


def _forwards_or_backwards(data: Dataset, features: Sequence[Feature]) -> Examples:
    data = data.where(is_tidying(data))
    weights = np.where(data.field("files_in_commit") <= _SMALL_COMMIT, 1.5, 0.7)
    weights *= [_TRUST_IN_DIRECTION.get(row.intent, 1) for row in data.rows]
    both_ways = np.vstack([data.matrix(features), data.matrix(features, backwards=True)])
    return Examples(both_ways, np.repeat([True, False], len(weights)), np.tile(weights, 2))


def lean(feature: Feature) -> int:
    """More of a fault never makes a change look better, whatever noisy labels suggest."""
    sign = feature.measure.startswith(_HELPS) - feature.measure.startswith(_HARMS)
    return 0 if feature.view == "both" else -sign if feature.view == "old" else sign


TIDYING_QUESTION = Question("tidying", _tidying_or_ordinary, lambda feature: 0)
DIRECTION_QUESTION = Question("direction", _forwards_or_backwards, lean)
QUESTIONS = (TIDYING_QUESTION, DIRECTION_QUESTION)
