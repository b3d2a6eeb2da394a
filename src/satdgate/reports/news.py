"""What a run has to tell beside its findings: debt that came or went, and files that got clearer."""

from collections.abc import Iterator
from typing import NamedTuple

from satdgate.reports import wording
from satdgate.results import Debt, Result

_WORTH_SAYING = 0.6  # weaker praise would break the silence on one ordinary change in five


class News(NamedTuple):
    label: str  # added, open, paid, deleted or clearer
    path: str
    text: str
    details: tuple[str, ...] = ()  # of an open debt: its place, then its advice


def news(result: Result) -> Iterator[News]:
    analysis = result.analysis
    shown = {violation.debt.id for violation in result.violations if violation.debt}
    for debt in analysis.debts:
        if debt.status in ("paid", "deleted"):
            yield News(debt.status, debt.path, _described(debt))
        elif debt.id not in shown and (analysis.is_scan or debt.status == "added"):
            details = (wording.place(debt.path, debt.line), *wording.advice_lines(debt))
            yield News("open" if analysis.is_scan else "added", debt.path, _described(debt), details)
    for file in analysis.files:
        if file.readability and file.readability.verdict == "improved" and file.readability.improved >= _WORTH_SAYING:
            reasons = wording.reasons(file.readability)
            yield News("clearer", file.path, wording.file_name(file.path) + (f": {reasons}" if reasons else ""))


def _described(debt: Debt) -> str:
    subject = debt.subject.name if debt.subject else wording.file_name(debt.path)
    applied = f", by {', '.join(debt.applied)}" if debt.applied else ""
    return f'{subject}: "{wording.shortened(debt.text, 100)}"{applied}'
