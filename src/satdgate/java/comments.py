"""Comments, found by lexing. No syntax error can hide one, and a file without debt is never parsed for it."""

import re
from functools import cached_property
from itertools import accumulate
from typing import Literal

Style = Literal["line", "block", "javadoc"]

# Every branch starts with a literal, which lets `re` skip plain code at C speed.
_LEXEME = re.compile(
    rb"""(
      //[^\n]*(?:\n[ \t]*//[^\n]*)*
    | /\*[^*]*(?:\*+[^*/][^*]*)*(?:\*+/|\**\Z)
    | \"\"\"[ \t]*\n[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*\"\"\"
    | "[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"
    | '(?:[^'\\\n]|\\[^\n]){1,6}'
    | \\"  # skipped, so that an unclosed string is scanned once and not again from each escaped quote
    )""",
    re.VERBOSE | re.DOTALL,
)
_SLASH = ord("/")
BLANK_OUT = b" " * ord("\n") + b"\n" + b" " * (255 - ord("\n"))  # for `translate`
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


def split_at_lexemes(source: bytes) -> list[bytes]:
    """Plain code at the even places, and a comment or a literal at each odd one."""
    return _LEXEME.split(source)


def find_comments(source: bytes, pieces: list[bytes]) -> list[Comment]:
    comments = []
    line, counted = 1, 0
    ends = list(accumulate(map(len, pieces)))
    for start, raw in zip(ends[::2], pieces[1::2], strict=False):
        if raw[0] == _SLASH:
            line += source.count(b"\n", counted, start)
            counted = start
            if raw[1] == _SLASH and _ends_with_its_line(source, start, raw):
                first, rest = raw.split(b"\n", 1)
                rest = rest.lstrip()
                comments += [Comment(first, start, line), Comment(rest, start + len(raw) - len(rest), line + 1)]
            else:
                comments.append(Comment(raw, start, line))
    return comments


def _ends_with_its_line(source: bytes, start: int, raw: bytes) -> bool:
    """A `//` comment that trails code continues only on lines that are indented deeper, or that plainly go on."""
    first, _, rest = raw.partition(b"\n")
    if not rest:
        return False
    code = source[source.rfind(b"\n", 0, start) + 1 : start]
    return bool(code.strip()) and _indent(rest) <= _indent(code) and not _goes_on(first, rest)


def _goes_on(first: bytes, rest: bytes) -> bool:
    """A formatter may wrap a comment's link, or the rest of its sentence, to the margin."""
    if re.search(rb" (?:the|an|of|to|and|not|that|because)\Z", first[-200:]) and re.match(rb"\s*// [a-z]", rest):
        return True
    starts_with_link = re.match(rb"(?i)\s*//\s*(?:see:? )?\(?(?:https?://|[A-Z]+-\d+\W*(?:\n|\Z))", rest)
    return bool(starts_with_link or re.search(rb"(?:https?://\S*[/=-]|\b[sS]ee:?)\s*\Z", first[-200:]))


def _indent(line: bytes) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def blank_comments(pieces: list[bytes]) -> bytes:
    """The source at the same offsets, with comments as spaces and the spaces in literals as control bytes.

    All white space that is left is layout, so two pieces of code are the same if they are equal without it.
    """
    blanked = pieces.copy()
    blanked[1::2] = map(_blank, pieces[1::2])
    return b"".join(blanked)


def _blank(lexeme: bytes) -> bytes:
    if lexeme[0] == _SLASH:
        return lexeme.translate(BLANK_OUT)
    return lexeme if lexeme.startswith(b'"""') else lexeme.translate(_KEEP_SPACES)
