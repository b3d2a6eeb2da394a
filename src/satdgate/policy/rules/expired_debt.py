from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Rule, Setting
from satdgate.results import REMOVED


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        if debt.due is None or debt.due >= facts.today or debt.status in REMOVED:
            continue
        date_is_new = facts.is_new(debt) or (debt.previous is not None and debt.previous.due != debt.due)
        message = f"{facts.describe(debt)} was due on {debt.due}"
        remedy = "fix it now, or agree on a new date"
        yield Finding(message, remedy, debt, at_most="error" if date_is_new else "warning")


RULE = Rule(
    id="expired-debt",
    level="error",
    summary="No debt is past its due date.",
    explanation=(
        "Fires from the day after a date that follows 'due', 'by', 'before' or 'until', as in TODO(ABC-123, due "
        "2027-03-01). A date that the change did not write gives at most a warning, so the calendar alone blocks "
        "nobody; a scan reports every expired debt at the rule's level."
    ),
    check=check,
)
