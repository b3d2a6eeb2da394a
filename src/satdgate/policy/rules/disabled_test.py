from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Rule, Setting


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    example = "<ticket>" if facts.ticket_pattern else f"{facts.whole.ticket_prefix or 'ABC-'}<number>"
    for debt in facts.debts:
        if debt.origin != "disabled-test" or debt.ticket:
            continue
        if facts.is_new(debt):
            annotation = "@Ignore" if debt.text.startswith("@Ignore") else "@Disabled"
            remedy = f'name a ticket, as in {annotation}("{example}: the reason"), or fix or delete the test'
            yield Finding(f"{facts.describe(debt)} has no ticket", remedy, debt)
        elif debt.previous and debt.previous.ticket:
            message = f"disabled test no longer names its ticket {debt.previous.ticket}"
            yield Finding(message, "put it back, name another, or enable the test", debt)


RULE = Rule(
    id="disabled-test",
    level="warning",
    summary="A newly disabled test names a ticket.",
    explanation=(
        "Fires when @Disabled or @Ignore is added to a test with no ticket in its reason or in a comment beside it, "
        "and when an edit takes the ticket away. It fails the gate only under a policy that states its level."
    ),
    check=check,
    blocks_only_if_named=True,
)
