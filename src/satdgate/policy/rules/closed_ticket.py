from collections.abc import Iterator

from satdgate.debt.awaited_tickets import own_ticket
from satdgate.policy.rule import Facts, Finding, Rule, Setting

_PROBLEMS = {
    "closed": ("is closed", "name an open ticket, reopen this one, or fix it now"),
    "missing": ("does not exist", "correct the number, or create the ticket"),
}


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        state = facts.tickets.get(own_ticket(debt) or "")
        if state in _PROBLEMS and facts.gains_ticket(debt):
            problem, remedy = _PROBLEMS[state]
            yield Finding(f"{facts.describe(debt)} names {debt.ticket}, which {problem}", remedy, debt)


RULE = Rule(
    id="closed-ticket",
    level="error",
    summary="New debt names a ticket that exists and is open.",
    explanation=(
        "Runs only when a tracker is named, with --tracker or SATDGATE_TRACKER. Fires when a tagged debt or a disabled "
        "test is added with, or edited to name, a ticket that is closed or is missing from a project that the token "
        "can read. A ticket that could not be looked up gives a note. An old debt's closed ticket gives ready-debt."
    ),
    check=check,
    needs=("tickets",),
)
