"""What commits beside the change say of its debts: a merge's other parents, a reverted commit, the last commit."""

from collections import Counter

from satdgate.debt.tracking.records import UNCHANGED, Match, Occurrence, removed_in, with_repairs, wording
from satdgate.debt.tracking.status import status_of


def without_inherited(matches: list[Match], against_other_parent: list[Match]) -> list[Match]:
    """A merge answers only for what differs from every one of its parents."""
    removed_there = {was.debt.text for was in removed_in(against_other_parent)}
    open_there = {_position(match.now): match for match in against_other_parent if match.now}
    kept = []
    for match in matches:
        if match.now is None:
            if match.was and match.was.debt.text in removed_there:
                kept.append(match)
        elif (there := open_there.get(_position(match.now))) and there.now:
            match.now.debt.subject_changed &= there.now.debt.subject_changed
            is_older_there = status_of(match) == "added" or status_of(there) == "existing"
            kept.append(there._replace(now=match.now) if is_older_there else match)
        else:
            kept.append(match)
    return kept


def with_restored(matches: list[Match], of_reverted_commits: list[Match]) -> list[Match]:
    """Marks the added debts that a reverted commit had removed."""
    removed = Counter(_identity(was) for was in removed_in(of_reverted_commits))
    marked = []
    for match in matches:
        if match.now and status_of(match) == "added" and removed[_identity(match.now)]:
            removed[_identity(match.now)] -= 1
            match = match._replace(is_restored=True)
        marked.append(match)
    return marked


def unrepaired_paths(matches: list[Match]) -> set[str]:
    return {was.debt.path for was in removed_in(matches) if was.repair == UNCHANGED}


def with_earlier_repairs(matches: list[Match], with_last_commit: list[Match]) -> list[Match]:
    """The last commit may have done the work, as when its TODO is deleted by `git commit --amend`."""
    earlier = {
        (_identity(was), was.debt.subject): was.repair
        for was in removed_in(with_last_commit)
        if was.repair and was.repair.code == "changed"
    }
    repairs = {
        id(was.debt): earlier.get((_identity(was), was.debt.subject), UNCHANGED)
        for was in removed_in(matches)
        if was.repair == UNCHANGED
    }
    return with_repairs(matches, repairs)


def _position(occurrence: Occurrence) -> tuple[str, int, str]:
    return occurrence.debt.path, occurrence.debt.line, occurrence.debt.text


def _identity(occurrence: Occurrence) -> tuple[str, str]:
    return occurrence.debt.path, wording(occurrence.debt.text)
