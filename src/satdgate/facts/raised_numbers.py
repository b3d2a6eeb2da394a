"""Which Java files could hold a debt that a change to the build makes ready.

A debt turns ready only if its number lies between an old and a new number of a build file. Comparing the files' lines
gives those spans without parsing anything, and one search of the tree gives the files. The builds then decide.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set

from satdgate.facts.snapshots import GitSnapshot, Snapshot
from satdgate.facts.version_order import release_numbers

Span = tuple[tuple[int, ...], tuple[int, ...]]  # from the old numbers to the new

_NUMBER = re.compile(r"(?<![\d.])(\d{1,9}(?:[._]\d{1,9}){0,5})[\w.-]{0,40}")
_SETS_A_LEVEL = re.compile(
    r"<(?:maven\.compiler\.)?(?:release|source)>|Compatibility|[tT]oolchain|release|java.?version"
)
_LONGEST_LINE = 500
_MOST_LISTED, _FEW_PATTERNS = 40, 8
_ANY_NUMBER = r"[0-9]([.][0-9xX]|[ :+]|[.,)]( |$)|$)"
_IS_CODE = re.compile(r"(?!\s*\*|.*(?://|/\*|@Disabled|@Ignore))(?![\s+]*\")(?:.*[;{]\s*\Z|.*(?:\w\(|=))")
_IN_PROSE = re.compile(r"(?i)(?:(?<![\w.])v?|java|jdk|jre|(?<=[a-z])(?=\d+\.))(\d{1,4}(?:\.\d{1,4})*)(?![\dA-TV-Z])")
_TELLS_HISTORY = re.compile(r"(?i)(?:since|license, version|license-) ?v?[\d.]+")


def files_naming_raised_numbers(
    paths: Iterable[str], before: Snapshot, after: GitSnapshot, known: Set[str]
) -> set[str]:
    """`paths` are the changed build files, and `known` the Java files that need no search."""
    spans = {span for path in paths for span in _spans(before.read(path) or b"", after.read(path) or b"")}
    spans |= {_other_java_spelling(span) for span in spans}
    if not spans:
        return set()
    patterns = sorted(set(map(_pattern, spans)))
    lines, unsearched = after.search_java("|".join(patterns) if len(patterns) <= _FEW_PATTERNS else _ANY_NUMBER)
    paths_by_number = defaultdict(set)
    for path, line in lines:
        for number in () if path in known else _numbers_in_prose(line[:_LONGEST_LINE]):
            paths_by_number[number].add(path)
    return set(unsearched).union(*(paths for number, paths in paths_by_number.items() if _lies_in(number, spans)))


def _spans(old: bytes, new: bytes) -> Iterator[Span]:
    was, now = (Counter(data.decode(errors="replace").split("\n")) for data in (old, new))
    removed, added = _numbers_by_setting(was - now), _numbers_by_setting(now - was)
    replaced = [number for setting, numbers in removed.items() if setting not in added for number in numbers]
    for setting, numbers in added.items():
        earlier = removed.get(setting) or replaced or ([(5,)] if _SETS_A_LEVEL.search(setting[0]) else [])
        if earlier and min(earlier) <= max(numbers):
            yield min(earlier), max(numbers)


def _numbers_by_setting(lines: Iterable[str]) -> dict[tuple[str, int], list[tuple[int, ...]]]:
    """A setting is a line without its numbers, and a number's position in it."""
    numbers = defaultdict(list)
    for line in (line.strip()[:_LONGEST_LINE] for line in lines):
        for position, number in enumerate(_NUMBER.findall(line)):
            numbers[_NUMBER.sub("", line), position].append(release_numbers(number.replace("_", ".")))
    return numbers


def _other_java_spelling(span: Span) -> Span:
    """Java 8 is also 1.8."""
    low, high = (each[1] if each[0] == 1 and len(each) == 2 else each[0] if len(each) == 1 else 0 for each in span)
    if not 5 <= low < high:
        return span
    return ((low,), (high,)) if len(span[0]) == 2 else ((1, low), (1, high))


def _pattern(span: Span) -> str:
    (low_major, low_minor, *_), (high_major, high_minor, *_) = ((*numbers, 0) for numbers in span)
    if low_major == high_major and low_minor:
        return rf"{low_major}\.{_any_of(low_minor, high_minor)}"
    majors = _any_of(low_major, high_major)
    return rf"{majors}([^0-9A-Za-z_;]|$)"  # a pattern that starts with its digits is searched for fastest


def _any_of(low: int, high: int) -> str:
    return f"({'|'.join(map(str, range(low, high + 1)))})" if high - low < _MOST_LISTED else "[0-9]+"


def _numbers_in_prose(line: str) -> list[str]:
    return [] if _IS_CODE.match(line) else _IN_PROSE.findall(_TELLS_HISTORY.sub("", line))


def _lies_in(number: str, spans: set[Span]) -> bool:
    parts = release_numbers(number)
    return any(low[: len(parts)] <= parts <= (*high, 0, 0) for low, high in spans)
