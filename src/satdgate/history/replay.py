"""Judges each commit of the first-parent line as `check` would, so that a merged branch counts as one change."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from satdgate.changes.git import Repository
from satdgate.changes.versions import Change
from satdgate.changes.walk import Commit, commits, count_first_parents
from satdgate.engine.change import analyse
from satdgate.engine.scan import scan_blobs, scan_commit
from satdgate.engine.settings import Settings
from satdgate.engine.workers import ordered_map
from satdgate.errors import GateError
from satdgate.facts.past import Past
from satdgate.history.ledger import Ledger, Sighting
from satdgate.history.records import CommitRecord, Flow, History, Verdicts
from satdgate.policy.judge import judge
from satdgate.policy.model import Policy
from satdgate.reports.wording import shortened, shown_status
from satdgate.results import Analysis, Debt, ModelName, Violation


class Gate(NamedTuple):
    """How commits are judged."""

    policy: Policy
    settings: Settings
    fail_on: str | None = None
    today: date | None = None  # None judges each commit on its own day


class Span(NamedTuple):
    """The commits to replay."""

    head: str
    length: int
    is_cut_short: bool  # by a shallow clone


class _Judged(NamedTuple):
    record: CommitRecord
    sightings: list[Sighting]
    skip_reasons: list[str]
    unavailable: dict[ModelName, str]


class _ReplayedPast(Past):
    """Spares a call to git for each commit: a help's example of a ticket follows the newest commit's habit."""

    def __init__(self, repo: Repository, commit: Commit, ticket_prefix: str | None) -> None:
        super().__init__(repo, Change([], parents=commit.parents, head=commit.id), commit.message)
        self._ticket_prefix = ticket_prefix

    def ticket_prefix(self) -> str | None:
        return self._ticket_prefix


def find_span(repo: Repository, last: int | None, since: date | None) -> Span:
    if not (head := repo.find_commit("HEAD")):
        raise GateError("there is no history to replay: the repository has no commit yet")

    length = asked_for = count_first_parents(repo, head, last, since)
    if repo.is_shallow:  # the oldest commit would seem to add every file
        length = count_first_parents(repo, head, last, since, roots=False)
    if not asked_for:
        raise GateError(f"there is no commit since {since}; give an earlier date")
    if not length:
        raise GateError("this shallow clone has no history to replay; run `git fetch --unshallow`")
    return Span(head, length, length < asked_for)


def replay(repo: Repository, span: Span, gate: Gate, jobs: int, on_commit: Callable[[], None]) -> History:
    is_advice_shown = gate.settings.advice and gate.settings.in_full
    history = History(scan_commit(repo, span.head, gate.settings._replace(advice=is_advice_shown), jobs))
    ledger = Ledger(history.head.debts)
    log = commits(repo, "--first-parent", f"--max-count={span.length}", span.head, "--")
    judge_commit = partial(_judge, repo, gate, Past(repo, Change([], head=span.head)).ticket_prefix())
    judged = ordered_map(judge_commit, log, jobs, span.length)
    for record, sightings, skip_reasons, unavailable in judged:
        history.commits.append(record._replace(open=ledger.open))
        history.skipped.update(skip_reasons)
        history.head.unavailable |= unavailable
        ledger.undo(record, sightings)
        on_commit()
    history.commits.reverse()
    history.open_at_start, history.origins, history.days_to_repay = ledger.open, ledger.origins, ledger.days_to_repay
    if span.is_cut_short:
        history.notes.append("this shallow clone holds no older commit; `git fetch --unshallow` brings the rest")
    history.notes += judge(history.head, gate.policy, today=date.min, fail_on="never").notes
    return history


def _judge(repo: Repository, gate: Gate, ticket_prefix: str | None, commit: Commit) -> _Judged:
    day = commit.time.date()
    settings = gate.settings._replace(in_full=False)  # no report lists a past commit's advice
    analysis = analyse(repo.load(commit.entries), settings, past=_ReplayedPast(repo, commit, ticket_prefix))
    result = judge(analysis, gate.policy, today=gate.today or day, fail_on=gate.fail_on, message=commit.message)
    blockers = [violation for violation in result.violations if violation.level in result.failing_levels]
    statuses = Counter(map(shown_status, analysis.debts))
    verdicts = Counter(file.readability.verdict for file in analysis.files if file.readability)
    record = CommitRecord(
        commit.id,
        day,
        title=shortened(commit.message.strip().partition("\n")[0].strip(), 100),
        flow=Flow(*(statuses[status] for status in Flow._fields)),
        verdicts=Verdicts(verdicts["improved"], verdicts["neutral"], verdicts["worsened"]),
        fired=tuple(dict.fromkeys((violation.level, violation.rule) for violation in result.violations)),
        blockers=tuple(map(_without_source, blockers)),
    )
    sightings = [Sighting(debt.id, debt.status, debt.previous_id, debt.is_unaddressed) for debt in analysis.debts]
    sightings += [Sighting(debt.id, "deleted", None) for debt in _lost_from_sight(repo, gate, commit, analysis)]
    return _Judged(record, sightings, [file.reason for file in analysis.skipped], analysis.unavailable)


def _lost_from_sight(repo: Repository, gate: Gate, commit: Commit, analysis: Analysis) -> list[Debt]:
    """The debt of files that the commit made excluded or generated. It earns no credit, but is open no longer."""
    unread = {file.path for file in analysis.skipped} - {file.path for file in analysis.files}
    old_sides = [before for before, after in commit.entries if before and after and after.path in unread]
    return scan_blobs(repo, gate.settings._replace(advice=False), old_sides).debts


def _without_source(violation: Violation) -> Violation:
    return violation._replace(debt=violation.debt and replace(violation.debt, excerpt=None, advice=None))
