"""The page of a history."""

from satdgate.history import figures
from satdgate.history.records import History
from satdgate.reports import wording
from satdgate.reports.html import charts, debts, finding, page

_MAX_PERIODS = 100


def render(history: History) -> str:
    unit, periods = figures.trend(history, _MAX_PERIODS)
    open_debts, files, oldest = history.oldest_first(), history.head.files, figures.oldest(history)
    rows = debts.rows(open_debts, files, [{}] * len(open_debts))
    open_ids = {debt.id for debt in open_debts}
    return page.document(
        "history.html",
        command="history",
        provenance=wording.provenance(history.provenance, is_scan=False) if history.provenance else None,
        summary=figures.extent(history),
        totals=_totals(history),
        unit=unit,
        trend=charts.trend(periods, history.open_at_start),
        packages=charts.bars(rows, "package"),
        oldest=debts.rows(oldest, files, [{}] * len(oldest)),
        policy_verdict=figures.policy_verdict(history),
        rules_fired=figures.rule_lines(history),
        blocked=[
            (
                commit,
                [finding(each, is_linked=bool(each.debt and each.debt.id in open_ids)) for each in commit.blockers],
            )
            for commit in history.blocked
        ],
        rows=rows,
        notes=figures.notes(history),
    )


def _totals(history: History) -> dict[str, int | str]:
    days, verdicts = figures.median_days_to_repay(history), figures.verdicts(history)
    return {
        f"open, from {history.open_at_start:,}": len(history.head.debts),
        **figures.shown_flow(history),
        **({} if days is None else {f"median of {len(history.days_to_repay):,} repaid": wording.counted(days, "day")}),
        "file changes clearer / harder": f"{verdicts['improved']:,} / {verdicts['worsened']:,}",
    }
