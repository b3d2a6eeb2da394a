"""Turns removals into examples, and splits them so that nothing tested on is trained on."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satdgate.debt.advice.cases import cases
from satdgate.debt.advice.clues import Group
from satdgate.results import STRATEGIES
from training.advice.removals import Removal

# The projects of SARDELE's labels are always tested on, so the shipped network has never seen them.
LABELLED_PROJECTS = ("camel", "gerrit", "hadoop", "logging-log4j1", "tomcat")
STOCK_PHRASE_WORDS = 3  # "TODO implement this" turns up everywhere, and identifies no debt


class Example(NamedTuple):
    removal: Removal
    groups: list[Group]


class Split(NamedTuple):
    train: list[Example]
    validation: list[Example]
    test: list[Example]


def examples(removals: Iterable[Removal]) -> Iterator[Example]:
    """Through the product's own feature code, which also drops IDE stubs."""
    for removal in removals:
        file, debt = removal.reopened()
        for _, case in cases(file, [debt]):
            yield Example(removal, case.groups)


def distinct(removals: Iterable[Removal]) -> Iterator[Removal]:
    """Drops a comment's repeats in the same commit, and on the same code anywhere: ports, reverts, copied files."""
    seen: set[tuple[str, str]] = set()
    for removal in removals:
        code = "".join(removal.before.partition("\n")[2].split())
        keys = {(removal.words, removal.commit), (removal.words, code)}
        if seen.isdisjoint(keys):
            yield removal
        seen |= keys


def split(mined: Sequence[Example]) -> Split:
    parts: dict[str, list[Example]] = {name: [] for name in Split._fields}
    for example in mined:
        parts[_part_of(example.removal.project)].append(example)
    validation = apart_from(parts["validation"], parts["test"], STOCK_PHRASE_WORDS)
    return Split(apart_from(parts["train"], validation + parts["test"], STOCK_PHRASE_WORDS), validation, parts["test"])


def _part_of(project: str) -> str:
    lot = hashlib.sha256(project.encode()).digest()[0] % 8
    return "test" if lot == 0 or project in LABELLED_PROJECTS else "validation" if lot == 1 else "train"


def apart_from(pool: Iterable[Example], tested: Sequence[Example], spared_words: int = -1) -> list[Example]:
    """Those of `pool` that share neither a commit nor a comment (longer than `spared_words`) with `tested`."""
    commits = {example.removal.commit for example in tested}
    comments = {words for example in tested if len((words := example.removal.words).split()) > spared_words}
    return [each for each in pool if each.removal.commit not in commits and each.removal.words not in comments]


def labels(rows: Sequence[Example]) -> NDArray[np.float32]:
    return np.array([[name in row.removal.strategies for name in STRATEGIES] for row in rows], np.float32)
