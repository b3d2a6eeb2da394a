"""Pairs the debts of one file that stayed as they were, and audits the old ones that did not."""

import hashlib
from collections import Counter
from collections.abc import Callable, Hashable

from satdgate.debt.extract import Found
from satdgate.debt.tracking.records import GONE, Match, Occurrence, Repair, Scorer, wording
from satdgate.java.matching import Successors
from satdgate.java.members import Member
from satdgate.java.source import JavaFile
from satdgate.java.suppressions import rules_ignored_in
from satdgate.pairing import pair_by_key

_CONTEXT_BYTES = 60
_KEYS: list[Callable[[Occurrence], Hashable]] = [
    lambda each: (wording(each.debt.text), each.subject_key, each.following_code),
    lambda each: (wording(each.debt.text), each.subject_key),
    # Re-wrapping can change where a note seems to end, but not the words of the whole comment.
    lambda each: (each.comment_wording, each.debt.tag, each.subject_key),
]


def match_added_file(after: JavaFile, new: list[Found], unreadable_before: bytes = b"") -> list[Match]:
    """Re-saving a UTF-16 file as UTF-8, or trimming an oversized one, does not add the debts that it held."""
    assign_ids(new)
    old_text = unreadable_before.translate(None, b"\0 \t")
    return [
        Match(None, _occurrence(after, found, _key(after, found.member)), _first_bytes(found) in old_text)
        for found in new
    ]


def match_deleted_file(before: JavaFile, old: list[Found]) -> list[Match]:
    assign_ids(old)
    return [Match(_occurrence(before, found, None, GONE), None) for found in old]


def match_edited_file(
    before: JavaFile, after: JavaFile, old: list[Found], new: list[Found], scorer: Scorer | None = None
) -> list[Match]:
    if not old and not new:
        return []
    successors = Successors(before, after) if old else None
    if successors:
        _mark_changed_subjects(old, new, successors)
    heirs = {id(found.debt): successors.of(found.member) for found in old if successors and found.member}
    found_as = {id(found.debt): found for found in (*old, *new)}

    def heir_key(found: Found) -> Hashable:
        heir = heirs.get(id(found.debt))
        return _key(after, heir) if heir or not found.member else None

    gone = [_occurrence(before, found, heir_key(found)) for found in old]
    arrived = [_occurrence(after, found, _key(after, found.member)) for found in new]
    pairs: list[tuple[Occurrence, Occurrence]] = []
    for key in _KEYS:
        paired, gone, arrived = pair_by_key(gone, arrived, key)
        pairs += paired
    pairs.sort(key=lambda pair: pair[1].debt.line)
    # Survivors are numbered first, so that a twin that comes or goes does not take a survivor's id.
    assign_ids([found_as[id(each.debt)] for each in [was for was, _ in pairs] + gone])
    assign_ids([found_as[id(each.debt)] for each in [now for _, now in pairs] + arrived])

    matches = [Match(was, now) for was, now in pairs]
    rewrapped = _in_rewrapped_comments([found_as[id(each.debt)] for each in arrived], after, before)
    rewrapped |= _in_rewrapped_comments([found_as[id(each.debt)] for each in gone], before, after)
    matches += [Match(None, now, is_inherited=id(now.debt) in rewrapped) for now in arrived]
    if not gone:
        return matches
    from satdgate.debt.tracking.audit import Auditor

    auditor = Auditor(before, after, scorer)
    ignored = {heir: rules_ignored_in(heir.comments) for heir in {heirs.get(id(was.debt)) for was in gone} if heir}
    for was in gone:
        if id(was.debt) not in rewrapped:
            found, heir = found_as[id(was.debt)], heirs.get(id(was.debt))
            if heir:
                was.debt.ignored_rules |= ignored[heir]
            matches.append(
                Match(was._replace(repair=auditor.repair(found.comment, was.debt, found.member, heir)), None)
            )
    return matches


def assign_ids(found: list[Found]) -> None:
    """An id comes from the path, the subject's name and the words. Twins are numbered in the order given."""
    twins: dict[str, int] = {}
    for each in found:
        identity = f"{each.debt.path}\0{each.member.name if each.member else ''}\0{wording(each.debt.text)}"
        twins[identity] = number = twins.get(identity, 0) + 1
        each.debt.id = hashlib.blake2b(f"{identity}\0{number}".encode(errors="replace"), digest_size=8).hexdigest()


def _occurrence(file: JavaFile, found: Found, subject_key: Hashable, repair: Repair | None = None) -> Occurrence:
    comment, reach = found.comment, 5 * _CONTEXT_BYTES
    preceding = file.code[max(0, comment.start - reach) : comment.start].translate(None, b" \t\n")
    following = file.code[comment.end : comment.end + reach].translate(None, b" \t\n")
    return Occurrence(
        debt=found.debt,
        subject_key=subject_key,
        preceding_code=preceding[-_CONTEXT_BYTES:],
        following_code=following[:_CONTEXT_BYTES],
        comment_wording=comment.wording,
        first_line=found.first_line,
        repair=repair,
    )


def _key(file: JavaFile, member: Member | None) -> Hashable:
    return file.path, member.start if member else -1


def _first_bytes(found: Found) -> bytes:
    return found.comment.raw.partition(b"\n")[0].translate(None, b" \t")


def _in_rewrapped_comments(unpaired: list[Found], own: JavaFile, other: JavaFile) -> set[int]:
    """Debts that only one side's wrapping makes visible: their comment is there, word for word, on both."""
    if not unpaired:
        return set()
    there, here = (Counter(comment.wording for comment in file.comments) for file in (other, own))
    comments = {found.comment for found in unpaired if there[found.comment.wording] >= here[found.comment.wording] > 0}
    wrappings = {tuple(comment.lines) for comment in other.comments} if comments else set()
    rewrapped = {comment for comment in comments if tuple(comment.lines) not in wrappings}
    return {id(found.debt) for found in unpaired if found.comment in rewrapped}


def _mark_changed_subjects(old: list[Found], new: list[Found], successors: Successors) -> None:
    subjects = {found.member for found in old if found.member and found.member.kind == "method"}
    changed = {heir.start for subject in subjects if (heir := successors.of(subject)) and heir.bare != subject.bare}
    for found in new:
        found.debt.subject_changed = found.member is not None and found.member.start in changed
