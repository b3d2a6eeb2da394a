"""Draws and splits the mined debts, so that nothing tested on is trained on."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence

from satdgate.debt.tagged_notes import is_ide_stub
from training.advice.projects import part_of
from training.advice.rows import Row

STOCK_PHRASE_WORDS = 3  # "TODO implement this" turns up everywhere, and identifies no debt


def in_part(rows: Sequence[Row], part: str) -> list[Row]:
    projects = {project for project in {row.project for row in rows} if part_of(project) == part}
    return [row for row in rows if row.project in projects]


def shuffled(rows: Iterable[Row]) -> list[Row]:
    """In an order that depends on no other row."""
    return sorted(rows, key=lambda row: hashlib.sha256(row.pointer.encode()).digest())


def draw(rows: Iterable[Row], size: int) -> list[Row]:
    """A random sample of distinct debts: a wording counts once in a project."""
    by_wording = {(row.project, row.words): row for row in shuffled(rows)[::-1]}
    return shuffled({row.pointer: row for row in by_wording.values()}.values())[:size]


def distinct(rows: Iterable[Row]) -> Iterator[Row]:
    """Drops IDE stubs, and a comment's repeats in one commit or on the same code: ports, reverts, copied files."""
    seen: set[tuple[str, str]] = set()
    for row in rows:
        code = "".join(row.before.partition("\n")[2].split())
        keys = {(row.words, row.commit), (row.words, code)}
        if seen.isdisjoint(keys) and not is_ide_stub(row.text):
            yield row
        seen |= keys


def apart_from(pool: Iterable[Row], tested: Sequence[Row], spared_words: int = STOCK_PHRASE_WORDS) -> list[Row]:
    """Those of `pool` that share neither a commit nor a comment (longer than `spared_words`) with `tested`."""
    commits = {row.commit for row in tested}
    comments = {words for row in tested if len((words := row.words).split()) > spared_words}
    return [row for row in pool if row.commit not in commits and row.words not in comments]
