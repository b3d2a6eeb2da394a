"""A plan for a spreadsheet."""

import csv
import io
import re

from satdgate.plan.records import Plan
from satdgate.reports.escaping import log_line
from satdgate.results import Debt

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as the system's code page
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_AS_TEXT = re.compile(r"(?i)\s*(?:[=+\-@＝＋－＠]|(?:[\d.,:/%e -]+|true|false)\Z)")  # noqa: RUF001
# Where a semicolon is the list separator, a spreadsheet starts a new cell after each.
_FORMULA_AFTER_SEMICOLON = re.compile(r";(?=[\s\"]*[=+\-@])")
_COLUMNS = (
    *("rank", "group", "path", "line", "subject", "tag", "text", "why", "ask", "next_step", "ticket"),
    *("date", "age_days", "author", "commit", "title", "code_owners", "id"),
)


def render(plan: Plan) -> str:
    table = io.StringIO()
    writer = csv.DictWriter(table, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    shown, _ = plan.split()
    for rank, debt in enumerate(shown, 1):
        row = {"rank": rank, **_cells(debt, plan)}
        writer.writerow({name: _as_text(cell) if isinstance(cell, str) else cell for name, cell in row.items()})
    return _BYTE_ORDER_MARK + table.getvalue()


def _cells(debt: Debt, plan: Plan) -> dict[str, object]:
    cells: dict[str, object] = {
        "group": debt.group,
        "path": debt.path,
        "line": debt.line,
        "subject": debt.subject.name if debt.subject else None,
        "tag": debt.tag,
        "text": debt.text,
        "why": "; ".join(debt.why),
        "ask": debt.ask,
        "next_step": debt.advice.next_step if debt.advice else None,
        "ticket": debt.ticket,
        "code_owners": " ".join(plan.owners(debt)),
        "id": debt.id,
    }
    if introduced := debt.introduced:
        cells |= {**introduced._asdict(), "age_days": max(0, (plan.today - introduced.date).days)}
    return cells


def _as_text(cell: str) -> str:
    cell = _FORMULA_AFTER_SEMICOLON.sub(";'", log_line(cell))
    return f"'{cell}" if _NOT_LEFT_AS_TEXT.match(cell) else cell
