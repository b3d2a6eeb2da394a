"""Comments, found by lexing. No syntax error can hide one, and a file without debt is never parsed for it."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

Style = Literal["line", "block", "javadoc"]

# Every branch starts with a literal, which lets `re` skip plain code at C speed.
LEXEME = re.compile(
    rb"""
      //[^\n]*(?:\n[ \t]*//[^\n]*)*
    | /\*[^*]*(?:\*+[^*/][^*]*)*(?:\*+/|\**\Z)
    | \"\"\"[ \t]*\n[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*\"\"\"
    | "[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"
    | '(?:[^'\\\n]|\\[^\n]){1,6}'
    | \\"  # skipped, so that an unclosed string is scanned once and not again from each escaped quote
    """,
    re.VERBOSE | re.DOTALL,
)
_SLASH = ord("/")
_BLANK_OUT = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_KEEP_SPACES = bytes.maketrans(b" \t", b"\x01\x02")


class Comment:
    """A block comment, or a run of `//` lines."""

    def __init__(self, raw: bytes, start: int, line: int) -> None:
        self.raw = raw
        self.start = start
        self.end = start + len(raw)
        self.line = line

    @property
    def style(self) -> Style:
        if self.raw.startswith(b"//"):
            return "line"
        return "javadoc" if self.raw.startswith(b"/**") else "block"

    @cached_property
    def lines(self) -> list[str]:
        """The text of each source line, without markers and margins."""
        text = self.raw.decode()
        if self.style == "line":
            return [line.lstrip(" \t/").strip() for line in text.split("\n")]
        return [line.strip().strip("*").strip() for line in text[2:].removesuffix("*/").split("\n")]

    @cached_property
    def wording(self) -> bytes:
        """The same for two comments that differ only in wrapping, indentation and style."""
        return self.raw.translate(None, b" \t\n/*")


def find_comments(source: bytes) -> list[Comment]:
    comments = []
    line, counted = 1, 0
    for match in LEXEME.finditer(source):
        if source[match.start()] == _SLASH:
            for start, raw in _split_after_code(source, match.start(), match.group()):
                line += source.count(b"\n", counted, start)
                counted = start
                comments.append(Comment(raw, start, line))
    return comments


def _split_after_code(source: bytes, start: int, raw: bytes) -> Iterator[tuple[int, bytes]]:
    """A `//` comment that trails code continues only on lines that are indented deeper, or with its link."""
    if raw[1] == _SLASH and b"\n" in raw:
        code = source[source.rfind(b"\n", 0, start) + 1 : start]
        first, _, rest = raw.partition(b"\n")
        if code.strip() and _indent(rest) <= _indent(code) and not _continues_with_a_link(first, rest):
            yield start, first
            rest = rest.lstrip()
            yield start + len(raw) - len(rest), rest
            return
    yield start, raw


def _continues_with_a_link(first: bytes, rest: bytes) -> bool:
    starts_with_link = re.match(rb"(?i)\s*//\s*(?:see:? )?\(?(?:https?://|[A-Z]+-\d+\W*(?:\n|\Z))", rest)
    return bool(starts_with_link or re.search(rb"(?:https?://\S*[/=-]|\b[sS]ee:?)\s*\Z", first[-200:]))


def _indent(line: bytes) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def blank_comments(source: bytes) -> bytes:
    """The source at the same offsets, with comments as spaces and the spaces in literals as control bytes.

    All white space that is left is layout, so two pieces of code are the same if they are equal without it.
    """
    return LEXEME.sub(_blank, source)


def _blank(match: re.Match[bytes]) -> bytes:
    lexeme = match.group()
    if lexeme[0] == _SLASH:
        return lexeme.translate(_BLANK_OUT)
    return lexeme if lexeme.startswith(b'"""') else lexeme.translate(_KEEP_SPACES)
