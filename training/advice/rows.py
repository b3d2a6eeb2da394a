"""One mined debt, with its subject cut out so that features and labels never need the history again."""

import re
from typing import NamedTuple

from satdgate.java.comments import Comment
from satdgate.java.members import Member, subject_at
from satdgate.java.source import JavaFile
from satdgate.results import Debt

MAX_TYPE_BYTES = 20_000  # of a larger type, only the header is kept


class Row(NamedTuple):
    project: str
    repository: str
    commit: str  # for an open debt, where it was read; otherwise the change, whose parent holds the debt
    path: str
    line: int
    tag: str | None
    text: str
    outcome: str  # `open`; `paid`, `silenced` or `deleted`; or `stayed`, through an edit of its method
    strategies: tuple[str, ...]
    kind: str  # of the subject
    before: str  # the subject and the comment, inside an otherwise empty class
    offset: int  # of the comment, in `before`
    after: str | None = None  # what the subject became, where its code changed
    after_offset: int = 0  # of the subject, in `after`

    @property
    def pointer(self) -> str:
        return f"{self.repository} {self.commit[:12]} {self.line} {self.path}"

    @property
    def words(self) -> str:
        """The same for two copies of a comment, however they are marked and wrapped."""
        return " ".join(re.findall(r"[a-z]+", self.text.lower()))

    def reopened(self) -> tuple[JavaFile, Debt]:
        """The debt as the product saw it while it was open."""
        file = JavaFile(self.path, self.before.encode())
        comment = next(each for each in file.comments if each.end > self.offset)  # it may have joined one above
        opening = self.text.split()[:2]
        row = next((row for row, text in enumerate(comment.lines) if all(word in text for word in opening)), 0)
        return file, Debt("", self.path, comment.line + row, self.tag, self.text, offset=comment.start)

    def edited(self) -> tuple[Debt, Member, Member] | None:
        """The debt, with its subject before and after the change."""
        if self.after is None:
            return None
        file, debt = self.reopened()
        old = subject_at(file, debt.offset)
        new = subject_at(JavaFile(self.path, self.after.encode()), self.after_offset)
        return (debt, old, new) if old and new else None


def cut_out(subject: Member, comment: Comment | None = None) -> tuple[str, int]:
    """A file with only this subject and its comments, and the offset there of the comment, or else of the subject."""
    source, owner = subject.file.source, subject.owner
    start, end = subject.lead_start, subject.end
    wanted = comment.start if comment else subject.start
    start, end = min(start, wanted), max(end, comment.end if comment else 0)
    keyword = "enum" if subject.node.type == "enum_constant" else "class"
    opening = f"{keyword} {owner.name if owner.kind == 'type' else 'Outer'} {{\n".encode() if owner else b""
    kept = source[start:end]
    if subject.kind == "type" and len(kept) > MAX_TYPE_BYTES and subject.body:
        kept = source[start : subject.body.start_byte + 1] + b"\n"
        if comment and wanted > subject.body.start_byte:
            wanted = start + len(kept)
            kept += comment.raw
        kept += b"\n}"
    return (opening + kept + (b"\n}\n" if owner else b"\n")).decode(), wanted - start + len(opening)
