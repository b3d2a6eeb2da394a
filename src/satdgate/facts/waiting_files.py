"""Which Java files could hold a debt that waits for a raised number.

Parsing is what costs, so a file must pass three cheaper tests. Git finds the digits or, where many numbers were
raised, a word that can make a debt. That line is not code. Its comment has such a word, and uses the number as a
version.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import cache
from itertools import compress, count

from satdgate.changes.git import Repository
from satdgate.debt.debt_words import DISABLES_A_TEST, debt_words
from satdgate.facts.raised_numbers import LONGEST_LINE, Span
from satdgate.facts.snapshots import FolderSnapshot, Snapshot
from satdgate.facts.tree_search import search_java
from satdgate.facts.version_order import release_numbers
from satdgate.java.comments import find_comments, split_at_lexemes

_MOST_LISTED, _FEW_PATTERNS = 40, 8
_LONGEST_REASON = 5  # lines
_STARTS_A_NUMBER = r"(?<![0-9#])(?<![0-9][.])(?<!License, Version )(?<!LICENSE-)"
_HAS_PROSE = re.compile(r"""\A\s*\*|\A[\s+]*"|(?<!:)//|/\*|@deprecated|\{@|@[\w.]*(?:Disabled|Ignore)""")
_LOOKS_LIKE_CODE = re.compile(r"[;{]\s*\Z|\w\(|=")
_NUMBER_IN_PROSE = re.compile(
    r"(?i)(?:(?<![\w.#$%=+-])v?|(?:java|jdk|jre)-?|(?<=[a-z])-?(?=\d+\.[\dx]))(\d{1,4}(?:\.\d{1,4})*)(?![\dA-LN-QSTV-Z])"
)
_NO_CONDITION = re.compile(r"(?i)since v?[\d.]+|license, version [\d.]+|https?://\S+")


def files_that_may_wait(
    repo: Repository, commit: str | None, snapshot: Snapshot, spans: Set[Span], tags: Iterable[str], known: Set[str]
) -> set[str]:
    """`snapshot` reads the files of `commit`, which is None for the index. Paths in `known` are passed over."""
    patterns, words = sorted(set(map(_pattern, spans))), debt_words(tags)
    is_by_number = len(patterns) <= _FEW_PATTERNS  # otherwise nearly any number would do
    if is_by_number:
        found = search_java(repo, commit, "|".join(patterns), _STARTS_A_NUMBER)
    else:
        found = search_java(repo, commit, words.pattern, ignore_case=True)

    @cache  # a licence's line stands in every file
    def is_telling(line: str) -> bool:
        return not _is_code(line) and (not is_by_number or _any_lies_in(spans, _numbers_in_prose(line)))

    lines_by_path = defaultdict(set)
    for path, line in found.lines:
        if path not in known and is_telling(line[:LONGEST_LINE]):
            lines_by_path[path].add(line.rstrip("\r"))
    files = FolderSnapshot(repo.root) if found.is_from_disk else snapshot
    paths = set(found.unsearched)
    for path, lines in lines_by_path.items():
        remarks = (remark for remark in _remarks_at(lines, files.read(path) or b"") if words.search(remark))
        if any(_any_lies_in(spans, _versions_in(remark)) for remark in remarks):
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
    return _NUMBER_IN_PROSE.findall(_NO_CONDITION.sub("", line))


def _versions_in(comment: str) -> list[str]:
    from satdgate.debt.conditions.mentions import mentions

    return [mention.number for mention in mentions(comment)]


def _remarks_at(lines: Set[str], data: bytes) -> Iterator[str]:
    """The comments that hold one of these lines, and the annotations, as a disabled test's reason stands in one."""
    source = data.replace(b"\r", b"")
    all_lines = source.decode(errors="replace").split("\n")
    indexes = set(compress(count(), map(lines.__contains__, all_lines)))
    for comment in find_comments(source, split_at_lexemes(source)):
        first, end = comment.line - 1, comment.line + comment.raw.count(b"\n")
        if not indexes.isdisjoint(range(first, end)) and re.search(rb"[0-9]", comment.raw):
            yield _as_prose(all_lines[first:end])
    for index in indexes:
        near = all_lines[max(0, index - _LONGEST_REASON) : index + _LONGEST_REASON]
        if re.search(DISABLES_A_TEST, "\n".join(near)):
            yield _as_prose(near)


def _as_prose(lines: list[str]) -> str:
    text = "\n".join(line[:LONGEST_LINE] for line in lines)
    # What follows may be no part of the debt, and so must not change the meaning of a number that ends its line.
    text = re.sub(r'(?<=[\dx])"?\)? *\n', " ; ", text)
    return re.sub(r'(?<!:)//+|/\*|\*/|"\s*\+\s*"|"|\n(?:\s*\*(?!/))?', " ", text)


def _is_code(line: str) -> bool:
    """A line with neither sign may be the inside of a block comment."""
    return not _HAS_PROSE.search(line) and bool(_LOOKS_LIKE_CODE.search(line))
