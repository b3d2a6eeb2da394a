"""All the debt in one version of one file."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from satdgate.debt.dates import find_due_date
from satdgate.debt.remarks import MAX_TEXT, ignored_rules, tagged_remarks
from satdgate.debt.tags import tag_finder
from satdgate.debt.tickets import find_owner, find_ticket
from satdgate.java.comments import Comment
from satdgate.java.members import Member, subject_at
from satdgate.java.source import JavaFile
from satdgate.results import Debt, Excerpt, Subject

_LINES_BEFORE, _LINES_AFTER, _MAX_EXCERPT_WIDTH = 3, 6, 300


class Found(NamedTuple):
    """A debt with its place in the parsed file."""

    debt: Debt
    comment: Comment
    member: Member | None
    first_line: str  # of its text: the part that surely is its own, and no neighbour's


def find_tagged(file: JavaFile, tags: tuple[str, ...], ticket_pattern: str | None) -> list[Found]:
    finder = tag_finder(tags)
    found = []
    for comment in finder.suspects(file):
        for remark in tagged_remarks(comment, finder):
            debt = Debt(
                id="",
                path=file.path,
                line=remark.line,
                tag=remark.tag,
                text=remark.text,
                other_tags=remark.other_tags,
                ticket=find_ticket(remark.text, ticket_pattern) or find_ticket(remark.reach, ticket_pattern),
                owner=find_owner(remark.after_tag, ticket_pattern),
                due=find_due_date(remark.paragraph),
                ignored_rules=remark.ignored_rules,
            )
            found.append(_place(file, comment, debt, remark.after_tag))
    return found


def find_untagged(file: JavaFile, tagged: list[Found], ticket_pattern: str | None) -> Iterator[Found]:
    """Asks the detector about the comments without a tag, and about the kind of each tagged debt."""
    from satdgate.debt.detector import untagged

    for found, kind in zip(tagged, untagged.kinds([found.debt.text for found in tagged]), strict=True):
        found.debt.kind = kind
    taken = {found.comment for found in tagged}
    for finding in untagged.find_untagged([comment for comment in file.comments if comment not in taken]):
        whole_text = " ".join(finding.comment.lines)
        debt = Debt(
            id="",
            path=file.path,
            line=finding.line,
            tag=None,
            text=finding.text[:MAX_TEXT],
            confidence=finding.confidence,
            origin="detector",
            kind=finding.kind,
            ticket=find_ticket(whole_text, ticket_pattern),
            ignored_rules=ignored_rules(whole_text),
        )
        yield _place(file, finding.comment, debt, debt.text)


def _place(file: JavaFile, comment: Comment, debt: Debt, first_line: str) -> Found:
    member = subject_at(file, comment.start)
    debt.subject = Subject(member.kind, member.label) if member else None
    debt.offset = comment.start
    first = max(1, debt.line - _LINES_BEFORE)
    lines = file.lines[first - 1 : debt.line + _LINES_AFTER]
    debt.excerpt = Excerpt(first, tuple(line[:_MAX_EXCERPT_WIDTH] for line in lines))
    return Found(debt, comment, member, first_line)


def assign_ids(found: list[Found]) -> None:
    """An id comes from the path, the subject's name and the words. Twins are numbered in the order given."""
    twins: dict[str, int] = {}
    for each in found:
        identity = f"{each.debt.path}\0{each.member.name if each.member else ''}\0{wording(each.debt.text)}"
        twins[identity] = number = twins.get(identity, 0) + 1
        each.debt.id = hashlib.blake2b(f"{identity}\0{number}".encode(errors="replace"), digest_size=8).hexdigest()


def wording(text: str) -> str:
    """A text without what re-wrapping changes."""
    return text.replace(" ", "")


@lru_cache(maxsize=1)
def rules_ignored_in(file: JavaFile, member: Member | None = None) -> frozenset[str]:
    """The rules that any comment of a file, or of one of its members, suppresses."""
    comments = (member or file).comments
    return ignored_rules(" ".join(each.raw.decode() for each in comments if b"ignore[" in each.raw))
