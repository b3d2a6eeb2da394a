"""What a run has to tell beside its findings: debt that came or went, and files that got clearer."""

from collections.abc import Iterator
from typing import NamedTuple

from satdgate.reports import wording
from satdgate.reports.advice import advice_lines
from satdgate.results import Debt, Result


class Outcome(NamedTuple):
    label: str  # added, open, paid, removed, deleted or clearer
    path: str
    text: str
    details: tuple[str, ...] = ()  # of an open debt: its place, then its advice


def outcomes(result: Result) -> Iterator[Outcome]:
    analysis = result.analysis
    in_findings = {violation.debt.id for violation in result.violations if violation.debt}
    for debt in analysis.debts:
        if debt.is_unaddressed:
            if debt.id not in in_findings:
                yield Outcome("removed", debt.path, _described(debt))
        elif debt.status in ("paid", "deleted"):
            strategies = wording.how_paid(debt)
            yield Outcome(debt.status, debt.path, _described(debt) + (f", by {strategies}" if strategies else ""))
        elif debt.id not in in_findings and (analysis.is_scan or debt.status == "added"):
            details = (wording.place(debt.path, debt.line), *wording.waiting_lines(debt), *advice_lines(debt))
            yield Outcome("open" if analysis.is_scan else "added", debt.path, _described(debt), details)
    for file in analysis.files:
        if gains := wording.gains(file):
            yield Outcome("clearer", file.path, f"{wording.file_name(file.path)}: {gains}")


def _described(debt: Debt) -> str:
    subject = debt.subject.name if debt.subject else wording.file_name(debt.path)
    return f'{subject}: "{wording.shortened(debt.text, 100)}"'
