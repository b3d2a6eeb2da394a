"""Which Java files could hold a debt that waits for a raised number.

Parsing is what costs, so a file must pass three cheaper tests. Git finds the digits. They stand as a number, in a line
that is not code. The comment around that line has a word that can make it a debt, and uses the number as a version.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from satdgate.changes.git import Repository
from satdgate.debt.debt_words import DISABLES_A_TEST
from satdgate.facts.raised_numbers import LONGEST_LINE, Span
from satdgate.facts.snapshots import FolderSnapshot, Snapshot
from satdgate.facts.tree_search import search_java
from satdgate.facts.version_order import release_numbers
from satdgate.java.comments import find_comments, split_at_lexemes

_MOST_LISTED, _FEW_PATTERNS = 40, 8
_LONGEST_REASON = 5  # lines
_ANY_NUMBER = r"[0-9]([.][0-9xX]|[ :+]|[.,)]( |$)|$)"
_STARTS_A_NUMBER = r"(?<![0-9#])(?<![0-9][.])(?<!License, Version )(?<!LICENSE-)"
_HAS_PROSE = re.compile(r"""\A\s*\*|\A[\s+]*"|(?<!:)//|/\*|@deprecated|\{@|@[\w.]*(?:Disabled|Ignore)""")
_LOOKS_LIKE_CODE = re.compile(r"[;{]\s*\Z|\w\(|=")
_NUMBER_IN_PROSE = re.compile(
    r"(?i)(?:(?<![\w.#$%=+-])v?|(?:java|jdk|jre)-?|(?<=[a-z])-?(?=\d+\.[\dx]))(\d{1,4}(?:\.\d{1,4})*)(?![\dA-LN-QSTV-Z])"
)
_NO_CONDITION = re.compile(r"(?i)since v?[\d.]+|license, version [\d.]+|https?://\S+")


def files_that_may_wait(
    repo: Repository,
    commit: str | None,
    snapshot: Snapshot,
    spans: Set[Span],
    debt_words: re.Pattern[str],
    known: Set[str],
) -> set[str]:
    """`snapshot` reads the files of `commit`, which is None for the index. Paths in `known` are passed over."""
    patterns = sorted(set(map(_pattern, spans)))
    if len(patterns) <= _FEW_PATTERNS:
        found = search_java(repo, commit, "|".join(patterns), _STARTS_A_NUMBER)
    else:
        found = search_java(repo, commit, _ANY_NUMBER)
    others = [(path, line) for path, line in found.lines if path not in known]
    distinct = {line for _, line in others}  # a licence's line stands in every file
    telling = {line for line in distinct if _any_lies_in(spans, _numbers_in_prose(line[:LONGEST_LINE]))}
    lines_by_path = defaultdict(set)
    for path, line in others:
        if line in telling:
            lines_by_path[path].add(line.rstrip("\r"))
    files = FolderSnapshot(repo.root) if found.is_from_disk else snapshot
    paths = set(found.unsearched)
    for path, lines in lines_by_path.items():
        comments = filter(debt_words.search, _remarks_at(lines, files.read(path) or b""))
        if any(_any_lies_in(spans, _versions_in(comment)) for comment in comments):
            paths.add(path)
    return paths


def _pattern(span: Span) -> str:
    (low_major, low_minor, *_), (high_major, high_minor, *_) = ((*numbers, 0) for numbers in span)
    if low_major == high_major and low_minor:
        return rf"{low_major}\.{_any_of(low_minor, high_minor)}"
    majors = _any_of(low_major, high_major)
    return rf"{majors}([^0-9A-Za-z_;]|[uU_][0-9]|$)"  # a pattern that starts with its digits is searched for fastest


def _any_of(low: int, high: int) -> str:
    return f"({'|'.join(map(str, range(low, high + 1)))})" if high - low < _MOST_LISTED else "[0-9]+"


def _any_lies_in(spans: Set[Span], numbers: Iterable[str]) -> bool:
    parsed = map(release_numbers, numbers)
    return any(low[: len(number)] <= number <= (*high, 0, 0) for number in parsed for low, high in spans)


def _numbers_in_prose(line: str) -> list[str]:
    return [] if _is_code(line) else _NUMBER_IN_PROSE.findall(_NO_CONDITION.sub("", line))


def _versions_in(comment: str) -> list[str]:
    from satdgate.debt.conditions.mentions import mentions

    return [mention.number for mention in mentions(comment)]


def _remarks_at(lines: Set[str], data: bytes) -> Iterator[str]:
    """The comments that hold one of these lines, and the annotations, as a disabled test's reason stands in one."""
    source = data.replace(b"\r", b"")
    all_lines = source.decode(errors="replace").split("\n")
    numbers = {number for number, line in enumerate(all_lines, 1) if line in lines}
    for comment in find_comments(source, split_at_lexemes(source)):
        own = range(comment.line, comment.line + comment.raw.count(b"\n") + 1)
        if not numbers.isdisjoint(own):
            yield _as_prose(all_lines, own, numbers)
    for number in numbers:
        near = range(max(1, number - _LONGEST_REASON), min(number + 1, len(all_lines)) + 1)
        if any(re.search(DISABLES_A_TEST, all_lines[each - 1]) for each in near):
            yield _as_prose(all_lines, near, numbers)


def _as_prose(all_lines: list[str], chosen: range, numbers: Set[int]) -> str:
    # What follows may be no part of the debt, and so must not change the meaning of a number that ends its line.
    texts = (all_lines[number - 1][:LONGEST_LINE] + (" ;" if number in numbers else "") for number in chosen)
    return re.sub(r'(?<!:)//+|/\*|\*/|"\s*\+\s*"|"', " ", " ".join(texts))


def _is_code(line: str) -> bool:
    """A line with neither sign may be the inside of a block comment."""
    return not _HAS_PROSE.search(line) and bool(_LOOKS_LIKE_CODE.search(line))
