"""The measured changes as matrices, forwards and backwards."""

import hashlib
import pickle
import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer

import satdgate.java
import satdgate.readability
from satdgate.java.generated import is_generated
from satdgate.java.source import JavaFile
from satdgate.readability.comparison import Comparison
from satdgate.readability.features import measure_change
from satdgate.readability.measures import VIEWS, Feature, views
from training.corpus import Source, cache_folder, whole_or_absent
from training.provenance import SEED
from training.readability.mining import pairs_of, repositories

_MIN_REPOSITORIES = 25  # a measure that fewer have, such as one project's own name for something, cannot carry over


class Row(NamedTuple):
    repository: str
    position: int  # in pairs_of(repository)
    project: str
    commit: str
    intent: str
    files_in_commit: int
    digest: str  # of the file's name and changed lines: a merge, a fork or a cherry-pick repeats it


@dataclass
class Dataset:
    rows: list[Row]
    measures: sparse.csc_matrix
    columns: dict[tuple[str, str], int]  # (old, new or both; the measure's name)

    def field(self, name: str) -> np.ndarray:
        return np.array([getattr(row, name) for row in self.rows])

    def where(self, is_kept: np.ndarray) -> "Dataset":
        return Dataset(list(compress(self.rows, is_kept)), self.measures[np.flatnonzero(is_kept)], self.columns)

    def folds(self, count: int, salt: str) -> np.ndarray:
        """Deals whole projects out to folds, in a fixed order that each salt shuffles differently."""
        projects = sorted({row.project for row in self.rows})
        random.Random(f"{SEED} {salt}").shuffle(projects)
        return np.array([projects.index(row.project) % count for row in self.rows])

    def matrix(self, features: Sequence[Feature], backwards: bool = False) -> np.ndarray:
        result = np.empty((len(self.rows), len(features)), np.float32, order="F")
        sides = ("new", "old") if backwards else ("old", "new")
        for position, (measure, view) in enumerate(features):
            if view == "both":
                result[:, position] = self._column("both", measure)
            else:
                result[:, position] = views(*(self._column(side, measure) for side in sides))[VIEWS.index(view)]
        return result

    def _column(self, side: str, measure: str) -> np.ndarray:
        values = np.zeros(len(self.rows))
        if (column := self.columns.get((side, measure))) is not None:
            span = slice(*self.measures.indptr[column : column + 2])
            values[self.measures.indices[span]] = self.measures.data[span]
        return values


def load() -> Dataset:
    """Every mined change once."""
    parts = [_measured(source) for source in repositories()]
    spread: dict[tuple[str, str], int] = {}
    for _, _, keys in parts:
        for key in keys:
            spread[key] = spread.get(key, 0) + 1
    common = {name for (_, name), count in spread.items() if count >= _MIN_REPOSITORIES}
    columns = {key: column for column, key in enumerate(sorted(key for key in spread if key[1] in common))}
    blocks = []
    for _, block, keys in parts:
        own, shared = zip(*((at, columns[key]) for at, key in enumerate(keys) if key in columns), strict=True)
        blocks.append(block @ sparse.csr_matrix((np.ones(len(own)), (own, shared)), (len(keys), len(columns))))
    rows = [Row(*fields) for part in parts for fields in part[0]]
    first: dict[str, int] = {}
    for position, row in enumerate(rows):
        first.setdefault(row.digest, position)
    kept = list(first.values())
    return Dataset([rows[position] for position in kept], sparse.vstack(blocks).tocsr()[kept].tocsc(), columns)


def _measured(source: Source) -> tuple[list[tuple], sparse.csr_matrix, list[tuple[str, str]]]:
    path = cache_folder("readability", f"measures-{_code_digest()}") / f"{source.name.replace('/', '+')}.pickle"
    if not path.exists():
        print(f"measuring {source.name}", file=sys.stderr)
        rows, values = [], []
        for index, pair in enumerate(pairs_of(source)):
            change = Comparison(JavaFile(pair.path, pair.before), JavaFile(pair.path, pair.after))
            if change.hunks and not is_generated(change.new.file):
                content = b"\0".join((Path(pair.path).name.encode(), change.old.source, change.new.source))
                digest = hashlib.sha256(content).hexdigest()[:16]
                rows.append((source.name, index, pair.project, pair.commit, pair.intent, pair.files_in_commit, digest))
                groups = vars(measure_change(change)).items()
                values.append({(side, name): value for side, group in groups for name, value in group.items() if value})
        vectorizer = DictVectorizer()
        block = vectorizer.fit_transform(values)
        with whole_or_absent(path) as partial:
            partial.write_bytes(pickle.dumps((rows, block, vectorizer.feature_names_)))
    return pickle.loads(path.read_bytes())


@cache
def _code_digest() -> str:
    """Cached measures are stale once the code that took them changes."""
    files = [file for package in (satdgate.java, satdgate.readability) for file in Path(*package.__path__).glob("*.py")]
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()[:12]
