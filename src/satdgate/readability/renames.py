"""Names that took the place of another."""

from typing import NamedTuple

from satdgate.readability.line_diff import Hunk
from satdgate.readability.revision import MAX_LINE_BYTES, TOKEN, Revision

_MAX_LINES = 100
_VALUES = (b"true", b"false", b"null", b"this", b"super")


class Rename(NamedTuple):
    old: bytes
    new: bytes
    old_index: int
    new_index: int

    def reversed(self) -> "Rename":
        return Rename(self.new, self.old, self.new_index, self.old_index)


def find_renames(old: Revision, new: Revision, hunks: list[Hunk]) -> list[Rename]:
    """Each at the first pair of lines that differ in nothing but names."""
    found: dict[tuple[bytes, bytes], Rename] = {}
    pairs = [pair for hunk in hunks for pair in zip(hunk.old, hunk.new, strict=False)]
    for old_index, new_index in pairs[:_MAX_LINES]:
        old_line, new_line = old.code_lines[old_index][:MAX_LINE_BYTES], new.code_lines[new_index][:MAX_LINE_BYTES]
        if old_line.count(b"(") != new_line.count(b"(") or old_line.count(b".") != new_line.count(b"."):
            continue
        was, now = TOKEN.findall(old_line), TOKEN.findall(new_line)
        if len(was) == len(now) and was[:1] not in ([b"import"], [b"package"]):
            swaps = [(one, other) for one, other in zip(was, now, strict=True) if one != other and one[:1] != b'"']
            if 2 * len(swaps) < len(now) and all(_is_name(one) and _is_name(other) for one, other in swaps):
                for one, other in swaps:
                    found.setdefault((one, other), Rename(one, other, old_index, new_index))
    return list(found.values())


def _is_name(token: bytes) -> bool:
    return token.isascii() and (token[:1].isalpha() or token[:1] == b"_") and token not in _VALUES
