"""The page of a check or a scan. `plan` and `history` build their own from the same parts."""

from collections import Counter, defaultdict
from typing import NamedTuple

from satdgate.reports import wording
from satdgate.reports.html import charts, debts, page
from satdgate.results import Result, Violation


class Finding(NamedTuple):
    """A violation as a page lists it."""

    violation: Violation
    place: str
    subject: str | None
    quote: str | None  # the debt's text, or the line at fault
    row_id: str | None  # of its debt in the table


def finding(violation: Violation, is_linked: bool = True) -> Finding:
    debt = violation.debt
    place = wording.place(violation.path, violation.line) if violation.path else "the whole change"
    quote = wording.shortened((debt.text if debt else violation.source or "").strip(), 300)
    row_id = debts.row_id(debt) if debt and is_linked else None
    return Finding(violation, place, wording.subject_of(violation), quote, row_id)


def render(result: Result) -> str:
    analysis, rows = result.analysis, _rows(result)
    # A scan has a finding for nearly every debt, and the debt table shows those.
    listed = [violation for violation in result.violations if not (analysis.is_scan and violation.debt)]
    overview = "tag" if analysis.is_scan else "status"
    return page.document(
        "result.html",
        command="scan" if analysis.is_scan else "check",
        provenance=wording.provenance(result.provenance, analysis.is_scan),
        summary=wording.summary(result),
        verdict=("passed" if result.passed else "failed") if result.failing_levels else None,
        totals=_totals(result),
        findings=[finding(violation) for violation in listed],
        clearer=[(file.path, gains) for file in analysis.files if (gains := wording.gains(file))],
        bars={column: charts.bars(rows, column) for column in (overview, "ask", "package")},
        rows=rows,
        notes=[*result.notes, *(f"skipped {line}" for line in wording.skipped_lines(analysis.skipped))],
    )


def _rows(result: Result) -> list[debts.Row]:
    analysis = result.analysis
    violations_by_row = defaultdict(list)
    for violation in result.violations:
        if violation.debt:
            violations_by_row[debts.row_id(violation.debt)].append(violation)
    extras = []
    for debt in analysis.debts:
        violations = violations_by_row[debts.row_id(debt)]
        extras.append(
            {
                "status": None if analysis.is_scan else wording.shown_status(debt),
                "level": violations[0].level if violations else None,
                "findings": [line for violation in violations for line in _in_full(violation)],
            }
        )
    return debts.rows(analysis.debts, analysis.files, extras)


def _in_full(violation: Violation) -> list[str]:
    return [f"{violation.level}[{violation.rule}] {violation.message}", *wording.help_lines(violation)]


def _totals(result: Result) -> dict[str, int]:
    count, all_debts = wording.counts(result), result.analysis.debts
    if result.analysis.is_scan:
        return {
            "open debts": len(all_debts),
            "with no tag": sum(not debt.tag for debt in all_debts),
            "with a ticket": sum(bool(debt.ticket) for debt in all_debts),
            "files read": count["files"],
        }
    statuses = Counter(map(wording.shown_status, all_debts))
    removals = {name: statuses[name] for name in ("paid", "unaddressed", "silenced", "deleted") if statuses[name]}
    return {name: count[name] for name in ("errors", "warnings", "added")} | removals
