"""The page of a check or a scan. `history` builds its own from the same parts."""

from collections import Counter

from satdgate.reports import wording
from satdgate.reports.html import charts, debts, page
from satdgate.results import REMOVED, Result, Violation


def render(result: Result) -> str:
    analysis = result.analysis
    open_debts = [debt for debt in analysis.debts if debt.status not in REMOVED]
    # A scan has a finding for nearly every debt, and the debt table shows those.
    findings = [violation for violation in result.violations if not (analysis.is_scan and violation.debt)]
    return page.document(
        "scan" if analysis.is_scan else "check",
        wording.summary(result),
        [
            page.tiles(_totals(result)),
            page.panel("Findings", page.table(("Level", "Rule", "Where", "What"), map(_finding, findings))),
            page.columns(_overview(result), debts.hot_spots(open_debts, analysis.files)),
            page.panel("Readability", page.table(("File", "Verdict", "Why"), _verdicts(result))),
            debts.table(analysis, result.violations),
            page.notes(result.notes, analysis.skipped),
        ],
        passed=result.passed if result.failing_levels else None,
    )


def _totals(result: Result) -> dict[str, int | str]:
    count, all_debts = wording.counts(result), result.analysis.debts
    if not result.analysis.is_scan:
        return {name: count[name] for name in ("errors", "warnings", "added", "paid", "silenced", "deleted")}
    return {
        "open debts": len(all_debts),
        "with no tag": sum(not debt.tag for debt in all_debts),
        "with a ticket": sum(bool(debt.ticket) for debt in all_debts),
        "files read": count["files"],
    }


def _overview(result: Result) -> str:
    all_debts = result.analysis.debts
    if result.analysis.is_scan:
        tags = Counter(debt.tag or debts.NO_TAG for debt in all_debts)
        kinds = Counter(debt.kind for debt in all_debts if debt.kind)
        return page.panel("Open debt by tag and by kind", charts.bars(tags, "tag") + charts.bars(kinds, "kind"))
    statuses = Counter[str](debt.status for debt in all_debts)
    return page.panel("What became of the debt in the changed files", charts.bars(statuses, "status"))


def _finding(violation: Violation) -> tuple[str, ...]:
    where = wording.place(violation.path, violation.line) if violation.path else "the whole change"
    return violation.level, violation.rule, where, " · ".join(filter(None, (violation.message, violation.help)))


def _verdicts(result: Result) -> list[tuple[str, ...]]:
    return [
        (file.path, file.readability.verdict, wording.gains(file))
        for file in result.analysis.files
        if file.readability and wording.gains(file)
    ]
