"""Two versions of a file, with what several checks need to know about the difference."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from satdgate.java.source import JavaFile
from satdgate.pairing import pair_by_key, pair_by_score, similarity
from satdgate.readability.line_diff import Hunk, find_hunks
from satdgate.readability.methods import Method, touched_methods
from satdgate.readability.renames import Rename, find_renames
from satdgate.readability.revision import SPACE, Revision, Text

MethodPair = tuple[Method | None, Method | None]

_RENAMED_FROM = 0.5  # the share of its lines that a renamed method keeps


@dataclass
class FileDiff:
    """Checks look for what `new` has and `old` had not. Run on the reversed diff, they find what was repaired."""

    old: Revision
    new: Revision
    hunks: list[Hunk]
    method_pairs: list[MethodPair]
    renames: list[Rename]
    tags: Sequence[bytes]  # of debt comments, which other rules judge

    def __post_init__(self) -> None:
        present = [(now, was) for was, now in self.method_pairs if now]
        # Each touched method of the new version, in source order, with what it was.
        self.methods = dict(sorted(present, key=lambda pair: pair[0].body.start))
        self._in_order = list(self.methods)
        self._first_lines = [method.lines.start for method in self.methods]

    @classmethod
    def between(cls, before: JavaFile | None, after: JavaFile, tags: Sequence[str]) -> "FileDiff":
        if before and before.source > after.source:
            # Ties in the alignment then fall the same way for a change and for its revert.
            return cls.between(after, before, tags).reversal
        old, new = Revision(before or JavaFile(after.path, b"")), Revision(after)
        hunks = find_hunks(old, new)
        old.mark_changed([hunk.old for hunk in hunks])
        new.mark_changed([hunk.new for hunk in hunks])
        pairs, renames = [], []
        if old.has_changed_code or new.has_changed_code:
            pairs = _pair_methods(touched_methods(old), touched_methods(new))
            renames = find_renames(old, new, hunks)
        return cls(old, new, hunks, pairs, renames, [tag.encode() for tag in tags])

    @cached_property
    def reversal(self) -> "FileDiff":
        hunks = [Hunk(hunk.new, hunk.old) for hunk in self.hunks]
        pairs = [(now, was) for was, now in self.method_pairs]
        return FileDiff(self.new, self.old, hunks, pairs, [rename.reversed() for rename in self.renames], self.tags)

    @property
    def is_new_file(self) -> bool:
        return not self.old.code

    @cached_property
    def written(self) -> set[int]:
        """The changed lines with code that did not merely move or change its spacing."""
        old, new = self.old, self.new
        if not new.has_changed_code:
            return set()
        if not old.has_changed_code:
            return set(compress(new.changed, new.changed_code.split(b"\n")[1:]))
        available = Counter(old.changed_code.translate(None, SPACE).split(b"\n"))
        found = set()
        for index, line in zip(new.changed, new.changed_code.translate(None, SPACE).split(b"\n")[1:], strict=False):
            if available.get(line):
                available[line] -= 1
            elif line:
                found.add(index)
        return found

    def introduced(self, *patterns: bytes, text: Text = "code") -> list[tuple[int, bytes]]:
        """The matches that the new version has more of. One that was only moved or edited is not among them."""
        found = self.new.matches(*patterns, text=text)
        return surplus(found, self.old.matches(*patterns, text=text)) if found else found

    def method_at(self, index: int) -> Method | None:
        position = bisect_right(self._first_lines, index)
        return self._in_order[position - 1] if position and index in self._in_order[position - 1].lines else None

    def old_index(self, index: int) -> int:
        """Where a line of the new version stood, or would have stood, in the old one."""
        position = bisect_right(self.hunks, index, key=lambda hunk: hunk.new.start)
        if not position:
            return index
        old, new = self.hunks[position - 1]
        found = old.stop + index - new.stop if index >= new.stop else old.start + min(index - new.start, len(old) - 1)
        return max(0, min(found, len(self.old.code_lines) - 1))

    def is_debt(self, comment: bytes) -> bool:
        return any(tag in comment for tag in self.tags)


def surplus(found: list[tuple[int, bytes]], earlier: list[tuple[int, bytes]]) -> list[tuple[int, bytes]]:
    """As many lines and texts as there are more of, chosen among those whose text is new."""
    count = len(found) - len(earlier)
    if count <= 0 or not earlier:
        return found[: max(count, 0)]
    _, unmatched, _ = pair_by_key(found, earlier, lambda match: match[1].strip())
    return unmatched[:count]


def _pair_methods(old: list[Method], new: list[Method]) -> list[MethodPair]:
    same, old, new = pair_by_key(old, new, lambda method: (method.label, *method.parameters))
    overloads, old, new = pair_by_score(
        old, new, lambda method: (other for other in new if other.name == method.name), _likeness, 0.0
    )
    renamed, old, new = pair_by_score(old, new, lambda _: new, _likeness, _RENAMED_FROM)
    return [*same, *overloads, *renamed, *((method, None) for method in old), *((None, method) for method in new)]


def _likeness(one: Method, other: Method) -> float:
    return similarity(one.code_lines[1:-1], other.code_lines[1:-1])
