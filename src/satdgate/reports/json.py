"""Everything a run found, for programs. docs/json.md describes each field."""

from satdgate.reports import wording
from satdgate.reports.escaping import json_document
from satdgate.results import STRATEGIES, CheckedFile, Debt, Introduction, Result, Skipped, Violation, Waits

VERSION = 1
_DIGITS = 3  # beyond these, a model's output differs from one processor to the next


def render(result: Result) -> str:
    analysis = result.analysis
    return json_document(
        {
            "version": VERSION,
            "passed": result.passed,
            "debts": [debt_fields(debt) for debt in analysis.debts],
            "files": [_file_fields(file) for file in analysis.files],
            "violations": [violation_fields(violation) for violation in result.violations],
            "suppressed": [violation_fields(violation) for violation in result.suppressed],
            "skipped": [skipped_fields(file) for file in analysis.skipped],
            "notes": result.notes,
            "counts": wording.counts(result),
        }
    )


def debt_fields(debt: Debt) -> dict[str, object]:
    advice, previous = debt.advice, debt.previous
    probabilities = advice.probabilities if advice else {}
    return {
        "id": debt.id,
        "path": debt.path,
        "line": debt.line,
        "tag": debt.tag,
        "text": debt.text,
        "confidence": round(debt.confidence, _DIGITS),
        "kind": debt.kind,
        "status": debt.status,
        "subject": debt.subject.name if debt.subject else None,
        "ticket": debt.ticket,
        "owner": debt.owner,
        "due": debt.due.isoformat() if debt.due else None,
        "previous": {"path": previous.path, "line": previous.line, "text": previous.text} if previous else None,
        "advice": {name: round(probabilities[name], _DIGITS) for name in STRATEGIES} if probabilities else None,
        "suggested": advice.suggested if advice else (),
        "evidence": advice.evidence if advice else (),
        "next_step": advice.next_step if advice else None,
        "applied": debt.applied,
        "origin": debt.origin,
        "restored": debt.is_restored,
        "ask": debt.ask,
        "addressed": None if debt.addressed is None else round(debt.addressed, _DIGITS),
        "waits": _waits_fields(debt.waits) if debt.waits else None,
    }


def introduction_fields(introduced: Introduction | None) -> dict[str, str] | None:
    if not introduced:
        return None
    commit, day, author, title = introduced
    return {"commit": commit, "date": day.isoformat(), "author": author, "title": title}


def skipped_fields(file: Skipped) -> dict[str, str]:
    return {"path": file.path, "reason": file.reason}


def _waits_fields(waits: Waits) -> dict[str, object]:
    return {"for": waits.kind, "value": waits.value, "met": waits.met, "because": waits.because}


def violation_fields(violation: Violation) -> dict[str, object]:
    return {
        "rule": violation.rule,
        "level": violation.level,
        "path": violation.path,
        "line": violation.line,
        "message": violation.message,
        "help": violation.help,
        "debt": violation.debt.id if violation.debt else None,
        "check": violation.check,
    }


def _file_fields(file: CheckedFile) -> dict[str, object]:
    if not (readability := file.readability):
        return {"path": file.path, "readability": None}
    return {
        "path": file.path,
        "readability": {
            "verdict": readability.verdict,
            "improved": round(readability.improved, _DIGITS),
            "worsened": round(readability.worsened, _DIGITS),
            "tidying": round(readability.tidying, _DIGITS),
            "reasons": readability.reasons,
            "findings": [
                {"check": finding.check, "line": finding.line, "subject": finding.subject, "message": finding.message}
                for finding in readability.findings
            ],
            "gains": readability.gains,
        },
    }
