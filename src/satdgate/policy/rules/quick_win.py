from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Option, Rule, Setting
from satdgate.policy.rules.costly_debt import FIX_NAMES
from satdgate.results import REMOVED, STRATEGIES, Debt

_SMALL_FIXES = ("method-call", "conditional", "try-catch", "return")


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        is_old = not facts.is_new(debt) and debt.status not in REMOVED
        if is_old and debt.subject_changed and debt.advice and looks_quick(debt, setting):
            strategy = debt.advice.suggested[0]
            fix = f"likely {FIX_NAMES[strategy]} ({debt.advice.probabilities[strategy]:.0%})"
            subject = debt.subject.name if debt.subject else "a method"
            message = f"this change edits {subject}, whose {facts.describe(debt)} looks quick to fix: {fix}"
            yield Finding(message, "consider paying it off while you are here", debt)


def looks_quick(debt: Debt, setting: Setting) -> bool:
    """Never of a debt that is unclear, or that waits on a decision."""
    advice = debt.advice if debt.ask not in ("unclear", "decide") else None
    if advice is None or not advice.suggested or not set(advice.suggested) <= set(setting["strategies"]):
        return False
    return bool(advice.probabilities[advice.suggested[0]] >= setting["min-confidence"])


RULE = Rule(
    id="quick-win",
    level="notice",
    summary="Edited methods hold no old debt with a small, likely fix.",
    explanation=(
        "Fires when the change edits a method that holds old debt, every fix suggested for that debt is a small one, "
        "and the first reaches min-confidence. This is a model's opinion."
    ),
    check=check,
    options=(
        Option("strategies", "choices", _SMALL_FIXES, "The strategies that count as small.", STRATEGIES, "strategy"),
        Option("min-confidence", "probability", 0.7, "How likely the first suggestion must be."),
    ),
    model="advice",
)
