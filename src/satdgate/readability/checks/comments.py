"""Explanations that were dropped, and comments that say nothing."""

from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, Smell, counted, find_smells
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.revision import Revision

LOST = Kind("lost_comment", "lost-comment", "keep what still holds of it", "", "line| of explanation")
LOST_DOC = Kind("lost_javadoc", "lost-comment", "put it back, and correct what no longer holds")
_EMPTY = "empty-comment"
STUB = Kind("ide_stub", _EMPTY, "delete it, or say something", "{count} removed", "IDE template comment")
BARE_TAG = Kind("empty_tag", _EMPTY, "describe it, or delete the tag", "", "empty Javadoc tag")
KINDS = (LOST, LOST_DOC, STUB, BARE_TAG)

_STUBS = (
    rb"Auto-generated",
    rb"non-Javadoc",
    rb"To change (?:body|this|the) ",
    rb"Created (?:by|with) IntelliJ",
    rb"DOCUMENT ME",
)
_SMELLS = (
    Smell(STUB, _STUBS, "comments"),
    Smell(BARE_TAG, (rb"@(?:param \w+|return|throws \w+)(?=\n)",), "comments"),
)
_DESCRIBED_LINES = 2
_NOT_EXPLANATIONS = (b"@author", b"@version", b"@since", b"@see", b"opyright", b"icense", b"non-Javadoc", b"$")


def check(diff: FileDiff) -> Iterator[Flaw]:
    old, new = diff.old, diff.new
    if new.comment_bytes:
        yield from find_smells(diff, *_SMELLS)
    if old.comment_bytes <= new.comment_bytes:
        return
    for hunk in diff.hunks:
        lost = [text for text in _explanations(diff, old, hunk.old) if text not in new.changed_comments]
        code_lost = _code_lines(old, hunk.old) - _code_lines(new, hunk.new)
        count = len(lost) - len(_explanations(diff, new, hunk.new)) if lost and code_lost <= 0 else 0
        if count > 0 and new.code_line_above(hunk.new.start) is not None:
            index = min(hunk.new.start, max(0, len(new.source_lines) - 2))
            kind, what = LOST, counted(count, LOST.noun)
            if _javadocs(old, hunk.old) > _javadocs(new, hunk.new):
                kind, what = LOST_DOC, "the Javadoc was"
            code = b"".join(new.code_lines[index : index + _DESCRIBED_LINES])
            message = f"{what} removed, while the code stays"
            yield Flaw(kind, index, message, count, evidence=_own_words(lost, code), excuse=b"@Override" in code)


def _javadocs(revision: Revision, lines: range) -> int:
    return sum(revision.comment_on(index).startswith(b"/**") for index in lines)


def _own_words(texts: list[bytes], code: bytes) -> int:
    """A comment that only spells out the code is no loss."""
    spelt = code.lower()
    return sum(word not in spelt for word in set(b" ".join(texts).lower().replace(b".", b" ").split()))


def _explanations(diff: FileDiff, revision: Revision, lines: range) -> list[bytes]:
    texts = (revision.comment_on(index).strip(b"/* \t") for index in lines)
    return [
        text
        for text in texts
        if text.count(b" ") > 1 and not text.endswith((b";", b"{", b"}"))
        if not diff.is_debt(text) and not any(mark in text for mark in _NOT_EXPLANATIONS)
    ]


def _code_lines(revision: Revision, lines: range) -> int:
    return sum(bool(revision.code_lines[index].strip()) for index in lines)
