"""Finds the task tags in a comment, outside its quotations and samples."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from satdgate.debt.debt_words import SPLIT_SPELLINGS
from satdgate.debt.tag_usage import is_tag, is_unspaced, opens
from satdgate.java.comments import Comment
from satdgate.java.source import JavaFile

_MAY_QUOTE = re.compile(r"""://|[{<`"~]""")
_QUOTED = r"""(?isx)
      https?://[!-~]+
    | \{@(?:code|link|linkplain|literal|value|snippet)\b
      (?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,500}\}){0,500}\}){0,1000}\}){0,4000} \}
    | <(pre|code|tt|samp)(?:\s[^<>]{0,200})?> (?:(?!<\1[\s>]).){0,5000}? </\1\s?>
    | (?<![^\n])(```|~~~) .{0,5000}? \n\2
    | `[^`\n]{1,200}`
    | "[^"\n]{0,200}"
"""
_LINK = r"(?:\([^)\n]{0,80}\))?[ /:,]{1,2}"  # as in TODO/FIXME or TODO(jd): XXX
_SPEAKS_OF_TODOS = r"Todo[A-Z]|\btodo-[a-z]|[a-z]_todos\b"  # the program keeps a to-do list
_REACH = 40  # how much text on each side decides what a word is


class Tag(NamedTuple):
    name: str  # as the policy spells it
    start: int
    end: int
    opens: bool  # it begins a line or a clause, or is marked as in `TODO:`


class TagFinder:
    def __init__(self, tags: tuple[str, ...]) -> None:
        self._names = {
            spelling.lower(): tag for tag in tags for spelling in (tag, *SPLIT_SPELLINGS.get(tag.upper(), ()))
        }
        self._needles = [spelling.encode() if spelling.isascii() else b"" for spelling in self._names]
        spellings = sorted(self._names, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, spellings)) or "(?!)", re.IGNORECASE)

    def suspects(self, file: JavaFile) -> list[Comment]:
        """The comments that spell a tag at all."""
        return file.comments_with(self._needles)

    def find(self, text: str) -> Iterator[Tag]:
        """The tags in a comment's text, whose lines are joined by newlines."""
        if not any(self._whole_words(text)):
            return
        if _MAY_QUOTE.search(text):
            text = re.sub(_QUOTED, lambda match: re.sub(r"[^\n]", "_", match.group()), text)
        previous_end = -1
        for name, written, start, end in self._whole_words(text):
            before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
            since_previous = text[previous_end : min(start, previous_end + 100)] if previous_end >= 0 else "?"
            if since_previous.strip(" \t:.") == "\n":  # a bare tag on the line above starts no sentence
                before = ""
            if written == "todo" and re.search(r"\w\n\Z", before) and re.search(_SPEAKS_OF_TODOS, text):
                continue
            if (written.isupper() and re.fullmatch(_LINK, since_previous)) or is_tag(name, written, before, after):
                previous_end = end
                yield Tag(name, start, end, opens(before, after))

    def _whole_words(self, text: str) -> Iterator[tuple[str, str, int, int]]:
        for match in self._pattern.finditer(text):
            start, end = match.span()
            if text[end : end + 2] in ("s:", "S:"):  # "TODOs:" heads a list
                end += 1
            is_joined = _joins(text[start - 1 : start], match[0][0]) or _joins(match[0][-1], text[end : end + 1])
            if not is_joined and (name := self._names.get(match[0].lower())):
                yield name, match[0], start, end


@cache
def tag_finder(tags: tuple[str, ...]) -> TagFinder:
    return TagFinder(tags)


def _joins(left: str, right: str) -> bool:
    """Whether two characters are of one word. A script without spaces ends a word wherever it begins."""
    return all((each.isalnum() or each == "_") and not is_unspaced(each) for each in (left, right))
