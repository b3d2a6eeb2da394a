"""New lines that repeat others of the file, exactly or nearly."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from rapidfuzz.distance import Indel

from satdgate.readability.checks.flaw import Flaw, Kind
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.revision import MASK, SPACE

_REMEDY = "extract what they share into one method"
PASTED = Kind("pasted_block", "duplicate-block", _REMEDY, "{count} removed", "duplicated line")
ADAPTED = Kind("adapted_block", "duplicate-block", _REMEDY, "{count} removed", "nearly duplicated line")
REPEATED = Kind("repeated_block", "duplicate-block", _REMEDY, "{count} removed", "duplicated line")  # in plain sight
DOUBLED = Kind(
    "doubled_block", "duplicate-block", "keep one, or extract it into a method", "{count} removed", "duplicated line"
)
KINDS = (PASTED, ADAPTED, REPEATED, DOUBLED)

_IGNORED = SPACE + MASK + b"0123456789"  # so that copies match whatever their literals
_MIN_LINE_BYTES = 8
_MIN_LINES = 2
_MIN_BYTES, _MIN_BYTES_CLOSE_BY = 70, 35
_CLOSE, _CLOSE_IN_A_METHOD = 2, 3  # a copy's distance from its original, in lengths of itself
_ALIKE = 0.72
_MAX_ORIGINALS = 2  # of one line, nearest first
_MAX_SEEDS = 400


class _Copy(NamedTuple):
    """Positions among the lines that have code."""

    start: int
    stop: int
    shift: int  # to the original
    matched_bytes: int
    matched_lines: int


def check(diff: FileDiff) -> Iterator[Flaw]:
    if len(diff.written) < _MIN_LINES:
        return
    every_line = diff.new.code.translate(None, _IGNORED).split(b"\n")
    written = {line for index in diff.written if len(line := every_line[index]) >= _MIN_LINE_BYTES}
    counts = Counter(filter(written.__contains__, every_line))
    repeated = {line for line, count in counts.items() if count > 1 and not line.startswith(b"@")}
    if not repeated:
        return
    indexes = list(compress(range(len(every_line)), every_line))
    lines = list(filter(None, every_line))
    is_written = list(map(diff.written.__contains__, indexes))
    positions = list(compress(range(len(lines)), map(repeated.__contains__, lines)))
    places, old_places = defaultdict(list), defaultdict(list)
    for position in positions:
        places[lines[position]].append(position)
        if not is_written[position]:
            old_places[lines[position]].append(position)

    covered = 0
    for seed in [position for position in positions if is_written[position]][:_MAX_SEEDS]:
        if seed >= covered:
            originals = _nearest(seed, places[lines[seed]], old_places[lines[seed]])
            copies = [_extend(lines, is_written, seed, other - seed, covered) for other in originals]
            copy = max(copies, key=lambda each: each.matched_bytes, default=None)
            if copy and copy.matched_lines >= _MIN_LINES and copy.matched_bytes >= _MIN_BYTES_CLOSE_BY:
                flaw = _as_flaw(diff, indexes, copy)
                if flaw.kind in (REPEATED, DOUBLED) or copy.matched_bytes >= _MIN_BYTES:
                    yield flaw
                    covered = copy.stop


def _nearest(seed: int, places: list[int], old_places: list[int]) -> list[int]:
    """What a line may be a copy of: an equal line above it, or one below that the change did not write."""
    above, below = bisect_left(places, seed), bisect_left(old_places, seed)
    near = places[max(0, above - _MAX_ORIGINALS) : above] + old_places[below : below + _MAX_ORIGINALS]
    return sorted(near, key=lambda other: abs(other - seed))[:_MAX_ORIGINALS]


def _extend(lines: list[bytes], is_written: list[bool], seed: int, shift: int, first: int) -> _Copy:
    """Grows a pair of equal lines both ways, from `first` and not into the original."""
    lowest = max(first, -shift, seed - abs(shift) + 1)
    matched = [*reversed(_alike(lines, is_written, range(seed - 1, lowest - 1, -1), shift)), seed]
    limit = min(len(lines) - max(0, shift), matched[0] + abs(shift))
    matched += _alike(lines, is_written, range(seed + 1, limit), shift)
    stop = matched[-1] + 1
    while stop < limit and lines[stop] == lines[stop + shift] == b"}":
        stop += 1
    return _Copy(matched[0], stop, shift, sum([len(lines[at]) for at in matched]), len(matched))


def _alike(lines: list[bytes], is_written: list[bool], way: range, shift: int) -> list[int]:
    """The written lines on the way that are like those at `shift`, until two in a row are not."""
    matched, misses = [], 0
    for at in way:
        line, original = lines[at], lines[at + shift]
        is_alike = line == original or Indel.normalized_similarity(line, original) >= _ALIKE
        if len(line) < _MIN_LINE_BYTES:
            misses += not is_alike
        elif is_alike and is_written[at]:
            matched.append(at)
            misses = 0
        else:
            misses += 1
        if misses == 2:
            break
    return matched


def _as_flaw(diff: FileDiff, indexes: list[int], copy: _Copy) -> Flaw:
    own, original = indexes[copy.start : copy.stop], indexes[copy.start + copy.shift : copy.stop + copy.shift]
    source = diff.new.source_lines
    is_same = [source[one].strip() == source[other].strip() for one, other in zip(own, original, strict=True)]
    same, distance = sum(is_same), abs(copy.shift) / len(own)
    if same > _MIN_LINES and all(is_same[1:]):  # the body of a copied method is a copy, whatever its name
        own, original = own[-same:], original[-same:]
    is_in_sight = distance <= _CLOSE or (original[0] in diff.written and copy.matched_bytes >= _MIN_BYTES)
    method = diff.method_at(own[0])
    if same < len(own):
        kind = ADAPTED
    elif same > _MIN_LINES and method and original[0] in method.lines and distance <= _CLOSE_IN_A_METHOD:
        kind = DOUBLED
    else:
        kind = REPEATED if is_in_sight and same > _MIN_LINES else PASTED
    verb = "nearly repeat" if kind is ADAPTED else "repeat"
    message = f"lines {own[0] + 1}-{own[-1] + 1} {verb} lines {original[0] + 1}-{original[-1] + 1}"
    return Flaw(kind, own[0], message, len(own), len(own) - same, copy.matched_bytes, distance)
