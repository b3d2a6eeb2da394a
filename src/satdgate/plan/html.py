"""The page of a plan: what a lead sends to the team."""

from satdgate.plan import phrases
from satdgate.plan.records import MEANINGS, Plan, group_counts
from satdgate.reports import wording
from satdgate.reports.html import charts, debts, page
from satdgate.results import Debt

_AGE_BRACKETS = {365: "0 to 1 year", 1826: "1 to 5 years"}  # by the days that they end at


def render(plan: Plan) -> str:
    shown, rest = plan.split()
    rows = debts.rows(shown, plan.analysis.files, [_cells(rank, debt, plan) for rank, debt in enumerate(shown, 1)])
    cut_short = [f"these are the first {len(shown):,}, {phrases.the_rest(rest)}"] if rest else []
    return page.document(
        "plan.html",
        command="plan",
        provenance=wording.provenance(plan.provenance, is_scan=True),
        summary=f"{phrases.summary(plan)} · ages as of {plan.today}",
        groups=charts.scaled(group_counts(shown)),
        meanings=MEANINGS,
        packages=charts.bars(rows, "package"),
        owners=charts.bars(rows, "owners"),
        rows=rows,
        notes=cut_short + phrases.notes(plan),
    )


def _cells(rank: int, debt: Debt, plan: Plan) -> dict[str, object]:
    cells: dict[str, object] = {
        "rank": rank,
        "group": debt.group,
        "why": "; ".join(debt.why),
        "owners": plan.owners(debt),
    }
    if debt.introduced:
        days = (plan.today - debt.introduced.date).days
        cells["age"] = wording.age(debt.introduced.date, plan.today)
        cells["bracket"] = next((name for end, name in _AGE_BRACKETS.items() if days < end), "5 years or more")
    return cells
