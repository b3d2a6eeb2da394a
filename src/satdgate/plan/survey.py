"""Gathers what a ranking rests on: ages, how often files change, who names what, and who owns it."""

import os
from collections.abc import Callable
from datetime import date

from satdgate.changes.git import Repository
from satdgate.changes.grep import files_naming
from satdgate.changes.provenance import provenance
from satdgate.errors import GateError
from satdgate.facts.ages import date_debts
from satdgate.facts.churn import changes_in_a_year
from satdgate.facts.codeowners import read_code_owners
from satdgate.plan.ranking import Circumstances, promised_name, ranked
from satdgate.plan.records import Plan
from satdgate.policy.judge import judge
from satdgate.policy.model import Policy
from satdgate.results import Analysis, Provenance


def make_plan(
    analysis: Analysis,
    root: str,
    repo: Repository | None,
    policy: Policy,
    *,
    today: date,
    jobs: int,
    on_file: Callable[[], None],
) -> Plan:
    """`analysis` is a scan of the working tree, with its conditions resolved."""
    debts = analysis.debts
    plan = Plan(analysis, today, len(debts))
    plan.notes += judge(Analysis(unavailable=analysis.unavailable), policy, today=today, fail_on="never").notes
    known = Circumstances(today, policy.setting("quick-win"))
    head = repo.find_commit("HEAD") if repo else None
    plan.provenance = provenance(repo, None, head) if repo else Provenance(os.path.basename(root))
    if repo and head and debts:
        try:
            dating = date_debts(repo, head, debts, in_work_tree=True, jobs=jobs, on_file=on_file)
            plan.notes += dating.notes
            known = known._replace(uncommitted=frozenset(dating.uncommitted))
            known = known._replace(changes=changes_in_a_year(repo, head, today))
        except GateError as error:  # such as a partial clone that is offline
            plan.notes.append(f"no debt is ranked as risky, as the history cannot be read: {error}")
    elif debts:
        plan.notes.append("ages are missing, and no debt is ranked as risky, as there is no git history here")
    if repo:
        known = known._replace(named_in=files_naming(repo, sorted(set(filter(None, map(promised_name, debts))))))
    if owners := read_code_owners(root):
        plan.code_owners = {path: owners.of(path) for path in {debt.path for debt in debts}}
    analysis.debts = ranked(debts, known)
    return plan
