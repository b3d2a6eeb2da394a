"""The facts that a status is decided from. They hold no syntax tree, so they can leave a worker process."""

from collections.abc import Callable, Hashable, Iterable
from typing import Literal, NamedTuple

from satdgate.java.members import Member
from satdgate.results import Debt

# From a debt and its subject before and after: how likely the change addresses it, and if that is too low.
Scorer = Callable[[Debt, Member, Member], tuple[float, bool] | None]


class Repair(NamedTuple):
    """What a change did to the code that a debt is about."""

    code: Literal["gone", "unchanged", "changed"]
    applied: tuple[str, ...] | None = None
    addressed: float | None = None
    is_unaddressed: bool = False


GONE, UNCHANGED, CHANGED_OTHERWISE = Repair("gone"), Repair("unchanged"), Repair("changed", ("other",))


class Occurrence(NamedTuple):
    """A debt on one side of a change."""

    debt: Debt
    subject_key: Hashable  # names its subject on the new side; None if that is gone
    following_code: bytes  # a few dozen bytes, without spaces or comments
    comment_wording: bytes
    first_line: str  # of its text: the part that surely is its own, and no neighbour's
    preceding_code: bytes
    repair: Repair | None = None  # of an old debt that did not simply stay


class Match(NamedTuple):
    """One debt through a change. A side that lacks it is None."""

    was: Occurrence | None
    now: Occurrence | None
    is_inherited: bool = False  # it has no old side to show, but the change did not write it
    is_restored: bool = False  # a revert brought it back


def removed_in(matches: Iterable[Match]) -> list[Occurrence]:
    """The old debts that have no new side."""
    return [match.was for match in matches if match.was and not match.now]


def with_repairs(matches: Iterable[Match], repairs: dict[int, Repair]) -> list[Match]:
    """`repairs` holds what was learnt later about some removed debts, by the `id()` of each."""
    return [
        Match(match.was._replace(repair=repairs[id(match.was.debt)]), None)
        if match.was and id(match.was.debt) in repairs
        else match
        for match in matches
    ]


def wording(text: str) -> str:
    """A text without what re-wrapping changes."""
    return text.replace(" ", "")
