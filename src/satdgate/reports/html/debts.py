"""The rows of the debt table, as data that the page's script sorts, filters and draws."""

from collections.abc import Mapping, Sequence

from satdgate.reports import wording
from satdgate.reports.advice import ASK_NAMES, advice_lines
from satdgate.reports.escaping import visible
from satdgate.results import REMOVED, CheckedFile, Debt

Row = dict[str, object]  # rows.js says which keys are columns and filters

_SOURCE_WIDTH = 300
_UNTAGGED = {"promise": "promise", "disabled-test": "disabled test"}


def row_id(debt: Debt) -> str:
    """A removed debt can have the id of the twin that stays."""
    return f"{debt.id}-removed" if debt.status in REMOVED else debt.id


def rows(debts: Sequence[Debt], files: Sequence[CheckedFile], extras: Sequence[Mapping[str, object]] = ()) -> list[Row]:
    """`extras` has the cells that only this page knows, for each debt in turn."""
    packages = {file.path: file.package or "(default package)" for file in files}
    return [
        _compact({**_cells(debt), "package": packages.get(debt.path), **extra})
        for debt, extra in zip(debts, extras or [{}] * len(debts), strict=True)
    ]


def _cells(debt: Debt) -> Row:
    first_line, lines = debt.excerpt or (0, ())
    introduced = debt.introduced
    return {
        "id": row_id(debt),
        "path": debt.path,
        "line": debt.line,
        "subject": debt.subject.name if debt.subject else None,
        "tag": debt.tag or _UNTAGGED.get(debt.origin, "no tag"),
        "text": wording.shortened(debt.text, 1000),
        "ask": ASK_NAMES.get(debt.ask or ""),
        "since": introduced.date.isoformat() if introduced else None,
        "author": introduced.author if introduced else None,
        "details": _details(debt),
        "firstLine": first_line,
        "code": [wording.shortened(line, _SOURCE_WIDTH) for line in _dedented(lines)],
    }


def _dedented(lines: Sequence[str]) -> list[str]:
    """On a phone, deep indentation would be all that shows."""
    lines = [line.expandtabs(4) for line in lines]
    margin = min((len(line) - len(line.lstrip(" ")) for line in lines if line.strip()), default=0)
    return [line[margin:] for line in lines]


def _details(debt: Debt) -> list[str]:
    # In a plan, the row itself gives the reasons.
    details = [] if debt.why else wording.waiting_lines(debt)
    details += [line for line in advice_lines(debt) if line not in debt.why]
    if debt.is_unaddressed:
        details.append("the change does not appear to deal with this")
    elif strategies := wording.how_paid(debt):
        details.append(f"paid by: {strategies}")
    if debt.previous:
        details.append(f"was, at {wording.place(debt.previous.path, debt.previous.line)}: {debt.previous.text}")
    if introduced := debt.introduced:
        details.append(f"introduced in {introduced.commit[:10]} by {introduced.author}: {introduced.title}")
    return details


def _compact(row: Row) -> Row:
    return {key: _spelt_out(value) for key, value in row.items() if value}


def _spelt_out(value: object) -> object:
    if isinstance(value, list | tuple):
        return [visible(text) for text in value]
    return visible(value) if isinstance(value, str) else value
