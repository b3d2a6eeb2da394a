from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Rule, Setting


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        if debt.is_vague and facts.is_new(debt):
            message = f"{facts.describe(debt)} does not say what is wanted"
            yield Finding(message, "say what is wrong or missing, so that someone else could fix it", debt)


RULE = Rule(
    id="vague-debt",
    level="notice",
    summary="New debt says what is wanted.",
    explanation=(
        "Fires when an added debt is a bare tag, a fragment or an IDE's stub. A debt that names a ticket is spared, "
        "and so is one that is not in English. This is a model's opinion."
    ),
    check=check,
    model="advice",
)
