from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Option, Rule, Setting
from satdgate.results import STRATEGIES

FIX_NAMES = {
    "method-call": "a changed call",
    "conditional": "a changed condition",
    "try-catch": "changed exception handling",
    "signature": "a changed signature",
    "return": "a changed return",
    "other": "a larger change",
}


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        if debt.advice is None or not debt.advice.probabilities or not facts.is_new(debt):
            continue
        chance, strategy = max((debt.advice.probabilities[name], name) for name in setting["strategies"])
        if chance >= setting["min-confidence"]:
            message = f"{facts.describe(debt)} looks costly: paying it may take {FIX_NAMES[strategy]} ({chance:.0%})"
            yield Finding(message, "fix it now, before other code depends on it", debt)


RULE = Rule(
    id="costly-debt",
    level="off",
    summary="New debt does not look costly to pay off.",
    explanation=(
        "Fires when the removal advice for an added debt reaches min-confidence for one of the listed strategies. "
        "Only debt in a method has strategies. This is a model's opinion."
    ),
    check=check,
    options=(
        Option(
            "strategies",
            "choices",
            ("other", "signature"),
            "The strategies that count as costly.",
            STRATEGIES,
            "strategy",
        ),
        Option("min-confidence", "probability", 0.7, "How likely one of them must be."),
    ),
    model="advice",
)
