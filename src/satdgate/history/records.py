"""What a replay keeps: a few numbers for each commit, and no source."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from satdgate.results import Analysis, Debt, Violation


class Flow(NamedTuple):
    added: int = 0
    paid: int = 0
    silenced: int = 0
    deleted: int = 0


class CommitRecord(NamedTuple):
    id: str
    day: date
    title: str
    flow: Flow
    verdicts: tuple[int, int, int]  # files improved, neutral and worsened
    fired: tuple[tuple[str, str], ...]  # each level and rule that fired, once
    blockers: tuple[Violation, ...]  # the first few findings that would have failed the gate
    blocker_count: int
    open: int = 0  # debts open after it

    @property
    def short_id(self) -> str:
        return self.id[:10]


@dataclass(slots=True)
class History:
    head: Analysis  # a scan of the newest commit
    commits: list[CommitRecord] = field(default_factory=list)  # oldest first
    open_at_start: int = 0
    origins: dict[str, CommitRecord] = field(default_factory=dict)  # an open debt's id -> the commit that added it
    days_to_repay: list[int] = field(default_factory=list)  # of debts both added and paid within the replay
    skipped: Counter[str] = field(default_factory=Counter)  # cause -> file changes not analysed, or not wholly
    notes: list[str] = field(default_factory=list)

    @property
    def blocked(self) -> list[CommitRecord]:
        """Newest first."""
        return [commit for commit in reversed(self.commits) if commit.blockers]

    def oldest_first(self) -> list[Debt]:
        def age(debt: Debt) -> date:
            return self.origins[debt.id].day if debt.id in self.origins else date.min

        return sorted(self.head.debts, key=age)

    def since(self, debt: Debt) -> str:
        if origin := self.origins.get(debt.id):
            return origin.day.isoformat()
        return f"before {self.commits[0].day}"
