"""A member's edit, piece by piece. A piece is a statement, or a header up to its brace, so layout is no change."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from satdgate.java.members import Member

_PIECE = re.compile(rb"[^;{}]*[;{}]|[^;{}]+")
_MAX_ALIGNED = 300  # aligning takes quadratic time, so a longer changed stretch counts as replaced
_MAX_BYTES = 60_000


class Piece(NamedTuple):
    code: bytes
    end: int  # its offset in the file


class Hunk(NamedTuple):
    start: int  # indexes of old pieces; equal where code was only added
    stop: int
    removed: bytes
    added: bytes
    added_pieces: int


def pieces(member: Member) -> list[Piece]:
    found = _PIECE.finditer(member.file.code, member.start, min(member.end, member.start + _MAX_BYTES))
    return [Piece(match[0], match.end()) for match in found]


def hunks(old: list[Piece], new: list[Piece]) -> list[Hunk]:
    was, now = ([piece.code.translate(None, b" \t\n") for piece in side] for side in (old, new))
    head = _common_start(was, now)
    tail = _common_start(was[head:][::-1], now[head:][::-1])
    was, now = was[head : len(was) - tail], now[head : len(now) - tail]
    spans = [(0, len(was), 0, len(now))]
    if max(len(was), len(now)) <= _MAX_ALIGNED:
        spans = [span[1:] for span in SequenceMatcher(None, was, now, False).get_opcodes() if span[0] != "equal"]
    found = []
    for span in spans:
        old_start, old_stop, new_start, new_stop = (head + index for index in span)
        removed, added = old[old_start:old_stop], new[new_start:new_stop]
        found.append(Hunk(old_start, old_stop, joined(removed), joined(added), len(added)))
    return found


def _common_start(one: list[bytes], other: list[bytes]) -> int:
    shorter = min(len(one), len(other))
    return next((index for index in range(shorter) if one[index] != other[index]), shorter)


def joined(some: list[Piece]) -> bytes:
    return b" ".join(piece.code for piece in some)
