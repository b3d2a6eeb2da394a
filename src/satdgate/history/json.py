"""A history for programs. docs/history.md describes each field."""

from satdgate.history import figures
from satdgate.history.records import CommitRecord, History
from satdgate.reports.escaping import json_document
from satdgate.reports.json import VERSION, debt_fields, introduction_fields, violation_fields
from satdgate.results import Debt

_MAX_VIOLATIONS = 10  # for each commit; the rest are counted


def render(history: History) -> str:
    return json_document(
        {
            "version": VERSION,
            "counts": {
                "commits": len(history.commits),
                "blocked": len(history.blocked),
                "open_at_start": history.open_at_start,
                "open": len(history.head.debts),
                **figures.total_flow(history.commits),
            },
            "repayment": {"debts": len(history.days_to_repay), "median_days": figures.median_days_to_repay(history)},
            "readability": figures.verdicts(history),
            "rules": [{"rule": rule, "level": level, "commits": n} for level, rule, n in figures.rules_fired(history)],
            "commits": [_commit_fields(commit) for commit in history.commits],
            "debts": [_open_debt_fields(debt, history.origins.get(debt.id)) for debt in history.oldest_first()],
            "notes": figures.notes(history),
        }
    )


def _commit_fields(commit: CommitRecord) -> dict[str, object]:
    return {
        "id": commit.id,
        "date": commit.day.isoformat(),
        "title": commit.title,
        "open": commit.open,
        **commit.flow._asdict(),
        "readability": commit.verdicts._asdict(),
        "passed": not commit.blockers,
        "blocking": len(commit.blockers),
        "violations": [violation_fields(violation) for violation in commit.blockers[:_MAX_VIOLATIONS]],
    }


def _open_debt_fields(debt: Debt, added_in: CommitRecord | None) -> dict[str, object]:
    return {
        **debt_fields(debt),
        "introduced": introduction_fields(debt.introduced),
        "added_in": added_in.id if added_in else None,
        "added_on": added_in.day.isoformat() if added_in else None,
    }
