"""The phrases that a plan's formats share. Nothing here is escaped yet."""

from satdgate.plan.records import Plan, group_counts
from satdgate.reports import wording
from satdgate.results import Debt


def by_group(debts: list[Debt]) -> str:
    """Such as `3 ready, 17 risky, 40 quick`."""
    return ", ".join(f"{count:,} {group}" for group, count in group_counts(debts).items() if count)


def summary(plan: Plan) -> str:
    debts, total = plan.analysis.debts, wording.counted(plan.open_count, "open debt")
    if not debts:
        return f"none of {total} passes the filters" if plan.open_count else "no open debt"
    if len(debts) < plan.open_count:
        return f"{len(debts):,} of {total}: {by_group(debts)}"
    return f"{total}: {by_group(debts)}"


def the_rest(rest: list[Debt]) -> str:
    return f"and {len(rest):,} more: {by_group(rest)}"


def background(debt: Debt, plan: Plan) -> list[str]:
    """Such as `4 years old, by Kim in 1a2b3c4` and `owned by @shop/billing`."""
    parts = []
    if introduced := debt.introduced:
        parts.append(f"{wording.age(introduced.date, plan.today)}, by {introduced.author} in {introduced.commit[:7]}")
    if owners := plan.owners(debt):
        parts.append(f"owned by {', '.join(owners)}")
    return parts


def notes(plan: Plan) -> list[str]:
    return [*plan.notes, *(f"skipped {line}" for line in wording.skipped_lines(plan.analysis.skipped))]
