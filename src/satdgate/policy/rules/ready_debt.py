from collections.abc import Iterator

from satdgate.debt.awaited_tickets import own_ticket
from satdgate.policy.rule import Facts, Finding, Rule, Setting
from satdgate.results import REMOVED, Debt, Waits


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        waits = debt.waits
        if waits is None or debt.status in REMOVED:
            continue
        is_for_closed_ticket = waits.value == own_ticket(debt) and facts.gains_ticket(debt)  # that rule reports it
        if waits.kind == "ticket" and facts.tickets.get(waits.value) == "closing":
            message = f"the commit message closes {waits.value}, which this {facts.describe(debt)} still names"
            yield Finding(message, "pay the debt in this change, or give it another ticket", debt, at_most="notice")
        elif waits.met and not is_for_closed_ticket:
            yield Finding(_message(facts.describe(debt), waits), _help(debt, waits), debt)


def _message(name: str, waits: Waits) -> str:
    if waits.kind == "ticket":
        return f"{name} is ready: {waits.because}"
    if waits.kind == "version":
        return f"{name} was due {'after' if waits.is_exclusive else 'in'} {waits.value}, and {waits.because}"
    awaited = f"{'the end of ' if waits.is_exclusive else ''}{waits.dependency or 'Java'} {waits.value}"
    return f"{name} waited for {awaited}, and {waits.because}"


def _help(debt: Debt, waits: Waits) -> str:
    action = {"promise": "keep the promise now", "disabled-test": "enable the test"}.get(debt.origin, "do it now")
    return f"{action}, or name {'an open ticket' if waits.kind == 'ticket' else 'a later version'}"


RULE = Rule(
    id="ready-debt",
    level="warning",
    summary="No open debt waits for something that has happened.",
    explanation=(
        "Fires when the version, Java level, dependency or ticket that a debt waits for has come, as in 'remove in "
        "3.0' or 'once we drop Java 8'. It looks at the files that the change touches and, when the change raises "
        "such a number in the build, at the whole tree. With no tracker, a commit message that closes a ticket which "
        "an open debt names gives a notice. It fails the gate only under a policy that states its level."
    ),
    check=check,
    needs=("builds", "tickets", "message"),
    blocks_only_if_named=True,
)
