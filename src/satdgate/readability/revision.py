"""One version of a file, as the checks read it: by lines and patterns, which is several times quicker than parsing."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cache, cached_property
from itertools import accumulate, chain, count
from operator import add
from typing import Literal

from satdgate.java.comments import BLANK_OUT
from satdgate.java.source import JavaFile
from satdgate.readability.names import DECLARATION

Text = Literal["code", "source", "comments"]

MAX_LINE_BYTES = 400  # patterns read no further, which keeps them linear on minified code
MASK = b"\x01"  # stands for each character of a string or character literal
SPACE = b" \t\f"
TOKEN = re.compile(rb'[\w$\x80-\xff]+|"\x01*"|[=!<>+*-]=|&&|\|\||\+\+|--|->|::|[^\s\x01]')
_MASKING = BLANK_OUT.replace(b" ", MASK)
_IMPORT = re.compile(rb"\n(?:import|package) .*")
_MAX_STATEMENT_LINES = 30
_compiled = cache(re.compile)  # on first use, as a change needs few of the patterns


class Revision:
    """Lines are known by their index, from 0. `changed` lists those that the other version lacks."""

    def __init__(self, file: JavaFile) -> None:
        self.file = file
        self.code = _masked(file.pieces)
        self.source_lines = file.source.split(b"\n")
        self.code_lines = self.code.split(b"\n")

    def mark_changed(self, edits: list[range]) -> None:
        """Makes three texts of the changed lines, in each of which every line stands between newlines.

        Only that of the source keeps the margins, and that of the code leaves imports blank.
        """
        self.edits = edits
        self.changed = list(chain.from_iterable(edits))
        source, code = _lines_in(self.source_lines, edits), list(map(bytes.rstrip, _lines_in(self.code_lines, edits)))
        self.changed_code_lines = list(map(bytes.lstrip, code))
        self.changed_comment_lines = [whole[len(line) :].strip() for whole, line in zip(source, code, strict=True)]
        self.changed_source = _joined(source)
        self.changed_code = _IMPORT.sub(b"\n", _joined(self.changed_code_lines))
        self.changed_comments = _joined(self.changed_comment_lines)
        self.comment_bytes = len(self.changed_comments) - len(self.changed) - 1
        self.has_changed_code = not self.changed_code.isspace()
        self.texts = {"source": self.changed_source, "code": self.changed_code, "comments": self.changed_comments}

    @cached_property
    def line_offsets(self) -> list[int]:
        return offsets_of(self.code_lines)

    @cached_property
    def is_test(self) -> bool:
        head = self.code.partition(b"{")[0]
        return "/test/" in self.file.path or b"junit" in head or b"testng" in head

    @cached_property
    def tokens(self) -> Counter[bytes]:
        """Those of the changed code."""
        return Counter(TOKEN.findall(self.changed_code.replace(MASK, b"")))

    @cached_property
    def declarations(self) -> list[tuple[int, bytes]]:
        """The line of each in the changed code, and its name with the mark after it, as in `total =` or `add(`."""
        return self.matches(DECLARATION)

    def is_changed(self, index: int) -> bool:
        position = bisect_left(self.changed, index)
        return self.changed[position : position + 1] == [index]

    def comment_on(self, index: int) -> bytes:
        return self.source_lines[index][len(self.code_lines[index].rstrip()) :].strip()

    def matches(self, *patterns: bytes, text: Text = "code") -> list[tuple[int, bytes]]:
        """The line and the text of each match in the changed lines: of its last group, if it has groups.

        A pattern that starts with a literal is searched for ten times as fast as one that starts with a choice. So
        alternatives come as several patterns. A match may begin with the newline before its line.
        """
        changed = self.texts[text]
        found = [match for pattern in patterns for match in _compiled(pattern).finditer(changed)]
        if len(patterns) > 1:
            found.sort(key=re.Match.start)
        located, row, counted = [], -1, 0
        for match in found:
            end = match.start() + 1
            row += changed.count(b"\n", counted, end)
            counted = end
            located.append((self.changed[row], match[match.lastindex or 0]))
        return located

    def code_line_above(self, index: int) -> int | None:
        return next((at for at in range(index - 1, -1, -1) if self.code_lines[at].strip()), None)

    def statement_start(self, index: int) -> int:
        """The first line of the statement, or of the head of a block, that a line belongs to."""
        start = index
        for above in range(index - 1, max(-1, index - _MAX_STATEMENT_LINES), -1):
            code = self.code_lines[above].strip()
            if code.endswith((b";", b"{", b"}", b":")):
                break
            if code:
                start = above
        return start

    def statement_at(self, index: int) -> range:
        last = min(len(self.code_lines), index + _MAX_STATEMENT_LINES) - 1
        ends = (at for at in range(index, last) if self.code_lines[at].rstrip().endswith((b";", b"{", b"}")))
        return range(self.statement_start(index), next(ends, last) + 1)


def _masked(pieces: list[bytes]) -> bytes:
    """The source at the same offsets, with comments as spaces and every literal as a string of MASK."""
    masked = pieces.copy()
    masked[1::2] = [
        lexeme.translate(BLANK_OUT) if lexeme[:1] == b"/" else b'"%b"' % lexeme[1:-1].translate(_MASKING)
        for lexeme in pieces[1::2]
    ]
    return b"".join(masked)


def offsets_of(parts: list[bytes]) -> list[int]:
    """Where each part of a text that was split at one byte begins, and where one more would."""
    return list(map(add, accumulate(map(len, parts), initial=0), count()))


def _lines_in(lines: list[bytes], edits: list[range]) -> list[bytes]:
    return [line[:MAX_LINE_BYTES] for edit in edits for line in lines[edit.start : edit.stop]]


def _joined(lines: list[bytes]) -> bytes:
    return b"\n".join([b"", *lines, b""])
