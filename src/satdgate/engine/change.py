"""Analyses a whole change."""

from collections.abc import Iterable, Sequence
from functools import partial

from satdgate.changes.versions import Change, FileChange
from satdgate.debt.tracking import pair_across_files
from satdgate.engine.file import analyse_file
from satdgate.engine.relocation import audit_relocated
from satdgate.engine.settings import Settings
from satdgate.engine.workers import CAN_FORK, alongside, jobs_for, ordered_map
from satdgate.results import REMOVED, Analysis, Debt

_BYTES_FOR_A_WORKER = 600_000  # less than this is analysed before another process has started


def analyse(changes: Sequence[FileChange], settings: Settings, jobs: int | None = 1) -> Analysis:
    """`jobs` is the number of processes; None picks it from the size of the change."""
    if jobs is None:
        size = sum(len(version.data) for change in changes for version in change if version)
        jobs = jobs_for(size // _BYTES_FOR_A_WORKER)
        if jobs == 1 and CAN_FORK and jobs_for(2) == 2 and settings.readability and any(map(all, changes)):
            return _split_by_model(changes, settings)
    findings = list(ordered_map(partial(analyse_file, settings), changes, jobs))
    gone = pair_across_files(
        [loose for each in findings for loose in each.gone], [loose for each in findings for loose in each.come]
    )
    removed = [loose.debt for loose in gone]
    audit_relocated(removed, changes, settings)
    return combine([*(each.analysis for each in findings), Analysis(debts=removed)])


def _split_by_model(changes: Sequence[FileChange], settings: Settings) -> Analysis:
    """A small change's time goes on loading the models, so LightGBM and the networks each load on their own core."""
    with alongside(partial(analyse, changes, settings._replace(tags=(), detector=False, advice=False))) as readability:
        analysis = analyse(changes, settings._replace(readability=False))
        judged = readability()
    analysis.files = judged.files
    analysis.skipped = sorted({*analysis.skipped, *judged.skipped})
    analysis.unavailable |= judged.unavailable
    return analysis


def analyse_change(change: Change, settings: Settings, jobs: int | None = 1) -> Analysis:
    """As `analyse`, but a merge answers only for what differs from every one of its parents."""
    analysis = analyse(change.files, settings, jobs)
    for files in change.against_other_parents:
        _discount(analysis, analyse(files, settings._replace(advice=False), jobs))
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


def _discount(analysis: Analysis, other: Analysis) -> None:
    """Takes out of an analysis whatever the merge only inherited from another parent."""
    removed_there = {debt.text for debt in other.debts if debt.status in REMOVED}
    open_there = {_position(debt): debt for debt in other.debts if debt.status not in REMOVED}
    analysis.debts = [debt for debt in analysis.debts if debt.status not in REMOVED or debt.text in removed_there]
    for debt in analysis.debts:
        there = open_there.get(_position(debt))
        if there and debt.status not in REMOVED:
            debt.subject_changed &= there.subject_changed
            if debt.status == "added" or there.status == "existing":
                debt.status, debt.previous = there.status, there.previous
    verdicts = {file.path: file.readability for file in other.files}
    for file in analysis.files:
        if file.readability and (verdict := verdicts.get(file.path)) and verdict.verdict != file.readability.verdict:
            file.readability = file.readability._replace(verdict="neutral", reasons=(), line=None)


def _position(debt: Debt) -> tuple[str, int, str]:
    return debt.path, debt.line, debt.text
