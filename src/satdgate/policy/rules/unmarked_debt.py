from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Option, Rule, Setting


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        if debt.origin == "detector" and facts.is_new(debt) and debt.confidence >= setting["min-confidence"]:
            message = f"comment reads as debt ({debt.confidence:.0%}) but has no tag"
            remedy = f"give it a tag and a ticket; if it is no debt, add 'satdgate: ignore[{RULE.id}]' to it"
            yield Finding(message, remedy, debt)


RULE = Rule(
    id="unmarked-debt",
    level="warning",
    summary="New comments that admit debt carry a tag.",
    explanation=(
        "Fires when the detector reads an added comment as debt, such as 'ugly workaround', and the comment has no "
        "tag. This is a model's opinion."
    ),
    check=check,
    options=(Option("min-confidence", "probability", 0.0, "Drop findings that the detector is less sure of."),),
    model="detector",
)
