"""Runs the product's own code on mined changes."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from satdgate.java.source import JavaFile
from satdgate.readability.verdict import Judge
from satdgate.results import Readability
from training.corpus import source
from training.readability.dataset import Row
from training.readability.mining import pairs_of


def versions(rows: Sequence[Row]) -> Iterator[tuple[JavaFile, JavaFile]]:
    for name, group in groupby(rows, lambda row: row.repository):
        pairs = pairs_of(source(name))
        for row in group:
            pair = pairs[row.position]
            yield JavaFile(pair.path, pair.before), JavaFile(pair.path, pair.after)


def judged(judge: Judge, rows: Sequence[Row], backwards: bool = False) -> list[Readability]:
    return [judge.judge(*(files[::-1] if backwards else files)) for files in versions(rows)]
