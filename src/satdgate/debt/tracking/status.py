"""The one place where a debt's status is decided."""

from collections.abc import Iterable

from satdgate.debt.tracking.records import Match, Occurrence, wording
from satdgate.results import Debt, Previous, Status

_REMOVED_WITH: dict[str, Status] = {"gone": "deleted", "unchanged": "silenced", "changed": "paid"}


def status_of(match: Match) -> Status:
    was, now = match.was, match.now
    if now is None:
        assert was and was.repair
        return _REMOVED_WITH[was.repair.code]
    if was is None:
        return "existing" if match.is_inherited else "added"
    if _is_edited(was, now):
        return "edited"
    return "existing" if was.subject_key == now.subject_key and was.debt.path == now.debt.path else "moved"


def decide(matches: Iterable[Match]) -> list[Debt]:
    """Each debt with its status: as it stands now or, if it was removed, as it stood."""
    debts = []
    for match in matches:
        was, now = match.was, match.now
        latest = now or was
        assert latest
        debt = latest.debt
        debt.status, debt.is_restored = status_of(match), match.is_restored
        if was and now:
            debt.previous_id = was.debt.id
            debt.previous = None if debt.status == "existing" else _previous(was.debt)
        elif was and was.repair:
            debt.applied, debt.addressed = was.repair.applied, was.repair.addressed
            debt.is_unaddressed = was.repair.is_unaddressed
        debts.append(debt)
    return debts


def _is_edited(was: Occurrence, now: Occurrence) -> bool:
    if was.comment_wording == now.comment_wording and was.debt.tag == now.debt.tag and was.repair is None:
        return False  # only re-wrapped
    # A ticket may come or go further down the comment than the debt's own text reaches.
    return wording(was.debt.text) != wording(now.debt.text) or _own_ticket(was.debt) != _own_ticket(now.debt)


def _own_ticket(debt: Debt) -> str | None:
    return None if debt.is_ticket_borrowed else debt.ticket


def _previous(debt: Debt) -> Previous:
    ticket = _own_ticket(debt)
    return Previous(debt.path, debt.line, debt.text, debt.tag, ticket, debt.due, debt.owner, debt.other_tags)
