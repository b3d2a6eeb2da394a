"""One paid debt, with its method cut out so that features and labels never need the history again."""

import re
from typing import NamedTuple

from satdgate.java.members import Member
from satdgate.java.source import JavaFile
from satdgate.results import Debt


class Removal(NamedTuple):
    project: str
    repository: str
    commit: str
    path: str
    tag: str | None
    text: str
    strategies: tuple[str, ...]
    before: str  # the method and the comment, inside an otherwise empty class
    offset: int  # of the comment, in `before`
    after: str | None = None  # what the method became, where it stayed in its file

    def reopened(self) -> tuple[JavaFile, Debt]:
        """The debt as the product saw it before it was paid."""
        file = JavaFile(self.path, self.before.encode())
        line = file.source.count(b"\n", 0, self.offset) + 1
        return file, Debt("", self.path, line, self.tag, self.text, offset=self.offset)

    @property
    def words(self) -> str:
        return comment_words(self.text)


def comment_words(text: str) -> str:
    """The same for two copies of a comment, however they are marked and wrapped."""
    return " ".join(re.findall(r"[a-z]+", text.lower()))


def cut_out(method: Member, offset: int | None = None) -> tuple[str, int]:
    """A class that holds only this method and the comments beside it, and where `offset` lies in that class."""
    file = method.file
    start = len(file.code[: method.start].rstrip())
    end = method.end
    if offset is not None:
        start = min(start, offset)
        end = max(end, *(comment.end for comment in file.comments if comment.start == offset))
    opening = f"class {method.owner.name if method.owner and method.owner.kind == 'type' else 'Outer'} {{\n".encode()
    return (opening + file.source[start:end] + b"\n}\n").decode(), (offset or start) - start + len(opening)
