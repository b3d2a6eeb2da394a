"""Two versions of a file, with what several families of measures need to know about them."""

from bisect import bisect_right
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from satdgate.java.diff import Edit, tree_edits
from satdgate.java.matching import match_members
from satdgate.java.members import Member
from satdgate.java.source import JavaFile
from satdgate.readability.sides import Hunk, Side, find_hunks, words

MAX_MEMBERS_DIFFED = 24  # a sample this large shows what kind of change it is


class ChangedMembers(NamedTuple):
    edited: list[tuple[Member, Member]]  # their code differs, or, for types, their name
    removed: list[Member]
    added: list[Member]


class Comparison:
    def __init__(self, before: JavaFile, after: JavaFile) -> None:
        self.old, self.new = self.sides = Side(before), Side(after)
        self.hunks = find_hunks(self.old, self.new)

    @cached_property
    def kept_code(self) -> bytes:
        """The code below the imports that both versions have."""
        lines = self.new.code_lines
        position = self.new.file.code.count(b"\n", 0, self.new.body_start) + bool(self.new.body_start)
        kept = []
        for hunk in self.hunks:
            kept += lines[position : hunk.new.start]
            position = max(position, hunk.new.stop)
        return b"\n".join(kept + lines[position:])

    @cached_property
    def kept_words(self) -> list[bytes]:
        return words(self.kept_code)

    @cached_property
    def kept_vocabulary(self) -> set[bytes]:
        return set(self.kept_words)

    @cached_property
    def surplus(self) -> tuple[Counter[bytes], Counter[bytes]]:
        """The tokens that the old version has more of, and those that the new one has more of."""
        return self.old.tokens - self.new.tokens, self.new.tokens - self.old.tokens

    @cached_property
    def own_names(self) -> tuple[list[bytes], list[bytes]]:
        """The names that only the old version has, and those that only the new one has."""
        kept = self.kept_vocabulary
        lost, gained = (
            [token for token in side.tokens if token[:1].isalpha() and token not in other.tokens and token not in kept]
            for side, other in (self.sides, self.sides[::-1])
        )
        return lost, gained

    @cached_property
    def members(self) -> ChangedMembers:
        found = ChangedMembers([], [], [])
        if not any(self.surplus) and self.old.bare_body == self.new.bare_body:
            return found  # only comments, imports or layout: no need to parse
        self.new.file.parse_from(self.old.file, self.hunks)
        for old, new in match_members(self.old.file, self.new.file):
            if old and new:
                if old.name != new.name if old.kind == "type" else old.bare != new.bare:
                    found.edited.append((old, new))
            elif old:
                found.removed.append(old)
            elif new:
                found.added.append(new)
        found.edited.sort(key=lambda pair: pair[1].start)
        return found

    @cached_property
    def edits(self) -> list[tuple[Member, list[Edit]]]:
        """The tree edits of each edited member, which is given as it is after the change."""
        pairs = [pair for pair in self.members.edited if pair[0].kind != "type"][:MAX_MEMBERS_DIFFED]
        return [(new, tree_edits(old.file, new.file, old.node, new.node)) for old, new in pairs]

    def line_now(self, old_index: int) -> int:
        """The line, from 1, where a line of the old version stands, or would stand, in the new one."""
        hunks_above = bisect_right(self.hunks, old_index, key=lambda hunk: hunk.old.start)
        if not hunks_above:
            return old_index + 1
        hunk = self.hunks[hunks_above - 1]
        if old_index >= hunk.old.stop:
            return self.line_of(hunk, len(hunk.new) + old_index - hunk.old.stop)
        return self.line_of(hunk, max(0, min(old_index - hunk.old.start, len(hunk.new) - 1)))

    def line_of(self, hunk: Hunk, lines_in: int = 0) -> int:
        last_line = len(self.new.source_lines) - (self.new.source_lines[-1] == b"")
        return max(1, min(hunk.new.start + lines_in + 1, last_line))
