"""The registry: one module and one line a rule."""

from satdgate.policy.rule import Rule
from satdgate.policy.rules import (
    costly_debt,
    debt_budget,
    expired_debt,
    forbidden_tag,
    quick_win,
    readability_claim,
    readability_regression,
    silenced_debt,
    unmarked_debt,
    unread_file,
    untracked_debt,
)

RULES: dict[str, Rule] = {
    rule.id: rule
    for rule in (
        untracked_debt.RULE,
        forbidden_tag.RULE,
        expired_debt.RULE,
        debt_budget.RULE,
        unread_file.RULE,
        unmarked_debt.RULE,
        silenced_debt.RULE,
        costly_debt.RULE,
        quick_win.RULE,
        readability_regression.RULE,
        readability_claim.RULE,
    )
}
