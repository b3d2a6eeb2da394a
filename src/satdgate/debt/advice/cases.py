"""Gathers, for each debt of a file, everything that advice is made from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from satdgate.debt.advice.features import Group, SubjectFeatures, debt_groups, subject_features
from satdgate.debt.advice.surroundings import Locator, Surroundings
from satdgate.debt.advice.words import Token, comment_words, tokens
from satdgate.java.members import subject_at
from satdgate.java.source import JavaFile
from satdgate.results import Debt


class Case(NamedTuple):
    debt: Debt
    place: Surroundings | None  # None in a file without types, such as package-info.java
    words: list[str]
    tokens: list[Token]
    groups: list[Group]


def cases(file: JavaFile, debts: Sequence[Debt]) -> Iterator[Case]:
    """In source order. Each debt's offset is that of a comment."""
    known: dict[int, tuple[Locator, SubjectFeatures]] = {}
    place = None
    for debt in sorted(debts, key=lambda debt: debt.offset):
        words = comment_words(debt.text, debt.tag)
        subject = subject_at(file, debt.offset)
        if subject is None:
            yield Case(debt, None, words, tokens(words, {}), [])
            continue
        if subject.start not in known:
            known[subject.start] = Locator(subject), subject_features(subject)
        locator, shared = known[subject.start]
        if place is None or place.comment.start != debt.offset:
            place = locator.surroundings(debt.offset)
        yield Case(debt, place, words, tokens(words, shared.names), debt_groups(words, debt.tag, place, shared))
