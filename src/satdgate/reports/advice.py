"""What people read of a debt's advice. Nothing here is escaped yet."""

from satdgate.results import Debt

ASK_NAMES = {
    "restructure": "restructuring",
    "implement": "missing behaviour",
    "errors": "error handling",
    "remove": "a removal",
    "unclear": "nothing clear",
    "decide": "a decision",
    "test": "a test",
    "fix": "a bug fix",
    "optimize": "speed or memory",
    "validate": "a check",
    "concurrency": "thread safety",
    "document": "documentation",
}
FIXES = {
    "method-call": "a small fix, to a call",
    "conditional": "a small fix, to a condition",
    "try-catch": "a small fix, to a try or catch",
    "signature": "a change to the method's signature",
    "return": "a small fix, to what is returned",
    "other": "a larger change",
}


def likely_fix(debt: Debt) -> str | None:
    """Such as `a small fix, to a condition (74%)`, where the model is sure enough."""
    advice = debt.advice
    if not advice or not advice.suggested:
        return None
    strategy = advice.suggested[0]
    return f"{FIXES[strategy]} ({advice.probabilities[strategy]:.0%})"


def advice_lines(debt: Debt | None) -> list[str]:
    """Nothing without a place to start: the ask alone would only repeat the comment."""
    if not debt or not debt.advice or not debt.advice.next_step:
        return []
    opinions = []
    if debt.ask and debt.ask != "unclear":
        opinions.append(f"asks for: {ASK_NAMES[debt.ask]}")
    if fix := likely_fix(debt):
        opinions.append(f"likely {fix}")
    return ["; ".join(opinions), debt.advice.next_step] if opinions else [debt.advice.next_step]
