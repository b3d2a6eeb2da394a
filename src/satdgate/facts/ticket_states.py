"""Tells debts what has become of the tickets that they name: by a tracker, or by commit messages."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from satdgate.changes.git import Repository
from satdgate.changes.provenance import provenance
from satdgate.debt.awaited_tickets import awaited_ticket, own_ticket
from satdgate.facts.notes import listed
from satdgate.facts.tickets import Answer
from satdgate.results import Debt, Waits

if TYPE_CHECKING:
    from satdgate.facts.trackers.address import Tracker

_MET = {"closed": True, "open": False}


def ask_tracker(debts: Sequence[Debt], tracker: "Tracker") -> tuple[dict[str, Answer], list[str]]:
    """Sets `waits`. Returns the answers, and notes on the tickets that have none."""
    newest_first = sorted(debts, key=lambda debt: debt.status != "added")
    tickets = [ticket for debt in newest_first for ticket in (own_ticket(debt), awaited_ticket(debt)) if ticket]
    if not tickets:
        return {}, []
    from satdgate.facts.trackers.lookup import look_up

    answers = look_up(tracker, tickets)
    for debt in debts:
        if ticket := awaited_ticket(debt):
            state, cause = answers[ticket]
            because = f"{ticket} is {state} in {tracker.name}" + (f": {cause}" if cause else "")
            debt.waits = Waits("ticket", ticket, _MET.get(state), because)
    by_cause = defaultdict(list)
    for ticket, answer in answers.items():
        if answer.state == "unknown":
            by_cause[answer.cause].append(ticket)
    notes = [f"{tracker.name} left {listed(names)} unknown: {cause}" for cause, names in by_cause.items()]
    of_new_debts = {own_ticket(debt) for debt in debts if debt.status == "added"}  # closed-ticket speaks of these
    if missing := [name for name, answer in answers.items() if answer.state == "missing" and name not in of_new_debts]:
        notes.append(f"{tracker.name} has no {listed(missing)}")
    return answers, notes


def ask_history(debts: Sequence[Debt], repo: Repository) -> None:
    """Names the commit that says it closed a debt's ticket. A ticket can be reopened, so `met` stays unknown."""
    from satdgate.facts.closing_commits import closing_commits, identity

    waiting = [(debt, ticket) for debt in debts if (ticket := awaited_ticket(debt))]
    if not waiting:
        return
    project = provenance(repo, None).repository
    closers = closing_commits(repo, project)
    for debt, ticket in waiting:
        if commit := closers.get(identity(ticket, project)):
            debt.waits = Waits("ticket", ticket, None, f"commit {commit} says that it closes {ticket}")
