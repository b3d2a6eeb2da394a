"""Edits beside a debt comment, as the network sees them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from satdgate.debt.addressed.features import Edit
from satdgate.inference.vocabulary import checksums
from training.addressed.samples import LABELS
from training.advice.dataset import apart_from, distinct, in_part
from training.advice.mine import changed_debts
from training.advice.rows import Row
from training.cache import cached
from training.corpus import sources
from training.feature_tables import Floats
from training.labels import kept

_SAMPLES = {"train": ("train", "train-later"), "validation": ("validation",), "test": ("retest",)}
_VERDICTS = {"yes": 1.0, "no": 0.0}


class Example(NamedTuple):
    row: Row
    features: NDArray[np.uint32]
    weights: Floats


class Examples(NamedTuple):
    train: list[Example]  # every distinct edit of the training projects, whether the comment went or stayed
    validation: list[Example]  # those that were drawn for labelling
    test: list[Example]
    features: set[str]


def verdicts(part: str) -> dict[str, float]:
    """By pointer: 1 if the edit addressed the debt. Those that the labeller could not decide are left out."""
    answers = {key: fields for sample in _SAMPLES[part] for key, fields in kept("addressed", sample, LABELS).items()}
    return {pointer: _VERDICTS[fields[0]] for pointer, fields in answers.items() if fields and fields[0] in _VERDICTS}


def mined_examples() -> Examples:
    return cached("addressed/examples", _examples)


def _labelled(rows: list[Row], part: str) -> list[Row]:
    known = verdicts(part)
    return [row for row in rows if row.pointer in known]


def _examples() -> Examples:
    edited = [row for row in changed_debts(sources()) if row.after]
    paid = list(distinct(row for row in edited if row.outcome == "paid"))
    stayed = list(distinct(row for row in edited if row.outcome == "stayed"))
    validation, test = _labelled(paid, "validation"), _labelled(paid, "test")
    names: set[str] = set()

    def examples(rows: list[Row]) -> list[Example]:
        found = []
        for row in tqdm(rows, "features", mininterval=30):
            if edit := row.edited():
                debt, old, new = edit
                with old.file, new.file:
                    features = Edit(old, new).features(debt)
                names.update(features)
                found.append(Example(row, checksums(features), np.array(list(features.values()), np.float32)))
        return found

    train = apart_from(in_part(paid + stayed, "train"), validation + test)
    return Examples(examples(train), examples(validation), examples(test), names)
