"""The page of a history."""

from satdgate.history import figures
from satdgate.history.records import CommitRecord, History
from satdgate.reports import wording
from satdgate.reports.html import Finding, charts, debts, finding, page

_MAX_PERIODS = 100


def render(history: History) -> str:
    unit, periods = figures.trend(history, _MAX_PERIODS)
    open_debts, files = history.oldest_first(), history.head.files
    rows = debts.rows(open_debts, files)
    open_ids = {debt.id for debt in open_debts}
    return page.document(
        "history.html",
        command="history",
        provenance=wording.provenance(history.provenance, is_scan=False),
        summary=figures.extent(history),
        totals=_totals(history),
        unit=unit,
        trend=charts.trend(periods, history.open_at_start),
        packages=charts.bars(rows, "package"),
        oldest=debts.rows(figures.oldest(history), files),
        policy_verdict=figures.policy_verdict(history),
        rules_fired=figures.rule_lines(history),
        blocked=[(commit, _findings(commit, open_ids)) for commit in history.blocked],
        rows=rows,
        notes=figures.notes(history),
    )


def _findings(commit: CommitRecord, open_ids: set[str]) -> list[Finding]:
    """Only a debt that is still open has a row to link to."""
    return [finding(each, is_linked=bool(each.debt and each.debt.id in open_ids)) for each in commit.blockers]


def _totals(history: History) -> dict[str, int | str]:
    totals: dict[str, int | str] = {f"open, from {history.open_at_start:,}": len(history.head.debts)}
    totals |= figures.shown_flow(history)
    if (days := figures.median_days_to_repay(history)) is not None:
        totals[f"median of {len(history.days_to_repay):,} repaid"] = wording.counted(days, "day")
    verdicts = figures.verdicts(history)
    totals["file changes clearer / harder"] = f"{verdicts['improved']:,} / {verdicts['worsened']:,}"
    return totals
