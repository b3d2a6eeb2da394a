from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Rule, Setting


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        if debt.origin != "disabled-test" or debt.ticket:
            continue
        if facts.is_new(debt):
            annotation = "@Ignore" if debt.text.startswith("@Ignore") else "@Disabled"
            example = f'{annotation}("{facts.example_ticket}: the reason")'
            remedy = f"name a ticket, as in {example}, or fix or delete the test"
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
