"""A plan for an issue or a wiki page, in GitHub's and GitLab's Markdown."""

from itertools import groupby

from satdgate.plan import phrases
from satdgate.plan.records import MEANINGS, Plan
from satdgate.reports import wording
from satdgate.reports.markdown import code, list_item, prose
from satdgate.results import Debt


def render(plan: Plan) -> str:
    shown, rest = plan.split()
    of_what = f" · {prose(wording.provenance(plan.provenance, is_scan=True))}" if plan.provenance else ""
    blocks = ["## Debt plan", phrases.summary(plan) + of_what]
    for group, debts in groupby(shown, key=lambda debt: debt.group or "other"):
        blocks += [f"### {group.capitalize()}: {MEANINGS[group]}", "\n".join(_item(debt, plan) for debt in debts)]
    if rest:
        blocks.append(phrases.the_rest(rest))
    if notes := phrases.notes(plan):
        blocks += ["### Notes", "\n".join(f"- **note** {prose(note)}" for note in notes)]
    return "\n\n".join(blocks) + "\n"


def _item(debt: Debt, plan: Plan) -> str:
    within = f" in {code(debt.subject.name)}" if debt.subject else ""
    details = [code(debt.text), prose("why: " + "; ".join(debt.why))]
    if background := phrases.background(debt, plan):
        details.append(prose("; ".join(background)))
    if debt.advice and debt.advice.next_step:
        details.append(prose(debt.advice.next_step))
    return list_item(code(wording.place(debt.path, debt.line)) + within, details)
