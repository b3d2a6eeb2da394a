"""The registry: one module and one line a rule."""

from satdgate.policy.rule import Rule
from satdgate.policy.rules import (
    closed_ticket,
    costly_debt,
    debt_budget,
    disabled_test,
    expired_debt,
    forbidden_tag,
    quick_win,
    readability_claim,
    readability_regression,
    ready_debt,
    silenced_debt,
    unaddressed_debt,
    unmarked_debt,
    unread_file,
    untracked_debt,
    vague_debt,
)

RULES: dict[str, Rule] = {
    rule.id: rule
    for rule in (
        untracked_debt.RULE,
        forbidden_tag.RULE,
        expired_debt.RULE,
        closed_ticket.RULE,
        ready_debt.RULE,
        disabled_test.RULE,
        debt_budget.RULE,
        unread_file.RULE,
        unmarked_debt.RULE,
        vague_debt.RULE,
        silenced_debt.RULE,
        unaddressed_debt.RULE,
        costly_debt.RULE,
        quick_win.RULE,
        readability_regression.RULE,
        readability_claim.RULE,
    )
}
