"""Pairs the debts that are left over in all the files of a change: those that moved or were reworded."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import NamedTuple
from zlib import crc32

from satdgate.debt.tracking.records import UNCHANGED, Match, Occurrence, removed_in, wording
from satdgate.debt.tracking.rewording import Circumstances, Phrasing, circumstances, phrasing, rewording_score
from satdgate.pairing import MAX_CANDIDATES, pair_by_key, pair_by_score

_TIE_BREAK = 1e-18  # so that a checksum never outweighs a letter


class _Leftover(NamedTuple):
    occurrence: Occurrence
    phrasing: Phrasing


# From the surest to the least sure. `id(each)` is a key that nothing else has.
_KEYS: list[Callable[[_Leftover], Hashable]] = [
    lambda each: (_wording(each), each.occurrence.following_code),
    lambda each: (each.phrasing.gist, each.occurrence.subject_key or id(each)),
    lambda each: (_wording(each), _subject_name(each.occurrence)),
    lambda each: (_wording(each), each.occurrence.debt.path),
    # A bare tag or an IDE's stub is the same debt in another file only if its code came along.
    lambda each: id(each) if each.phrasing.is_generic else _wording(each),
]
# A disabled test is the same debt as long as it is the same test, whatever reason it gives.
_TEST_KEYS: list[Callable[[_Leftover], Hashable]] = [
    lambda each: each.occurrence.subject_key or id(each),
    lambda each: (_wording(each), _subject_name(each.occurrence)),
]


def match_across_files(matches: list[Match]) -> list[Match]:
    old = removed_in(matches)
    new = [match.now for match in matches if match.now and not match.was and not match.is_inherited]
    if not old or not new:
        return matches
    gone, tests_gone = _comments_and_tests(old)
    arrived, tests_arrived = _comments_and_tests(new)
    pairs: list[tuple[_Leftover, _Leftover]] = []
    for key in _TEST_KEYS:
        paired, tests_gone, tests_arrived = pair_by_key(tests_gone, tests_arrived, key)
        pairs += paired
    for key in _KEYS:
        paired, gone, arrived = pair_by_key(gone, arrived, key)
        pairs += paired
    paired, gone, arrived = pair_by_score(gone, arrived, _candidate_finder(arrived), _scorer(), at_least=0.0)
    return [
        *(match for match in matches if match.is_inherited or (match.was and match.now)),
        *(match for was, now in pairs + paired for match in _as_matches(was.occurrence, now.occurrence)),
        *(Match(was.occurrence, None) for was in gone + tests_gone),
        *(Match(None, now.occurrence) for now in arrived + tests_arrived),
    ]


def _comments_and_tests(occurrences: list[Occurrence]) -> tuple[list[_Leftover], list[_Leftover]]:
    leftovers = [_Leftover(each, phrasing(each)) for each in occurrences]
    comments = [each for each in leftovers if each.occurrence.debt.origin != "disabled-test"]
    tests = [each for each in leftovers if each.occurrence.debt.origin == "disabled-test"]
    return comments, tests


def _as_matches(was: Occurrence, now: Occurrence) -> list[Match]:
    """Dropping only the tag removes the tagged debt, even where the detector still sees the words."""
    if was.debt.tag and not now.debt.tag and was.repair == UNCHANGED:
        return [Match(was, None), Match(None, now, is_inherited=True)]
    return [Match(was, now)]


def _wording(each: _Leftover) -> str:
    return wording(each.occurrence.debt.text)


def _subject_name(occurrence: Occurrence) -> str | None:
    subject = occurrence.debt.subject
    return subject.name.rpartition(".")[2] if subject else None


def _candidate_finder(arrived: list[_Leftover]) -> Callable[[_Leftover], Iterator[_Leftover]]:
    """A debt's neighbours, then those that share its rarest words: no debt is compared with all the others."""

    def keys(each: _Leftover) -> list[Hashable]:
        subject_key = each.occurrence.subject_key
        return [(subject_key, each.occurrence.following_code), subject_key, *dict.fromkeys(each.phrasing.gist.split())]

    index: defaultdict[Hashable, list[_Leftover]] = defaultdict(list)
    for each in arrived:
        for key in keys(each):
            index[key].append(each)

    def candidates(each: _Leftover) -> Iterator[_Leftover]:
        for sharing in sorted((index.get(key, []) for key in keys(each) if key), key=len):
            yield from sharing[:MAX_CANDIDATES]

    return candidates


def _scorer() -> Callable[[_Leftover, _Leftover], float]:
    @cache  # a sweep rewords thousands of identical comments
    def score(was: Phrasing, now: Phrasing, where: Circumstances) -> float:
        # Ties are broken by the two texts alone, so that a change and its reversal pair the same debts.
        checksum = crc32("\0".join(sorted((was.text, now.text))).encode())
        return rewording_score(was, now, where) + checksum * _TIE_BREAK

    return lambda was, now: score(was.phrasing, now.phrasing, circumstances(was.occurrence, now.occurrence))
