"""What became of the code that a removed debt was about."""

import re
from functools import cache

from satdgate.debt.strategies import applied_strategies
from satdgate.debt.tagged_notes import holds_code
from satdgate.debt.tracking.cosmetics import differs_only_in, unrequested_cosmetics
from satdgate.debt.tracking.records import CHANGED_OTHERWISE, GONE, UNCHANGED, Repair, Scorer
from satdgate.java.comments import Comment
from satdgate.java.members import Member
from satdgate.java.source import JavaFile
from satdgate.results import Debt

_ASKS_FOR_DOCS = r"(?i)\b(?:java ?docs?|docs?|document\w*|comments?|describe|description|explain)\b"
_PLACEHOLDER_WORDS = 3  # as in `@return TODO`
_WORD = rb"[A-Za-z\x80-\xff]{2,}"
_BLANK_LINE = re.compile(rb"[ \t]*\n[ \t]*\n")


class Auditor:
    """Audits the debts that one file lost."""

    def __init__(self, before: JavaFile, after: JavaFile, scorer: Scorer | None = None) -> None:
        self._before, self._after, self._scorer = before, after, scorer
        # One method may lose thousands of debts.
        self._differs_only_in = cache(differs_only_in)
        self._applied_strategies = cache(applied_strategies)
        self._gained_words = cache(_gained_words)
        self._has_comment_with_code = cache(_has_comment_with_code)

    def repair(self, comment: Comment, debt: Debt, subject: Member | None, heir: Member | None) -> Repair:
        """`heir` is what became of the subject."""
        if subject is None:  # a file without types, such as package-info.java
            is_same = self._before.bare(self._before.root) == self._after.bare(self._after.root)
            return UNCHANGED if is_same else CHANGED_OTHERWISE
        if heir is None:
            return GONE
        repair = self.repair_in_subject(debt, subject, heir)
        return self._repair_around_subject(comment, debt.text, subject, heir) if repair == UNCHANGED else repair

    def repair_in_subject(self, debt: Debt, subject: Member, heir: Member) -> Repair:
        if subject.bare == heir.bare or self._differs_only_in(unrequested_cosmetics(debt.text), subject, heir):
            return UNCHANGED
        applied = self._applied_strategies(subject, heir) if subject.kind == "method" else CHANGED_OTHERWISE.applied
        score = self._scorer(debt, subject, heir) if self._scorer else None
        return Repair("changed", applied, *score) if score else Repair("changed", applied)

    def _repair_around_subject(self, comment: Comment, text: str, subject: Member, heir: Member) -> Repair:
        """Some debts are settled without touching their subject's code."""
        is_placeholder = comment.style == "javadoc" and len(text.split()) <= _PLACEHOLDER_WORDS
        if (is_placeholder or re.search(_ASKS_FOR_DOCS, text)) and self._gained_words(subject, heir):
            return CHANGED_OTHERWISE
        # A comment that stands apart between two members is about the type more than about the next one.
        stands_apart = comment.start < subject.start and _BLANK_LINE.match(subject.file.source, comment.end)
        if stands_apart and holds_code(comment) and not self._has_comment_with_code(heir):
            return GONE
        if not (subject.owner and heir.owner) or subject.owner.bare == heir.owner.bare:
            return UNCHANGED
        if stands_apart or (subject.kind == "field" and _uses(subject) != _uses(heir)):
            is_cosmetic = self._differs_only_in(unrequested_cosmetics(text), subject.owner, heir.owner)
            return UNCHANGED if is_cosmetic else CHANGED_OTHERWISE
        return UNCHANGED


def _gained_words(subject: Member, heir: Member) -> bool:
    was, now = (
        {word for each in member.comments for word in re.findall(_WORD, each.raw)} for member in (subject, heir)
    )
    return len(now - was) > 1


def _has_comment_with_code(member: Member) -> bool:
    return any(comment.start < member.start and holds_code(comment) for comment in member.comments)


def _uses(field: Member) -> set[bytes]:
    """The code of the members that mention a field. That is where its debts are paid."""
    assert field.owner
    return field.owner.mentions.get(field.name.encode(), set())
