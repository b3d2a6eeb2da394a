"""Narrows a plan to the debts that the user asked about."""

from collections.abc import Iterable
from typing import NamedTuple

from satdgate.plan.records import Plan
from satdgate.results import Debt


class Filters(NamedTuple):
    """A debt must pass every filter that is given, and passes one by matching any of its values."""

    groups: tuple[str, ...] = ()
    asks: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    owners: tuple[str, ...] = ()
    older_than: int | None = None  # days
    newer_than: int | None = None

    def apply(self, plan: Plan) -> None:
        plan.analysis.debts = [debt for debt in plan.analysis.debts if self._keeps(debt, plan)]
        if self.owners and plan.open_count and not any(plan.code_owners.values()):
            plan.notes.append("no CODEOWNERS file names an owner for any of this debt")

    def _keeps(self, debt: Debt, plan: Plan) -> bool:
        return (
            (not self.groups or debt.group in self.groups)
            and (not self.asks or debt.ask in self.asks)
            and (not self.authors or self._is_by_an_author(debt))
            and (not self.owners or self._is_owned(plan.owners(debt)))
            and self._is_of_the_age(debt, plan)
        )

    def _is_by_an_author(self, debt: Debt) -> bool:
        author = debt.introduced.author.casefold() if debt.introduced else None
        return author is not None and any(wanted.casefold() in author for wanted in self.authors)

    def _is_owned(self, owners: Iterable[str]) -> bool:
        """`@shop/billing` is also found as `shop/billing` and as `billing`."""
        names = {name for owner in map(_plain, owners) for name in (owner, owner.rpartition("/")[2])}
        return not names.isdisjoint(map(_plain, self.owners))

    def _is_of_the_age(self, debt: Debt, plan: Plan) -> bool:
        if self.older_than is None and self.newer_than is None:
            return True
        if not debt.introduced:
            return False
        days = (plan.today - debt.introduced.date).days
        is_old_enough = self.older_than is None or days >= self.older_than
        is_new_enough = self.newer_than is None or days < self.newer_than
        return is_old_enough and is_new_enough


def _plain(owner: str) -> str:
    return owner.casefold().lstrip("@")
