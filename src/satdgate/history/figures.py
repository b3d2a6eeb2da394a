"""The totals and the trend that every history report shows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from satdgate.history.records import CommitRecord, Flow, History, Verdicts
from satdgate.reports import wording
from satdgate.reports.html.charts import Period
from satdgate.results import Debt

_MAX_OLDEST = 5
_LABELS: dict[str, Callable[[date], str]] = {
    "day": date.isoformat,
    "week": lambda day: (day - timedelta(day.weekday())).isoformat(),
    "month": lambda day: f"{day.year}-{day.month:02}",
    "quarter": lambda day: f"{day.year} Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}


class Trend(NamedTuple):
    unit: str
    periods: list[Period]


def trend(history: History, max_periods: int) -> Trend:
    """By the finest unit that fits. Quiet periods are kept, so that time runs evenly."""
    # Clocks are sometimes wrong: no commit is placed after its own descendants.
    days = list(accumulate((commit.day for commit in reversed(history.commits)), min))[::-1]
    calendar = [days[0] + timedelta(offset) for offset in range((days[-1] - days[0]).days + 1)]
    unit = next((unit for unit, label in _LABELS.items() if len(set(map(label, calendar))) <= max_periods), "year")
    commits_by_label = defaultdict(list)
    for day, commit in zip(days, history.commits, strict=True):
        commits_by_label[_LABELS[unit](day)].append(commit)
    periods, open_debts = [], history.open_at_start
    for label in dict.fromkeys(map(_LABELS[unit], calendar)):
        commits = commits_by_label[label]
        open_debts = commits[-1].open if commits else open_debts
        periods.append(Period(label, open_debts, total_flow(commits)))
    return Trend(unit, periods)


def total_flow(commits: Sequence[CommitRecord]) -> dict[str, int]:
    return {name: sum(getattr(commit.flow, name) for commit in commits) for name in Flow._fields}


def shown_flow(history: History) -> dict[str, int]:
    """The totals that people see. Most histories have nothing unaddressed, and then no column for it."""
    totals = total_flow(history.commits)
    return {name: count for name, count in totals.items() if count or name != "unaddressed"}


def oldest(history: History) -> list[Debt]:
    return [debt for debt in history.oldest_first() if debt.introduced][:_MAX_OLDEST]


def verdicts(history: History) -> dict[str, int]:
    return {name: sum(getattr(commit.verdicts, name) for commit in history.commits) for name in Verdicts._fields}


def median_days_to_repay(history: History) -> int | None:
    return round(median(history.days_to_repay)) if history.days_to_repay else None


def rules_fired(history: History) -> list[tuple[str, str, int]]:
    """Each level and rule with the number of commits it fired on, worst first."""
    counts = Counter(fired for commit in history.commits for fired in commit.fired)
    rows = [(level, rule, count) for (level, rule), count in counts.items()]
    return sorted(rows, key=lambda row: (wording.LEVELS.index(row[0]), -row[2], row[1]))


def rule_lines(history: History) -> list[str]:
    return [f"{level}[{rule}] on {wording.counted(count, 'commit')}" for level, rule, count in rules_fired(history)]


def policy_verdict(history: History) -> str:
    blocked, total = len(history.blocked), len(history.commits)
    share = f" ({blocked / total:.1%})" if blocked else ""
    return f"The policy would have blocked {blocked:,} of {wording.counted(total, 'commit')}{share}"


def extent(history: History) -> str:
    return f"{wording.counted(len(history.commits), 'commit')}, {history.commits[0].day} to {history.commits[-1].day}"


def why_blocked(commit: CommitRecord) -> str:
    first, others = commit.blockers[0], len(commit.blockers) - 1
    where = f" at {wording.place(wording.file_name(first.path), first.line)}" if first.path else ""
    return f"{first.rule}{where}: {first.message}" + (f", and {others:,} more" if others else "")


def notes(history: History) -> list[str]:
    skipped = sorted(history.skipped.items())
    return [*history.notes, *(f"skipped {wording.counted(count, 'file change')}: {why}" for why, count in skipped)]
