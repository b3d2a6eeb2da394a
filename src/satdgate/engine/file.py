"""Everything that can be learnt from one changed file alone. This is the unit of work of a worker process."""

from collections.abc import Hashable
from typing import NamedTuple

from satdgate.changes.versions import FileChange
from satdgate.debt.audit import audit_debt
from satdgate.debt.extract import Found, rules_ignored_in
from satdgate.debt.tracking import FileTrack, Loose, loosen, track_in_file
from satdgate.engine.intake import admit
from satdgate.engine.models import Models
from satdgate.engine.settings import Settings
from satdgate.java.matching import Successors
from satdgate.java.members import Member
from satdgate.java.source import JavaFile
from satdgate.results import Analysis, CheckedFile, Skipped


class FileFindings(NamedTuple):
    analysis: Analysis  # its debts are those on the new side
    gone: list[Loose]
    come: list[Loose]


def analyse_file(settings: Settings, change: FileChange) -> FileFindings:
    was, now = (admit(version, settings) if version else None for version in change)
    if isinstance(now, Skipped):  # outside the ledger: it neither adds debt nor earns credit
        return FileFindings(Analysis(skipped=[now]), [], [])
    before, after = (was if isinstance(was, JavaFile) else None), now
    present = after or before
    if present is None:
        return FileFindings(Analysis(), [], [])

    models = Models(settings)
    # First, as it knows which lines changed and so parses the new side more cheaply.
    readability = models.readability(before, after) if before and after else None
    old, new = (models.debts(file) if file else [] for file in (before, after))
    successors = Successors(before, after) if before and after and (old or new) else None
    track = track_in_file(before, after, old, new, successors)
    if change.before and isinstance(was, Skipped) and was.unread:
        track = _without_inherited(track, change.before.data)
    gone = [_remove(found, before, after, successors) for found in track.gone] if before else []
    come = [loosen(after, found, _home(after, found.member)) for found in track.come] if after else []

    debts = [found.debt for found in new]
    checked = CheckedFile(present.path, present.package, readability)
    analysis = Analysis(debts, [checked], unavailable=models.unavailable)
    if after:
        checked.ignored_rules = rules_ignored_in(after)
        models.advise(after, debts)
        if successors:
            _mark_changed_subjects(old, new, successors)
        if after.is_partly_parsed:
            analysis.skipped.append(Skipped(after.path, "partly parsed"))
    return FileFindings(analysis, gone, come)


def _without_inherited(track: FileTrack, unreadable: bytes) -> FileTrack:
    """Re-saving a UTF-16 file as UTF-8, or trimming an oversized one, does not add the debts that it held."""
    old_text = unreadable.translate(None, b"\0 \t")
    for found in track.come:
        if found.comment.raw.partition(b"\n")[0].translate(None, b" \t") in old_text:
            found.debt.status = "existing"
    return track._replace(come=[found for found in track.come if found.debt.status == "added"])


def _home(file: JavaFile, member: Member | None) -> Hashable:
    return file.path, member.start if member else -1


def _remove(found: Found, before: JavaFile, after: JavaFile | None, successors: Successors | None) -> Loose:
    """Audits a debt as removed. It may yet turn up, moved or reworded, elsewhere in the change."""
    debt = found.debt
    if after is None or successors is None:
        debt.status = "deleted"
        return loosen(before, found, None)
    if found.member is None:  # a file without types, such as package-info.java
        debt.status = "silenced" if before.bare(before.root) == after.bare(after.root) else "paid"
        debt.applied = ("other",) if debt.status == "paid" else None
        return loosen(before, found, _home(after, None))
    heir = successors.of(found.member)
    debt.status, debt.applied = audit_debt(found.comment, debt.text, found.member, heir)
    if heir:
        debt.ignored_rules |= rules_ignored_in(after, heir)
    return loosen(before, found, _home(after, heir) if heir else None)


def _mark_changed_subjects(old: list[Found], new: list[Found], successors: Successors) -> None:
    subjects = {found.member for found in old if found.member and found.member.kind == "method"}
    changed = {heir.start for subject in subjects if (heir := successors.of(subject)) and heir.bare != subject.bare}
    for found in new:
        found.debt.subject_changed = found.member is not None and found.member.start in changed
