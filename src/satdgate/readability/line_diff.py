"""Which lines differ between two versions of a file."""

from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

from satdgate.readability.revision import Revision

_MAX_ALIGNED = 20_000**2  # old lines times new lines; a larger difference is one hunk


class Hunk(NamedTuple):
    """Line indexes, from 0. One of the ranges may be empty."""

    old: range
    new: range


def find_hunks(old: Revision, new: Revision) -> list[Hunk]:
    """Both texts count, because opening a block comment changes the code on lines that read the same."""
    if not old.code:
        return [Hunk(range(0), range(len(new.code_lines) - new.code.endswith(b"\n")))] if new.code else []
    head = min(Prefix.similarity(old.file.source, new.file.source), Prefix.similarity(old.code, new.code))
    tail = min(
        Postfix.similarity(old.file.source[head:], new.file.source[head:]),
        Postfix.similarity(old.code[head:], new.code[head:]),
    )
    start, lines_below = old.code.count(b"\n", 0, head), old.code.count(b"\n", len(old.code) - tail)
    old_rest, new_rest = (range(start, len(side.code_lines) - lines_below) for side in (old, new))
    if len(old_rest) * len(new_rest) > _MAX_ALIGNED:
        return [Hunk(old_rest, new_rest)]
    hunks = []
    old_at = new_at = start
    for block in Indel.editops(_hashes(old, old_rest), _hashes(new, new_rest)).as_matching_blocks():
        old_next, new_next = start + block.a, start + block.b
        if (old_next, new_next) != (old_at, new_at):
            hunks.append(Hunk(range(old_at, old_next), range(new_at, new_next)))
        old_at, new_at = old_next + block.size, new_next + block.size
    return hunks


def _hashes(revision: Revision, lines: range) -> list[int]:
    part = slice(lines.start, lines.stop)
    return list(map(hash, zip(revision.source_lines[part], revision.code_lines[part], strict=True)))
