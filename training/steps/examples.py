"""Judged candidates, as the network sees them."""

from typing import NamedTuple

from satdgate.debt.advice.encodings import Features
from satdgate.debt.advice.steps.choice import debt_features, step_features
from training.labels import kept
from training.steps.samples import LABELS, scenes


class Candidate(NamedTuple):
    debt: str  # its pointer
    project: str
    finder: str
    features: Features
    verdict: str | None  # u, e or m; None if it was not judged


def verdicts(sample: str) -> dict[tuple[str, str], str]:
    """By the debt's pointer and the finder."""
    found = {}
    for pointer, letters in kept("steps", sample, LABELS).items():
        repository, commit, place, path = pointer.split(" ", 3)
        line, finders = place.split(":")
        if len(letters) == finders.count("+") + 1:
            keys = ((f"{repository} {commit} {line} {path}", finder) for finder in finders.split("+"))
            found |= dict(zip(keys, (word[0] for word in letters), strict=True))
    return found


def examples(sample: str) -> tuple[list[Candidate], int]:
    """The candidates, and the number of debts that they were sought for."""
    judged, found, debts = verdicts(sample), [], 0
    for row, scene, asks, steps in scenes(sample):
        debts += 1
        shared = debt_features(scene, asks)
        for finder, step in steps.items():
            features = shared | step_features(scene, asks, finder, step)
            found.append(Candidate(row.pointer, row.project, finder, features, judged.get((row.pointer, finder))))
    return found, debts
