"""A history on about one screen."""

from collections.abc import Iterator

from satdgate.history import figures
from satdgate.history.records import Flow, History
from satdgate.reports import wording
from satdgate.reports.escaping import log_line

_MAX_PERIODS, _MAX_OLDEST, _MAX_BLOCKED = 16, 5, 10


def render(history: History) -> str:
    paragraphs = [
        [figures.extent(history)],
        list(_trend(history)),
        list(_totals(history)),
        list(_oldest(history)),
        list(_policy(history)),
        [f"note: {note}" for note in figures.notes(history)],
    ]
    return "\n".join("".join(f"{log_line(line)}\n" for line in paragraph) for paragraph in paragraphs if paragraph)


def _trend(history: History) -> Iterator[str]:
    unit, periods = figures.trend(history, _MAX_PERIODS)
    yield f"{unit:10}" + "".join(f"{name:>10}" for name in ("open", *Flow._fields))
    for label, *counts in periods:
        yield f"{label:10}" + "".join(f"{count:10,}" for count in counts)


def _totals(history: History) -> Iterator[str]:
    flow = ", ".join(f"{count:,} {name}" for name, count in figures.total_flow(history.commits)._asdict().items())
    yield f"open debt    {history.open_at_start:,} -> {len(history.head.debts):,}: {flow}"
    if (days := figures.median_days_to_repay(history)) is not None:
        among = wording.counted(len(history.days_to_repay), "debt")
        yield f"repayment    median {wording.counted(days, 'day')}, for the {among} both added and paid in this time"
    if any((verdicts := figures.verdicts(history)).values()):
        yield "readability  " + ", ".join(f"{count:,} {name}" for name, count in verdicts.items()) + " file changes"


def _oldest(history: History) -> Iterator[str]:
    dated = [debt for debt in history.oldest_first() if debt.id in history.origins]
    if undated := len(history.head.debts) - len(dated):
        yield f"Oldest open debt: {undated:,} from before {history.commits[0].day}" + (", then" if dated else "")
    elif dated:
        yield "Oldest open debt"
    for debt in dated[:_MAX_OLDEST]:
        where = wording.place(wording.file_name(debt.path), debt.line)
        yield f"  {history.since(debt)}  {where}  {wording.shortened(debt.text, 70)}"


def _policy(history: History) -> Iterator[str]:
    yield figures.policy_verdict(history)
    yield from (f"  {line}" for line in figures.rule_lines(history))
    if blocked := history.blocked:
        yield ""
    for commit in blocked[:_MAX_BLOCKED]:
        yield f"{commit.short_id}  {commit.day}  {commit.title}"
        yield f"  {figures.why_blocked(commit)}"
    if len(blocked) > _MAX_BLOCKED:
        yield f"and {len(blocked) - _MAX_BLOCKED:,} more, which --format json or html lists"
