"""The debts that a change makes ready without touching their files: by raising a number, or by closing a ticket."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress

from satdgate.changes.git import Repository
from satdgate.changes.provenance import provenance
from satdgate.changes.ranges import files_between
from satdgate.changes.versions import Change, Version
from satdgate.cli.due import builds_of
from satdgate.cli.judged_change import Judged
from satdgate.cli.policies import engine_settings
from satdgate.debt.awaited_tickets import awaited_ticket
from satdgate.errors import BadUsage
from satdgate.facts.snapshots import FolderSnapshot, GitSnapshot, Snapshot
from satdgate.facts.tree_search import NotSearched, search_java
from satdgate.policy.model import POLICY_FILE, Policy
from satdgate.results import REMOVED, Debt, Waits


def made_ready_by_build(
    repo: Repository, judged: Judged, build_files: list[str], policy: Policy
) -> tuple[list[Debt], list[str]]:
    """Debts and notes. A merge makes ready only what was ready in none of its parents."""
    from satdgate.facts.raised_numbers import raised_spans
    from satdgate.facts.waiting_files import files_that_may_wait

    change = judged.change
    if repo.is_partial:
        files_between(repo, change.parents[0], change.head, build_files)  # one fetch for all
    with ExitStack() as stack:
        parents = [stack.enter_context(GitSnapshot(repo, parent)) for parent in change.parents]
        after = FolderSnapshot(repo.root) if judged.is_on_disk else stack.enter_context(GitSnapshot(repo, change.head))
        spans = raised_spans(build_files, parents[0], after)
        try:
            changed = {file.path for file in change.files}
            paths = files_that_may_wait(repo, change.head, after, spans, policy.tags, changed) if spans else set()
        except NotSearched:
            return [], ["this partial clone lacks the unchanged files, so they were not searched for ready debt"]
        debts = [debt for debt in _debts_in(paths, after, change, policy) if debt.waits and debt.waits.kind != "ticket"]
        if not debts:
            return [], []
        from satdgate.facts.readiness import newly_ready

        now, *earlier = (builds_of(side, _with_versions_of(side, change, policy)) for side in (after, *parents))
        return newly_ready(debts, now, earlier)


def closed_by_message(
    repo: Repository, change: Change, message: str, known: list[Debt], policy: Policy
) -> tuple[list[Debt], list[str]]:
    """Marks the open debts whose ticket the message closes. Returns those that were not known, and the tickets."""
    from satdgate.facts.closing_commits import closed_in, identity, search_pattern

    spellings = list(closed_in(message))
    if not spellings:
        return [], []
    project = provenance(repo, None).repository
    closed = {identity(ticket, project) for ticket in spellings}
    others: list[Debt] = []
    with GitSnapshot(repo, change.head) as after, suppress(NotSearched):  # a notice is not worth a note
        found = search_java(repo, change.head, search_pattern(closed))
        others = _debts_in({*found.unsearched, *(path for path, _ in found.lines)}, after, change, policy)
    tickets = []
    for debt in (*known, *others):
        if debt.status not in REMOVED and (ticket := awaited_ticket(debt)) and identity(ticket, project) in closed:
            debt.waits = Waits("ticket", ticket, None, f"this change's commit message says that it closes {ticket}")
            tickets.append(ticket)
    return [debt for debt in others if awaited_ticket(debt) in tickets], tickets


def _debts_in(paths: Iterable[str], snapshot: Snapshot, change: Change, policy: Policy) -> list[Debt]:
    """Those of the files that the change leaves alone. No model runs: only a stated debt can wait."""
    untouched = sorted({*paths} - {file.path for file in change.files})
    if not untouched:
        return []
    from satdgate.engine.file import scan_file

    settings = engine_settings(policy, in_full=False)._replace(detector=False, advice=False, readability=False)
    versions = (Version(path, snapshot.read(path) or b"") for path in untouched)
    return [debt for version in versions for debt in scan_file(settings, version).debts]


def _with_versions_of(snapshot: Snapshot, change: Change, policy: Policy) -> Policy:
    """Editing `project-version` in the policy raises the version as editing a pom does."""
    if POLICY_FILE not in change.paths:
        return policy
    from satdgate.policy.load import parse_policy

    with suppress(BadUsage):
        return parse_policy(snapshot.read(POLICY_FILE) or b"", POLICY_FILE)
    return policy
