"""A history for programs. docs/history.md describes each field."""

from satdgate.history import figures
from satdgate.history.records import CommitRecord, History
from satdgate.reports.escaping import json_document
from satdgate.reports.json import VERSION, debt_fields, violation_fields


def render(history: History) -> str:
    return json_document(
        {
            "version": VERSION,
            "counts": {
                "commits": len(history.commits),
                "blocked": len(history.blocked),
                "open_at_start": history.open_at_start,
                "open": len(history.head.debts),
                **figures.total_flow(history.commits)._asdict(),
            },
            "repayment": {"debts": len(history.days_to_repay), "median_days": figures.median_days_to_repay(history)},
            "readability": figures.verdicts(history),
            "rules": [{"rule": rule, "level": level, "commits": n} for level, rule, n in figures.rules_fired(history)],
            "commits": [_commit_fields(commit) for commit in history.commits],
            "debts": [
                {**debt_fields(debt), **_origin_fields(history.origins.get(debt.id))} for debt in history.oldest_first()
            ],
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
        "readability": dict(zip(figures.VERDICTS, commit.verdicts, strict=True)),
        "passed": not commit.blockers,
        "blocking": commit.blocker_count,
        "violations": [violation_fields(violation) for violation in commit.blockers],
    }


def _origin_fields(origin: CommitRecord | None) -> dict[str, str | None]:
    return {"added_in": origin.id if origin else None, "added_on": origin.day.isoformat() if origin else None}
