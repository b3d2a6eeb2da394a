"""The lines that differ between two versions of a file. Most measures read these and nothing else."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

from satdgate.java.source import JavaFile

MAX_LINE_BYTES = 400  # patterns read no further, which keeps them linear on minified code
_MAX_ALIGNED = 20_000**2  # old lines times new lines; a larger difference is one hunk
_STRING = re.compile(rb'"(?:[^"\\\n]|\\.)*"|\'(?:[^\'\\\n]|\\.)+\'')
_TEXT_BLOCK = re.compile(rb'"""[ \t]*\n.*?(?:"""|\Z)', re.DOTALL)
_INERT = bytes.maketrans(b'"\\ \t', b"\x01" * 4)
TOKEN = re.compile(rb'[\w$\x80-\xff]+|""|[=!<>+*-]=|&&|\|\||\+\+|--|->|::|\S')
_ONLY_WORDS = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "_$" else 32 for byte in range(256))
_HEADER_WORDS = (b"import ", b"package ")


class Hunk(NamedTuple):
    """Line indexes, from 0. One of the ranges may be empty."""

    old: range
    new: range


class Side:
    """One version of a file, and its lines that the other version lacks."""

    def __init__(self, file: JavaFile) -> None:
        self.file = file
        self.source_lines = file.source.split(b"\n")
        self.code_lines = _TEXT_BLOCK.sub(_as_strings, file.code).split(b"\n")
        self.changed: list[int] = []

    @cached_property
    def source(self) -> bytes:
        """The changed lines as written, each after a newline."""
        return b"".join([b"\n" + self.source_lines[index][:MAX_LINE_BYTES] for index in self.changed]) + b"\n"

    @cached_property
    def code_and_strings(self) -> bytes:
        """The same lines without comments and imports."""
        lines = [self.code_lines[index][:MAX_LINE_BYTES].rstrip() for index in self.changed]
        return b"".join([b"\n" if line.startswith(_HEADER_WORDS) else b"\n" + line for line in lines]) + b"\n"

    @cached_property
    def code(self) -> bytes:
        """The same lines with their string and character literals emptied."""
        return _STRING.sub(b'""', self.code_and_strings)

    @cached_property
    def comments(self) -> bytes:
        """The same lines with only their comments, without margins."""
        found = []
        for index in self.changed:
            source, code = self.source_lines[index], self.code_lines[index]
            found.append(b"\n" + source[len(code.rstrip()) :].strip()[:MAX_LINE_BYTES])
        return b"".join(found) + b"\n"

    @cached_property
    def strings(self) -> Counter[bytes]:
        return Counter(_STRING.findall(self.code_and_strings))

    @cached_property
    def tokens(self) -> Counter[bytes]:
        return Counter(TOKEN.findall(self.code))

    @cached_property
    def body_start(self) -> int:
        """The offset after the imports."""
        code = self.file.code
        last_import = code.rfind(b"\nimport ", 0, max(0, code.find(b"{")))
        return code.find(b";", max(0, last_import)) + 1 if last_import >= 0 or code.startswith(b"import ") else 0

    @cached_property
    def is_clipped(self) -> bool:
        return any(len(self.source_lines[index]) > MAX_LINE_BYTES for index in self.changed)

    @property
    def bare_body(self) -> bytes:
        """The code below the imports, without layout."""
        return self.file.code[self.body_start :].translate(None, b" \t\n\f")

    def index_at(self, text: bytes, offset: int) -> int:
        """The line index of an offset in `source`, `code` or `comments`."""
        return self.changed[min(max(text.count(b"\n", 0, offset + 1) - 1, 0), len(self.changed) - 1)]


def _as_strings(text_block: re.Match[bytes]) -> bytes:
    """Turns each line of a text block into a string literal of its length, so that its text is not read as code."""
    lines = text_block[0].translate(_INERT).split(b"\n")
    return b"\n".join([b'"' + line[1:-1] + b'"' if len(line) > 1 else line for line in lines])


def find_hunks(old: Side, new: Side) -> list[Hunk]:
    """Aligns two sides, and tells each which of its lines changed."""
    # Both texts are in the key because opening a block comment changes the code on lines that read the same.
    was, now = (list(map(hash, zip(side.source_lines, side.code_lines, strict=True))) for side in (old, new))
    hunks = _align(was, now) if len(was) * len(now) <= _MAX_ALIGNED else _align_long(was, now)
    old.changed = [index for hunk in hunks for index in hunk.old]
    new.changed = [index for hunk in hunks for index in hunk.new]
    return hunks


def _align(was: list[int], now: list[int], skipped: int = 0) -> list[Hunk]:
    hunks = []
    old_at = new_at = skipped
    for block in Indel.editops(was, now).as_matching_blocks():
        old_next, new_next = block.a + skipped, block.b + skipped
        if (old_next, new_next) != (old_at, new_at):
            hunks.append(Hunk(range(old_at, old_next), range(new_at, new_next)))
        old_at, new_at = old_next + block.size, new_next + block.size
    return hunks


def _align_long(was: list[int], now: list[int]) -> list[Hunk]:
    start = Prefix.similarity(was, now)
    tail = Postfix.similarity(was[start:], now[start:])
    old, new = range(start, len(was) - tail), range(start, len(now) - tail)
    if len(old) * len(new) > _MAX_ALIGNED:
        return [Hunk(old, new)]
    return _align(was[start : old.stop], now[start : new.stop], start)


def words(code: bytes) -> list[bytes]:
    return code.translate(_ONLY_WORDS).split()
