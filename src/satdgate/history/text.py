"""A history on about one screen."""

from collections.abc import Iterator

from satdgate.history import figures
from satdgate.history.records import History
from satdgate.reports import wording
from satdgate.reports.escaping import log_line

_MAX_PERIODS, _MAX_BLOCKED = 16, 10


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
    widths = {name: max(10, len(name) + 2) for name in ("open", *figures.shown_flow(history))}
    yield f"{unit:10}" + "".join(f"{name:>{width}}" for name, width in widths.items())
    for period in periods:
        counts = {"open": period.open, **period.flow}
        yield f"{period.label:10}" + "".join(f"{counts[name]:{width},}" for name, width in widths.items())


def _totals(history: History) -> Iterator[str]:
    flow = ", ".join(f"{count:,} {name}" for name, count in figures.shown_flow(history).items())
    yield f"open debt    {history.open_at_start:,} -> {len(history.head.debts):,}: {flow}"
    if (days := figures.median_days_to_repay(history)) is not None:
        among = wording.counted(len(history.days_to_repay), "debt")
        yield f"repayment    median {wording.counted(days, 'day')}, for the {among} both added and paid in this time"
    if any((verdicts := figures.verdicts(history)).values()):
        yield "readability  " + ", ".join(f"{count:,} {name}" for name, count in verdicts.items()) + " file changes"


def _oldest(history: History) -> Iterator[str]:
    if oldest := figures.oldest(history):
        yield "Oldest open debt"
    for debt in oldest:
        assert debt.introduced
        where, text = wording.place(wording.file_name(debt.path), debt.line), wording.shortened(debt.text, 70)
        yield f"  {debt.introduced.date}  {where}  {text}  ({debt.introduced.author})"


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
