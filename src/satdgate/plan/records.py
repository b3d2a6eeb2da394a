"""A plan: the open debt in rank order."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import get_args

from satdgate.results import Analysis, Debt, Group, Provenance

GROUPS: tuple[Group, ...] = get_args(Group)  # in rank order
MEANINGS = {
    "ready": "what it waited for has happened",
    "risky": "a defect, thread safety or error handling, in code that keeps changing",
    "quick": "likely a small fix",
    "other": "no sign that it is urgent or easy",
    "noise": "says nothing: delete these in bulk",
}


@dataclass(slots=True)
class Plan:
    analysis: Analysis  # its debts are those that pass the filters, in rank order
    today: date
    open_count: int  # before the filters
    top: int | None = None
    code_owners: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by path
    notes: list[str] = field(default_factory=list)
    provenance: Provenance | None = None

    def split(self, default_top: int | None = None) -> tuple[list[Debt], list[Debt]]:
        """The debts to list, and the rest."""
        debts = self.analysis.debts
        count = self.top or default_top or len(debts)
        return debts[:count], debts[count:]

    def owners(self, debt: Debt) -> tuple[str, ...]:
        return self.code_owners.get(debt.path, ())


def group_counts(debts: list[Debt]) -> dict[str, int]:
    counts = Counter(debt.group for debt in debts)
    return {group: counts[group] for group in GROUPS}
