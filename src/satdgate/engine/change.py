"""Analyses a whole change: each file by itself, and then its debts together."""

from collections.abc import Iterable, Sequence
from functools import partial

from satdgate.changes.versions import Change, FileChange
from satdgate.debt.tickets import settle_doubtful_tickets
from satdgate.debt.tracking import other_commits
from satdgate.debt.tracking.records import Match
from satdgate.debt.tracking.status import decide, status_of
from satdgate.engine.admission import readable_file
from satdgate.engine.file import FileResult, analyse_file, judge_readability
from satdgate.engine.models import Models
from satdgate.engine.settings import Settings
from satdgate.engine.workers import has_a_spare_core, in_background, jobs_for, ordered_map
from satdgate.facts.past import Past
from satdgate.results import Analysis

_BYTES_FOR_A_WORKER = 600_000  # less than this is analysed before another process has started


def analyse(
    changes: Sequence[FileChange], settings: Settings, jobs: int | None = 1, past: Past | None = None
) -> Analysis:
    """`jobs` is the number of processes; None picks it from the size of the change."""
    return analyse_change(Change(list(changes)), settings, jobs, past)


def analyse_change(change: Change, settings: Settings, jobs: int | None = 1, past: Past | None = None) -> Analysis:
    analysis, matches = _match(change.files, settings, jobs, past)
    for files in change.against_other_parents:
        other, other_matches = _match(files, settings._replace(advice=False), jobs, past)
        matches = other_commits.without_inherited(matches, other_matches)
        _keep_shared_verdicts(analysis, other)
    if past:
        matches = _in_light_of(past, matches, settings._replace(readability=False))
    analysis.debts = sorted(decide(matches), key=lambda debt: (debt.path, debt.line))
    if past and any(debt.tag and not debt.ticket and debt.status == "added" for debt in analysis.debts):
        analysis.ticket_prefix = past.ticket_prefix()
    return analysis


def combine(parts: Iterable[Analysis]) -> Analysis:
    whole = Analysis()
    for part in parts:
        whole.debts += part.debts
        whole.files += part.files
        whole.skipped += part.skipped
        whole.unavailable |= part.unavailable
    whole.debts.sort(key=lambda debt: (debt.path, debt.line))
    whole.files.sort(key=lambda file: file.path)
    whole.skipped.sort()
    return whole


def _match(
    changes: Sequence[FileChange], settings: Settings, jobs: int | None = 1, past: Past | None = None
) -> tuple[Analysis, list[Match]]:
    results = _analyse_files(changes, settings, jobs)
    analysis = combine(result.analysis for result in results)
    matches = [match for result in results for match in result.matches]
    if past:
        debts = (side.debt for match in matches for side in (match.was, match.now) if side)
        settle_doubtful_tickets(debts, past.is_ticket_key)
    if any(match.now is None for match in matches):  # most changes remove no debt, and need none of this
        from satdgate.debt.tracking.across_files import match_across_files
        from satdgate.debt.tracking.other_files import with_repairs_elsewhere

        read, models = partial(readable_file, settings), Models(settings)
        matches = with_repairs_elsewhere(match_across_files(matches), changes, read, models.score_payment)
        analysis.unavailable |= models.unavailable
    return analysis, matches


def _analyse_files(changes: Sequence[FileChange], settings: Settings, jobs: int | None) -> list[FileResult]:
    if jobs is None:
        jobs = jobs_for(sum(len(side.data) for change in changes for side in change if side) // _BYTES_FOR_A_WORKER)
        if jobs == 1 and settings.readability and has_a_spare_core():
            return _analyse_on_two_cores(changes, settings)
    return list(ordered_map(partial(analyse_file, settings), changes, jobs, len(changes)))


def _analyse_on_two_cores(changes: Sequence[FileChange], settings: Settings) -> list[FileResult]:
    """A small change's time goes on loading the models, so the forests get one core, and the networks the other."""
    with in_background(partial(judge_readability, settings), list(changes)) as verdicts:
        results = [analyse_file(settings._replace(readability=False), change) for change in changes]
        for (analysis, _), (verdict, unavailable) in zip(results, verdicts.result(), strict=True):
            analysis.unavailable |= unavailable
            for file in analysis.files:
                file.readability = verdict
    return results


def _in_light_of(past: Past, matches: list[Match], settings: Settings) -> list[Match]:
    added = {match.now.debt.path for match in matches if match.now and status_of(match) == "added"}
    if added and (reverted := past.reverted_changes(added)):
        matches = other_commits.with_restored(matches, _match(reverted, settings._replace(advice=False))[1])
    unrepaired = other_commits.unrepaired_paths(matches)
    if unrepaired and (longer := past.with_last_commit(unrepaired)):
        matches = other_commits.with_earlier_repairs(matches, _match(longer, settings)[1])
    return matches


def _keep_shared_verdicts(analysis: Analysis, other: Analysis) -> None:
    """A merge is not judged for a verdict that it only inherited from another parent."""
    verdicts = {file.path: file.readability for file in other.files}
    for file in analysis.files:
        if file.readability and (verdict := verdicts.get(file.path)) and verdict.verdict != file.readability.verdict:
            file.readability = file.readability._replace(verdict="neutral", reasons=(), findings=(), gains=())
