"""Follows each debt back in time, through moves and edits, to the commit that added it.

Going backwards takes one scan, of the newest commit, and lets the log stream in git's own order.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from satdgate.history.records import CommitRecord
from satdgate.results import REMOVED, Debt, Status


class Sighting(NamedTuple):
    """A debt in a file that a commit changed."""

    id: str
    status: Status
    previous_id: str | None
    is_unaddressed: bool = False


class _Fate(NamedTuple):
    open_as: str | None = None  # its id in the newest commit
    paid_on: date | None = None


class Ledger:
    def __init__(self, open_debts: Iterable[Debt]) -> None:
        self._fates = {debt.id: _Fate(open_as=debt.id) for debt in open_debts}
        self.origins: dict[str, CommitRecord] = {}
        self.days_to_repay: list[int] = []

    @property
    def open(self) -> int:
        return len(self._fates)

    def undo(self, commit: CommitRecord, sightings: Sequence[Sighting]) -> None:
        """Steps from just after a commit to just before it."""
        earlier = {}  # kept apart at first, as twins can swap ids
        for debt_id, status, previous_id, is_unaddressed in sightings:
            if status in REMOVED:
                earlier[debt_id] = _Fate(paid_on=commit.day if status == "paid" and not is_unaddressed else None)
                continue
            fate = self._fates.pop(debt_id, _Fate())
            if previous_id:
                earlier[previous_id] = fate
            elif fate.open_as:
                self.origins[fate.open_as] = commit
            elif fate.paid_on:
                self.days_to_repay.append(max(0, (fate.paid_on - commit.day).days))
        self._fates.update(earlier)
