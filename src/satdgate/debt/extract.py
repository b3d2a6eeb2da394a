"""All the debt in one version of one file."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from satdgate.debt.conditions import read_condition
from satdgate.debt.dates import find_due_date
from satdgate.debt.disabled_tests import find_disabled_tests
from satdgate.debt.promises import find_promises
from satdgate.debt.references import find_reference
from satdgate.debt.tagged_notes import MAX_TEXT, is_ide_stub, tagged_notes
from satdgate.debt.tags import tag_finder
from satdgate.debt.tickets import find_mentions, find_owner, find_ticket_shape
from satdgate.java.comments import Comment
from satdgate.java.members import Member, subject_at
from satdgate.java.source import JavaFile
from satdgate.java.suppressions import ignored_rules
from satdgate.results import Debt, Excerpt, Origin, Subject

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
        for note in tagged_notes(comment, finder):
            reference = find_reference(note, ticket_pattern)
            debt = Debt(
                id="",
                path=file.path,
                line=note.line,
                tag=note.tag,
                text=note.text,
                other_tags=note.other_tags,
                is_noise=not reference.ticket and (is_ide_stub(note.text) or _is_bare(note.text, note.tag)),
                ticket=reference.ticket,
                doubtful_tickets=reference.doubtful_tickets,
                is_ticket_borrowed=reference.is_borrowed,
                owner=find_owner(note.after_tag, ticket_pattern),
                due=find_due_date(note.paragraph),
                waits=read_condition(note.text, partial(find_ticket_shape, pattern=ticket_pattern)),
                ignored_rules=note.ignored_rules,
            )
            found.append(_place(file, comment, debt, note.after_tag))
    return found


def find_stated(file: JavaFile, tags: tuple[str, ...], ticket_pattern: str | None) -> list[Found]:
    """The debt that needs no model to be seen: tags, removal promises and disabled tests."""
    found = find_tagged(file, tags, ticket_pattern)
    tagged: defaultdict[Comment, list[Debt]] = defaultdict(list)
    for each in found:
        tagged[each.comment].append(each.debt)
    for comment, line, text, waits in find_promises(file, partial(find_ticket_shape, pattern=ticket_pattern)):
        if not any(debt.waits or debt.line == line for debt in tagged[comment]):
            debt = _untagged(file, "promise", line, text, "\n".join(comment.lines), ticket_pattern)
            debt.waits = waits
            found.append(_place(file, comment, debt, text))
    for offset, line, text, reason, reach in find_disabled_tests(file):
        annotation = Comment(file.source[offset : offset + MAX_TEXT].partition(b"\n")[0], offset, line)
        debt = _untagged(file, "disabled-test", line, text, reach, ticket_pattern)
        debt.waits = read_condition(reason, partial(find_ticket_shape, pattern=ticket_pattern))
        found.append(_place(file, annotation, debt, text))
    return found


def find_untagged(file: JavaFile, stated: list[Found], ticket_pattern: str | None) -> Iterator[Found]:
    """Asks the detector about the other comments."""
    from satdgate.debt.detector import untagged

    taken = {found.comment for found in stated}
    for finding in untagged.find_untagged([comment for comment in file.comments if comment not in taken]):
        reach = "\n".join(finding.comment.lines)
        debt = _untagged(file, "detector", finding.line, finding.text[:MAX_TEXT], reach, ticket_pattern)
        debt.confidence = finding.confidence
        yield _place(file, finding.comment, debt, debt.text)


def _untagged(file: JavaFile, origin: Origin, line: int, text: str, reach: str, ticket_pattern: str | None) -> Debt:
    """`reach` is the text in which a ticket or a suppression counts."""
    mentions = find_mentions(reach, ticket_pattern)
    return Debt(
        id="",
        path=file.path,
        line=line,
        tag=None,
        text=text,
        origin=origin,
        ticket=next((mention.ticket for mention in mentions if not mention.is_doubtful), None),
        doubtful_tickets=tuple(mention.ticket for mention in mentions if mention.is_doubtful),
        waits=read_condition(text, partial(find_ticket_shape, pattern=ticket_pattern)),
        ignored_rules=ignored_rules(reach),
    )


def _is_bare(text: str, tag: str) -> bool:
    return sum(map(str.isalnum, text)) <= len(tag)


def _place(file: JavaFile, comment: Comment, debt: Debt, first_line: str) -> Found:
    member = subject_at(file, comment.start)
    debt.subject = Subject(member.kind, member.label) if member else None
    debt.offset = comment.start
    first = max(1, debt.line - _LINES_BEFORE)
    lines = file.lines[first - 1 : debt.line + _LINES_AFTER]
    debt.excerpt = Excerpt(first, tuple(line[:_MAX_EXCERPT_WIDTH] for line in lines))
    return Found(debt, comment, member, first_line)
