"""The debt table, as data that page.js sorts, filters and draws, and the hot spots that filter it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from satdgate.reports import wording
from satdgate.reports.advice import advice_lines
from satdgate.reports.escaping import json_document, visible
from satdgate.reports.html import charts, page
from satdgate.results import Analysis, CheckedFile, Debt, Violation

NO_TAG = "no tag"

_SOURCE_WIDTH = 300
_CONTROLS = """<div class="filters">
<input type="search" placeholder="Filter by text, file or method" aria-label="Filter">
<output></output></div>
<div class="wide"><table id="debts"><thead><tr></tr></thead><tbody></tbody></table></div>
<button type="button" id="more" hidden>Show more</button>
<noscript><p>The debt table needs JavaScript.</p></noscript>
"""


def hot_spots(debts: Sequence[Debt], files: Sequence[CheckedFile]) -> str:
    packages = _packages(files)
    return page.panel("Hot spots by package", charts.bars(Counter(packages[debt.path] for debt in debts), "package"))


def table(analysis: Analysis, violations: Sequence[Violation] = (), since: Mapping[str, str] | None = None) -> str:
    """`since` says, by debt id, when each was added."""
    if not analysis.debts:
        return ""
    packages = _packages(analysis.files)
    findings = defaultdict(list)
    for violation in violations:
        if violation.debt:
            findings[violation.debt.id].append(violation)
    rows = [
        {
            **_cells(debt),
            **_details(debt, findings[debt.id]),
            "package": visible(packages[debt.path]),
            "status": None if analysis.is_scan else debt.status,
            "level": findings[debt.id][0].level if findings[debt.id] else None,
            "since": since[debt.id] if since else None,
        }
        for debt in analysis.debts
    ]
    data = json_document([{key: value for key, value in row.items() if value} for row in rows], indent=None)
    data = data.replace("<", r"\u003c")  # so that no comment can close the script element
    markup = f'{_CONTROLS}<script type="application/json" id="debt-rows">{data}</script>'
    return page.panel("Open debt" if analysis.is_scan else "Debt in the changed files", markup)


def _packages(files: Sequence[CheckedFile]) -> defaultdict[str, str]:
    return defaultdict(lambda: "(default package)", {file.path: file.package for file in files if file.package})


def _cells(debt: Debt) -> dict[str, object]:
    return {
        "path": visible(debt.path),
        "line": debt.line,
        "subject": visible(debt.subject.name) if debt.subject else None,
        "tag": visible(debt.tag or NO_TAG),
        "text": visible(wording.shortened(debt.text, 1000)),
        "kind": debt.kind,
    }


def _details(debt: Debt, findings: list[Violation]) -> dict[str, object]:
    remarks = [f"{finding.level}[{finding.rule}] {finding.message}" for finding in findings]
    remarks += advice_lines(debt)
    if debt.applied:
        remarks.append(f"paid by: {', '.join(debt.applied)}")
    if debt.previous:
        remarks.append(f"was, at {wording.place(debt.previous.path, debt.previous.line)}: {debt.previous.text}")
    first_line, lines = debt.excerpt or (0, ())
    return {
        "remarks": [visible(remark) for remark in remarks],
        "firstLine": first_line,
        "code": [visible(wording.shortened(line, _SOURCE_WIDTH)) for line in lines],
    }
