"""The page of a history."""

from dataclasses import replace

from satdgate.history import figures
from satdgate.history.records import History
from satdgate.reports import wording
from satdgate.reports.html import charts, debts, page

_MAX_PERIODS = 100


def render(history: History) -> str:
    unit, periods = figures.trend(history, _MAX_PERIODS)
    head = replace(history.head, debts=history.oldest_first())
    return page.document(
        "history",
        figures.extent(history),
        [
            page.tiles(_totals(history)),
            page.columns(
                page.panel(f"Debt by {unit}", charts.trend(periods, history.open_at_start)),
                debts.hot_spots(head.debts, head.files),
            ),
            _blocked(history),
            debts.table(head, since={debt.id: history.since(debt) for debt in head.debts}),
            page.notes(figures.notes(history), []),
        ],
    )


def _totals(history: History) -> dict[str, int | str]:
    days, verdicts = figures.median_days_to_repay(history), figures.verdicts(history)
    return {
        f"open, from {history.open_at_start:,}": len(history.head.debts),
        **figures.total_flow(history.commits)._asdict(),
        **({} if days is None else {f"median of {len(history.days_to_repay):,} repaid": wording.counted(days, "day")}),
        "files clearer / harder": f"{verdicts['improved']:,} / {verdicts['worsened']:,}",
    }


def _blocked(history: History) -> str:
    rows = [(commit.short_id, str(commit.day), commit.title, figures.why_blocked(commit)) for commit in history.blocked]
    fired = page.escaped(" · ".join(figures.rule_lines(history)) or "No rule fired.")
    table = page.table(("Commit", "Date", "Title", "Why"), rows)
    return page.panel(figures.policy_verdict(history), f"<p>{fired}</p>{table}")
