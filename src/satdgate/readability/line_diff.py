"""Which lines differ between two versions of a file."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

_MAX_ALIGNED = 20_000**2  # old lines times new lines; a larger difference is one hunk


class Hunk(NamedTuple):
    """Line indexes, from 0. One of the ranges may be empty."""

    old: range
    new: range


def find_hunks(old: Sequence[int], new: Sequence[int]) -> list[Hunk]:
    """Each line is given as a hash."""
    start = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[start:], new[start:])
    old_rest, new_rest = old[start : len(old) - tail], new[start : len(new) - tail]
    if len(old_rest) * len(new_rest) > _MAX_ALIGNED:
        return [Hunk(range(start, len(old) - tail), range(start, len(new) - tail))]
    hunks = []
    old_at = new_at = start
    for block in Indel.editops(old_rest, new_rest).as_matching_blocks():
        old_next, new_next = start + block.a, start + block.b
        if (old_next, new_next) != (old_at, new_at):
            hunks.append(Hunk(range(old_at, old_next), range(new_at, new_next)))
        old_at, new_at = old_next + block.size, new_next + block.size
    return hunks
