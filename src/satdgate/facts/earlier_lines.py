"""Finds a debt in an earlier version of a file, although its comment has since been re-wrapped, retagged or moved."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_PUNCTUATION_IN_A_LINE = _PUNCTUATION.replace(b"\n", b"")
_KEY_LENGTH = 60  # enough to tell debts apart, and an edit further on is still the same debt
_DISTINCTIVE_LENGTH = 12
_TYPO_SIMILARITY = 90
_COMMENT = re.compile(rb"(?://|/\*|^\s*\*|(?=@Disabled|@Ignore))(.*)")
# What people add to an old comment without changing what it admits: a tag, a ticket, a link, a date.
_BOOKKEEPING = re.compile(rb"(?i)\b(?:todo|fixme|xxx|hack)\b\s?(?:[(\[][^)\]]*[)\]])?|(?<!\S)\S*\d\S*")


class Mark(NamedTuple):
    """A debt in one version of a file."""

    line: int
    key: bytes  # the first letters and digits of its text

    @property
    def is_distinctive(self) -> bool:
        return len(self.key) >= _DISTINCTIVE_LENGTH


def mark(line: int, text: bytes) -> Mark:
    return Mark(line, letters(text)[:_KEY_LENGTH])


def as_git_counts(found: Mark, data: bytes) -> Mark:
    """For Java, a carriage return alone ends a line; for git it does not."""
    if data.count(b"\r") == data.count(b"\r\n"):
        return found
    return found._replace(line=1 + sum(line.endswith(b"\n") for line in data.splitlines(True)[: found.line - 1]))


def letters(text: bytes) -> bytes:
    """Without all that a formatter may change: white space, comment markers, punctuation and case."""
    return text.lower().translate(None, _PUNCTUATION)


class FileEdit:
    """Two versions of a file. Lines are counted as git counts them."""

    def __init__(self, old: bytes, new: bytes) -> None:
        self._old, self._new = old.split(b"\n"), new.split(b"\n")
        self._old_bare, self._new_bare = (data.translate(None, b" \t\r").split(b"\n") for data in (old, new))

    def earlier(self, now: Mark) -> Mark | None:
        """Where the debt stood before, or None if this edit brought it into the file."""
        if line := self._unchanged.get(now.line):
            return now._replace(line=line)
        return self.removed(now) or self._reworded(now)

    def adds_a_twin(self, line: int) -> bool:
        """Whether there are more such lines than before. A diff cannot tell which of them is the new one."""
        text = self._new_bare[line - 1]
        return self._new_bare.count(text) > self._old_bare.count(text) > 0

    def removed(self, now: Mark) -> Mark | None:
        """The same words, beginning on a line that the edit took out or changed."""
        text, starts = self._old_letters
        position, lines = -1, []
        while now.key and (position := text.find(now.key, position + 1)) >= 0:
            line = bisect_right(starts, position)
            # A few letters, such as a bare tag, must be all that the comment says.
            if line in self._gone and (now.is_distinctive or letters(_comment(self._old[line - 1])) == now.key):
                lines.append(line)
        return now._replace(line=self._nearest(lines, now.line)) if lines else None

    def _reworded(self, now: Mark) -> Mark | None:
        """A comment that went and says much the same: a ticket or some words were added, or a typo was fixed."""
        words = _admission(self._new[now.line - 1]) if now.line <= len(self._new) else b""
        lines = [line for line in self._gone if _says_the_same(_admission(self._old[line - 1]), words)]
        if not lines:
            return None
        line = self._nearest(lines, now.line)
        return mark(line, _comment(self._old[line - 1]))

    def _nearest(self, old_lines: list[int], new_line: int) -> int:
        anchor = next((line for line in range(new_line, 0, -1) if line in self._unchanged), 0)
        expected = self._unchanged.get(anchor, 0) + new_line - anchor
        return min(old_lines, key=lambda line: (abs(line - expected), line))

    @cached_property
    def _unchanged(self) -> dict[int, int]:
        """New line -> old line."""
        blocks = Indel.opcodes(self._old_bare, self._new_bare).as_matching_blocks()
        return {block.b + step: block.a + step for block in blocks for step in range(1, block.size + 1)}

    @cached_property
    def _gone(self) -> set[int]:
        return set(range(1, len(self._old) + 1)).difference(self._unchanged.values())

    @cached_property
    def _old_letters(self) -> tuple[bytes, list[int]]:
        """The old version's letters, and where each of its lines starts among them."""
        lines = b"\n".join(self._old).lower().translate(None, _PUNCTUATION_IN_A_LINE).split(b"\n")
        return b"".join(lines), [0, *accumulate(map(len, lines))]


def _comment(line: bytes) -> bytes:
    found = _COMMENT.search(line)
    return found[1] if found else b""


def _admission(line: bytes) -> bytes:
    return letters(_BOOKKEEPING.sub(b"", _comment(line)[:300]))


def _says_the_same(old: bytes, new: bytes) -> bool:
    shorter, longer = sorted((old, new), key=len)
    is_extended = len(shorter) >= _DISTINCTIVE_LENGTH and longer.startswith(shorter)
    return is_extended or (bool(shorter) and fuzz.ratio(old, new) >= _TYPO_SIMILARITY)
