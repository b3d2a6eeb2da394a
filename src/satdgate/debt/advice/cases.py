"""Gathers, for each debt of a file, everything that advice is made from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from satdgate.debt.advice.clues import Group, SubjectClues, debt_groups, subject_clues
from satdgate.debt.advice.site import Outline, Site
from satdgate.debt.advice.words import Token, comment_words, tokens
from satdgate.java.members import subject_at
from satdgate.java.source import JavaFile
from satdgate.results import Debt


class Case(NamedTuple):
    debt: Debt
    site: Site | None  # None in a file without types, such as package-info.java
    words: list[str]
    tokens: list[Token]
    groups: list[Group]


def cases(file: JavaFile, debts: Sequence[Debt]) -> Iterator[Case]:
    """In source order. Each debt's offset is that of a comment."""
    known: dict[int, tuple[Outline, SubjectClues]] = {}
    site = None
    for debt in sorted(debts, key=lambda debt: debt.offset):
        words = comment_words(debt.text, debt.tag)
        subject = subject_at(file, debt.offset)
        if subject is None:
            yield Case(debt, None, words, tokens(words, {}), [])
            continue
        if subject.start not in known:
            known[subject.start] = Outline(subject), subject_clues(subject)
        outline, shared = known[subject.start]
        if site is None or site.comment.start != debt.offset:
            site = outline.site(debt.offset)
        yield Case(debt, site, words, tokens(words, shared.names), debt_groups(words, debt.tag, site, shared))
