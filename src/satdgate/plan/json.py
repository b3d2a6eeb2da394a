"""A plan for programs. docs/plan.md describes each field."""

from satdgate.plan.records import Plan, group_counts
from satdgate.reports.escaping import json_document
from satdgate.reports.json import VERSION, debt_fields, introduction_fields, skipped_fields


def render(plan: Plan) -> str:
    shown, _ = plan.split()
    return json_document(
        {
            "version": VERSION,
            "debts": [
                {
                    **debt_fields(debt),
                    "group": debt.group,
                    "why": debt.why,
                    "introduced": introduction_fields(debt.introduced),
                    "code_owners": plan.owners(debt),
                }
                for debt in shown
            ],
            "skipped": [skipped_fields(file) for file in plan.analysis.skipped],
            "notes": plan.notes,
            "counts": {"open": plan.open_count, **group_counts(plan.analysis.debts)},
        }
    )
