from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Option, Rule, Setting, tag_among
from satdgate.results import Debt


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    required = ("ticket", "owner") if setting["require-owner"] else ("ticket",)
    for debt in facts.debts:
        missing = [field for field in required if not getattr(debt, field)]
        if not missing or not tag_among(debt, setting["tags"]):
            continue
        if facts.gains_tag(debt, setting["tags"]):
            message = f"{facts.describe(debt)} has no {' and no '.join(missing)}"
            yield Finding(message, _how_to_track(debt, missing, facts), debt)
        elif lost := [f"{field} {value}" for field in missing if (value := getattr(debt.previous, field, None))]:
            message = f"{debt.tag} no longer names its {' and '.join(lost)}"
            yield Finding(message, "put it back, name another, or fix the debt now", debt)


def _how_to_track(debt: Debt, missing: list[str], facts: Facts) -> str:
    if "ticket" not in missing:
        return f"name an owner, as in {debt.tag}(alice, {debt.ticket})"
    ticket = f"a ticket that matches {facts.ticket_pattern}" if facts.ticket_pattern else "a ticket"
    if "owner" in missing:
        return f"name an owner and {ticket}, as in {debt.tag}(alice, {facts.example_ticket}), or fix it now"
    return f"name {ticket}, as in {debt.tag}({facts.example_ticket}), or fix it now"


RULE = Rule(
    id="untracked-debt",
    level="error",
    summary="New tagged debt names a ticket.",
    explanation=(
        "Fires when a tagged debt is added with no ticket, when an edit tags a comment without naming one, and when "
        "an edit takes the ticket away. Old debt that never had a ticket can be moved and reworded freely."
    ),
    check=check,
    options=(
        Option("tags", "tags", None, "The tags that need a ticket; all of them unless given."),
        Option("require-owner", "flag", False, "Require an owner as well, as in TODO(alice, ABC-123)."),
    ),
)
