"""Named, weighted features as arrays: padded rows for a network, and a sparse table for boosted trees."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from satdgate.debt.advice.encodings import AMOUNT, STEP
from satdgate.inference.vocabulary import CHECKSUM, Vocabulary, checksums

Floats = NDArray[np.float32]


def vocabulary(rows: Sequence[NDArray[np.uint32]], projects: Sequence[str], least_projects: int) -> Vocabulary:
    """Only the checksums seen in several projects: the others could not help in a new one."""
    by_project = defaultdict(list)
    for row, project in zip(rows, projects, strict=True):
        by_project[project].append(row)
    seen = np.concatenate([np.unique(np.concatenate(some)) for some in by_project.values()])
    known, counts = np.unique(seen, return_counts=True)
    return Vocabulary(known[counts >= least_projects].astype(CHECKSUM))


def padded(rows: Sequence[NDArray[np.generic]]) -> NDArray[np.generic]:
    table = np.zeros((len(rows), max(map(len, rows))), rows[0].dtype)
    for index, row in enumerate(rows):
        table[index, : len(row)] = row
    return table


def sparse_table(ids: Sequence[NDArray[np.int32]], weights: Sequence[Floats], width: int) -> sparse.csr_matrix:
    starts = np.cumsum([0, *map(len, ids)])
    table = sparse.csr_matrix((np.concatenate(weights), np.concatenate(ids), starts), (len(ids), width))
    table.sum_duplicates()
    return table


def for_trees(table: sparse.csr_matrix, known: Vocabulary, names: Iterable[str], least_uses: int) -> sparse.csr_matrix:
    """Numbers as they are, and the other common features as present or absent."""
    numbers, steps = np.zeros((2, len(known)), bool)
    names = list(names)
    numbers[known.ids(checksums(name for name in names if name.startswith(AMOUNT)))] = True
    steps[known.ids(checksums(name for name in names if name.startswith(STEP)))] = True
    numbers[0], steps[0] = False, True
    common = ~numbers & ~steps & (table.getnnz(axis=0) >= least_uses)
    return sparse.hstack([table[:, numbers], table[:, common] > 0], format="csr", dtype=np.float32)
