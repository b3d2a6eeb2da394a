"""Mined debts as the network sees them, with whatever labels they have."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from satdgate.debt.advice.cases import Case, cases
from satdgate.debt.advice.features import is_test_path
from satdgate.debt.advice.model import Encoded, encode
from satdgate.results import ASKS, STRATEGIES
from training.advice.dataset import apart_from, distinct, in_part, shuffled
from training.advice.labelled import labelled_removals
from training.advice.mine import changed_debts, open_debts
from training.advice.projects import PARTS
from training.advice.rows import Row
from training.advice.samples import LABELS
from training.cache import cached
from training.corpus import sources
from training.feature_tables import Floats
from training.labels import kept


class Example(NamedTuple):
    row: Row
    encoded: Encoded
    prompt: str  # what the teacher reads


class Examples(NamedTuple):
    train: list[Example]  # every distinct debt of the training projects, open or removed
    validation: list[Example]  # the paid debts in methods, and the open debts that were labelled
    test: list[Example]
    words: Counter[str]  # of the training projects
    features: set[str]


def mined_examples() -> Examples:
    return cached("advice/examples", _examples)


def asks_of(sample: str) -> dict[str, str]:
    """By pointer. The teacher's sample counts toward `train`."""
    answers = kept("asks", sample, LABELS) | (kept("teacher", sample, LABELS) if sample == "train" else {})
    return {pointer: fields[0] for pointer, fields in answers.items() if fields and fields[0] in ASKS}


def guessed_strategies() -> dict[str, list[float]]:
    answers = kept("teacher", "train", LABELS).items()
    return {pointer: [int(field) / 100 for field in fields[1:]] for pointer, fields in answers if len(fields) == 7}


def is_paid_in_method(row: Row) -> bool:
    return row.outcome == "paid" and row.kind == "method" and row.after is not None


def applied(rows: Sequence[Row]) -> Floats:
    return np.array([[name in row.strategies for name in STRATEGIES] for row in rows], np.float32)


def case_of(row: Row) -> Case:
    file, debt = row.reopened()
    with file:
        return next(cases(file, [debt]))


def _examples() -> Examples:
    mined = open_debts(sources()) + changed_debts(sources())
    rows = {}
    for part in ("test", "validation", "train"):
        pool, labelled = shuffled(in_part(mined, part)), asks_of(part)
        chosen = [*distinct(filter(is_paid_in_method, pool)), *(row for row in pool if row.pointer in labelled)]
        if part == "train":
            said = {row.words for row in chosen}
            chosen += {row.words: row for row in pool if row.words not in said}.values()
            chosen = apart_from(chosen, [*rows["test"], *rows["validation"], *labelled_removals()])
        rows[part] = list({row.pointer: row for row in chosen}.values())
    words, features = Counter[str](), set[str]()

    def examples(some: Iterable[Row], is_training: bool) -> Iterable[Example]:
        for row in tqdm(some, "features", mininterval=30):
            case = case_of(row)
            if is_training:
                words.update({token.text for token in case.tokens})
                features.update(name for group in case.groups for name in group.features)
            yield Example(row, encode(case), _prompt(case))

    parts = (list(examples(rows[part], part == "train")) for part in PARTS)
    return Examples(*parts, words, features)


def _prompt(case: Case) -> str:
    """The comment, after a word or two on where it stands."""
    place = case.place
    setting = ["test"] if is_test_path(case.debt.path) else []
    if place and (place.subject.kind != "method" or place.placement == "above"):
        setting.append(place.subject.kind)
    elif place and place.around and place.around[0].kind == "catch":
        setting.append("catch")
    return f"{' '.join(setting)}: {' '.join(case.words[:36])}"
