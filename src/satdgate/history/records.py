"""What a replay keeps: a few numbers for each commit, and no source."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from satdgate.results import Analysis, Debt, Provenance, Violation


class Flow(NamedTuple):
    added: int = 0
    paid: int = 0
    unaddressed: int = 0  # paid by its status, but the change does not appear to deal with it
    silenced: int = 0
    deleted: int = 0


class Verdicts(NamedTuple):
    """Numbers of files."""

    improved: int = 0
    neutral: int = 0
    worsened: int = 0


class CommitRecord(NamedTuple):
    id: str
    day: date
    title: str
    flow: Flow
    verdicts: Verdicts
    fired: tuple[tuple[str, str], ...]  # each level and rule that fired, once
    blockers: tuple[Violation, ...]  # the findings that would have failed the gate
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
    provenance: Provenance | None = None

    @property
    def blocked(self) -> list[CommitRecord]:
        """Newest first."""
        return [commit for commit in reversed(self.commits) if commit.blockers]

    def oldest_first(self) -> list[Debt]:
        """A debt with no age is older than all that a shallow clone holds."""
        return sorted(self.head.debts, key=lambda debt: debt.introduced.date if debt.introduced else date.min)
