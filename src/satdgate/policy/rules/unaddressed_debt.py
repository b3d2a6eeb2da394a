from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Rule, Setting


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        if debt.is_unaddressed:
            subject = debt.subject.name if debt.subject else "the code"
            message = f"{facts.describe(debt)} removed, but the edit to {subject} does not appear to deal with it"
            yield Finding(message, "keep the comment unless the debt is really gone", debt)


RULE = Rule(
    id="unaddressed-debt",
    level="notice",
    summary="A debt comment goes only with an edit that deals with it.",
    explanation=(
        "Fires when a debt comment is removed and its code is edited, but the edit looks unrelated to what the comment "
        "admitted. The debt still counts as paid in the budget. This is a model's opinion."
    ),
    check=check,
    model="advice",
)
