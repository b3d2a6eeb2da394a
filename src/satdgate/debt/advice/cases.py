"""Gathers, for each debt of a file that can be advised, everything that advice is made from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from satdgate.debt.advice.clues import Group, MethodFacts, debt_groups, method_facts
from satdgate.debt.advice.site import Outline, Site
from satdgate.debt.remarks import is_ide_stub
from satdgate.java.members import Member, subject_at
from satdgate.java.source import JavaFile
from satdgate.results import Debt


class Case(NamedTuple):
    debt: Debt
    site: Site
    groups: list[Group]


def cases(file: JavaFile, debts: Sequence[Debt]) -> Iterator[tuple[int, Case]]:
    """In source order, each with the index of its debt."""
    known: dict[Member, tuple[Outline, MethodFacts]] = {}
    site = None
    for index, debt in sorted(enumerate(debts), key=lambda pair: pair[1].offset):
        method = subject_at(file, debt.offset)
        if method is None or method.kind != "method" or debt.origin == "disabled-test" or is_ide_stub(debt.text):
            continue
        if method not in known:
            known[method] = Outline(method), method_facts(method)
        outline, facts = known[method]
        if site is None or site.comment.start != debt.offset:
            site = outline.site(debt.offset)
        yield index, Case(debt, site, debt_groups(debt.text, debt.tag, site, facts))
