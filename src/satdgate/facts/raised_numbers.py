"""The numbers that a change to the build has passed.

A debt turns ready only if its number lies between an old and a new number of a build file. Comparing the files' lines
gives those spans without parsing anything. They are too many rather than too few: the builds then decide.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from satdgate.facts.snapshots import Snapshot
from satdgate.facts.version_order import release_numbers

Span = tuple[tuple[int, ...], tuple[int, ...]]  # from the old numbers to the new

_NUMBER = re.compile(r"(?<![\d.])(\d{1,9}(?:[._]\d{1,9}){0,5})[\w.-]{0,40}")
_SETS_A_LEVEL = re.compile(
    r"<(?:maven\.compiler\.)?(?:release|source)>|Compatibility|[tT]oolchain|release|java.?version"
)
LONGEST_LINE = 500
_OLDEST_JAVA = 5


def raised_spans(build_files: Iterable[str], before: Snapshot, after: Snapshot) -> set[Span]:
    spans = {span for path in build_files for span in _spans(before.read(path) or b"", after.read(path) or b"")}
    return spans | set(map(_other_java_spelling, spans))


def _spans(old: bytes, new: bytes) -> Iterator[Span]:
    was, now = (Counter(data.decode(errors="replace").split("\n")) for data in (old, new))
    removed, added = _numbers_by_setting(was - now), _numbers_by_setting(now - was)
    replaced = [number for setting, numbers in removed.items() if setting not in added for number in numbers]
    for setting, numbers in added.items():
        earlier = removed.get(setting) or replaced
        if not earlier and _SETS_A_LEVEL.search(setting[0]):
            earlier = [(_OLDEST_JAVA,)]
        if earlier and min(earlier) <= max(numbers):
            yield min(earlier), max(numbers)


def _numbers_by_setting(lines: Iterable[str]) -> dict[tuple[str, int], list[tuple[int, ...]]]:
    """A setting is a line without its numbers, and a number's position in it."""
    numbers = defaultdict(list)
    for line in (line.strip()[:LONGEST_LINE] for line in lines):
        for position, number in enumerate(_NUMBER.findall(line)):
            numbers[_NUMBER.sub("", line), position].append(release_numbers(number.replace("_", ".")))
    return numbers


def _other_java_spelling(span: Span) -> Span:
    """Java 8 is also 1.8."""
    low, high = (_as_java_level(numbers) for numbers in span)
    if not _OLDEST_JAVA <= low < high:
        return span
    return ((low,), (high,)) if len(span[0]) == 2 else ((1, low), (1, high))


def _as_java_level(numbers: tuple[int, ...]) -> int:
    """Zero for numbers that cannot be one."""
    return numbers[-1] if numbers[:-1] in ((), (1,)) else 0
