"""Everything that can be learnt from one file alone. This is the unit of work of a worker process."""

from typing import NamedTuple

from satdgate.changes.versions import FileChange, Version
from satdgate.debt.tracking import within_file
from satdgate.debt.tracking.records import Match
from satdgate.engine.admission import admit
from satdgate.engine.models import Models
from satdgate.engine.settings import Settings
from satdgate.java.source import JavaFile
from satdgate.java.suppressions import rules_ignored_in
from satdgate.results import Analysis, CheckedFile, Debt, ModelName, Readability, Skipped


class FileResult(NamedTuple):
    analysis: Analysis  # without debts: the whole change decides those
    matches: list[Match]


def analyse_file(settings: Settings, change: FileChange) -> FileResult:
    was, after = (admit(version, settings) if version else None for version in change)
    if isinstance(after, Skipped):  # outside the ledger: it neither adds debt nor earns credit
        return FileResult(Analysis(skipped=[after]), [])
    before = was if isinstance(was, JavaFile) else None
    models = Models(settings)
    if after is None:
        if before is None:
            return FileResult(Analysis(), [])
        with before:
            matches = within_file.match_deleted_file(before, models.debts(before))
        return FileResult(Analysis([], [CheckedFile(before.path, before.package)], [], models.unavailable), matches)

    with after, before or after:
        readability = models.readability(was, after)
        new = models.debts(after)
        if before:
            matches = within_file.match_edited_file(before, after, models.debts(before), new, models.score_payment)
        else:
            unreadable = change.before.data if change.before and isinstance(was, Skipped) and was.unread else b""
            matches = within_file.match_added_file(after, new, unreadable)
        debts = [found.debt for found in new]
        models.advise(after, debts if settings.in_full else _noteworthy(matches), debts)
        return FileResult(_describe(after, debts, readability, models), matches)


def judge_readability(settings: Settings, change: FileChange) -> tuple[Readability | None, dict[ModelName, str]]:
    """That part of `analyse_file` alone, with the cause if its model did not load."""
    was, after = (admit(version, settings) if version else None for version in change)
    models = Models(settings)
    return models.readability(was, after) if isinstance(after, JavaFile) else None, models.unavailable


def scan_file(settings: Settings, version: Version) -> Analysis:
    file = admit(version, settings)
    if isinstance(file, Skipped):
        return Analysis(skipped=[file])
    with file:
        models = Models(settings)
        found = models.debts(file)
        within_file.assign_ids(found)
        debts = [each.debt for each in found]
        models.advise(file, debts, debts)
        analysis = _describe(file, debts, None, models)
    analysis.debts = debts
    return analysis


def _noteworthy(matches: list[Match]) -> list[Debt]:
    """The open debts that a rule could speak of: the change touches them, or they can come due."""
    noteworthy = []
    for was, now, *_ in matches:
        if now:
            debt = now.debt
            is_touched = was is None or debt.subject_changed or was.comment_wording != now.comment_wording
            if is_touched or debt.ticket or debt.doubtful_tickets or debt.waits or debt.due:
                noteworthy.append(debt)
    return noteworthy


def _describe(file: JavaFile, debts: list[Debt], readability: Readability | None, models: Models) -> Analysis:
    ignored = rules_ignored_in(file.comments_with([b"ignore["]))
    skipped = [Skipped(file.path, "partly parsed")] if debts and file.root.has_error else []
    return Analysis([], [CheckedFile(file.path, file.package, readability, ignored)], skipped, models.unavailable)
