"""Whether a removed debt was paid, silenced or deleted."""

import re
from functools import lru_cache
from typing import NamedTuple

from satdgate.debt.remarks import holds_code
from satdgate.debt.strategies import applied_strategies
from satdgate.java.comments import Comment
from satdgate.java.members import Member
from satdgate.results import Status

_ASKS_FOR_DOCS = re.compile(r"\b(?:java ?docs?|docs?|document\w*|comments?|describe|description|explain)\b", re.I)
_PLACEHOLDER_WORDS = 3  # as in `@return TODO`
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2,}")
_BLANK_LINE = re.compile(rb"[ \t]*\n[ \t]*\n")


class Outcome(NamedTuple):
    status: Status
    applied: tuple[str, ...] | None = None


_PAID_OTHERWISE = Outcome("paid", ("other",))


@lru_cache(maxsize=1)  # one method may lose thousands of debts
def audit(subject: Member, heir: Member | None) -> Outcome:
    """What the subject's own code says. `heir` is what became of the subject."""
    if heir is None:
        return Outcome("deleted")
    if subject.bare == heir.bare:
        return Outcome("silenced")
    return Outcome("paid", applied_strategies(subject, heir)) if subject.kind == "method" else _PAID_OTHERWISE


def audit_debt(comment: Comment, text: str, subject: Member, heir: Member | None) -> Outcome:
    """As `audit`, but knows the debts that are settled without touching their subject's code."""
    outcome = audit(subject, heir)
    if heir is None or outcome.status != "silenced":
        return outcome
    is_placeholder = comment.style == "javadoc" and len(text.split()) <= _PLACEHOLDER_WORDS
    if (is_placeholder or _ASKS_FOR_DOCS.search(text)) and _gained_words(subject, heir):
        return _PAID_OTHERWISE
    # A comment that stands apart between two members is about the type more than about the next one.
    stands_apart = comment.start < subject.start and _BLANK_LINE.match(subject.file.source, comment.end)
    if stands_apart and holds_code(comment) and not _has_comment_with_code(heir):
        return Outcome("deleted")
    if not (subject.owner and heir.owner) or subject.owner.bare == heir.owner.bare:
        return outcome
    return _PAID_OTHERWISE if stands_apart or (subject.kind == "field" and _uses(subject) != _uses(heir)) else outcome


@lru_cache(maxsize=1)
def _gained_words(subject: Member, heir: Member) -> bool:
    was, now = ({word for each in member.comments for word in _WORD.findall(each.raw)} for member in (subject, heir))
    return len(now - was) > 1


@lru_cache(maxsize=1)
def _has_comment_with_code(member: Member) -> bool:
    return any(comment.start < member.start and holds_code(comment) for comment in member.comments)


def _uses(field: Member) -> set[bytes]:
    """The code of the members that mention a field. That is where its debts are paid."""
    assert field.owner
    return field.owner.mentions.get(field.name.encode(), set())
