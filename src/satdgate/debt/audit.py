"""Whether a removed debt was paid, silenced or deleted."""

from typing import NamedTuple

from satdgate.debt.strategies import applied_strategies
from satdgate.java.members import Member
from satdgate.results import Status


class Outcome(NamedTuple):
    status: Status
    applied: tuple[str, ...] | None = None


def audit(subject: Member, heir: Member | None) -> Outcome:
    """`heir` is what became of the debt's subject."""
    if heir is None:
        return Outcome("deleted")
    if subject.bare == heir.bare:
        return Outcome("silenced")
    return Outcome("paid", applied_strategies(subject, heir) if subject.kind == "method" else ("other",))
