"""Repairs that lie in another file of the change: where a method went, and a test or class that a debt asked for."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from posixpath import basename

from satdgate.changes.versions import FileChange, Version
from satdgate.debt.tracking.audit import Auditor
from satdgate.debt.tracking.records import (
    CHANGED_OTHERWISE,
    GONE,
    UNCHANGED,
    Match,
    Repair,
    Scorer,
    removed_in,
    with_repairs,
)
from satdgate.java.matching import RECOGNISABLE, likeness, match_members
from satdgate.java.members import Member, members, subject_at
from satdgate.java.source import JavaFile
from satdgate.results import Debt

_MAX_HOSTS = 8  # a name that arrives in more files than this identifies nothing
_ENDS_OF_TYPES = bytes.maketrans(b"\t>]", b"   ")
_ASKS_FOR_TESTS = r"(?i)\b(?:un|unit ?|integration ?)?test(?:s|ed|ing|case)?\b|\bcoverage\b"
_TEST_FILE = r"(?:^|/)(?:test/.*|Test[A-Z]\w*|\w*(?:Tests?|IT|TestCase|Spec))\.java$"
_CLASS_NAME = r"(?<=\s)[A-Z][a-z]\w+"


def with_repairs_elsewhere(
    matches: list[Match],
    changes: Sequence[FileChange],
    read: Callable[[Version], JavaFile | None],
    scorer: Scorer | None = None,
) -> list[Match]:
    removed = removed_in(matches)
    if not removed or len(changes) < 2:
        return matches
    files = _OtherFiles(changes, read, scorer)
    repairs = files.of_moved_methods([was.debt for was in removed if was.repair == GONE])
    for was in removed:
        if was.repair == UNCHANGED and files.deliver(was.debt):
            repairs[id(was.debt)] = CHANGED_OTHERWISE
    return with_repairs(matches, repairs)


class _OtherFiles:
    def __init__(
        self, changes: Sequence[FileChange], read: Callable[[Version], JavaFile | None], scorer: Scorer | None
    ) -> None:
        self._changes, self._read, self._scorer = changes, cache(read), scorer
        self._new_classes = {_class_name(after.path) for before, after in changes if after and not before}
        self._tests = [change for change in changes if change.after and re.search(_TEST_FILE, change.path)]
        self._new_members: dict[int, list[Member]] = {}

    def deliver(self, debt: Debt) -> bool:
        """Whether the change brings a class that the debt names, or the tests that it asks for."""
        named = set(re.findall(_CLASS_NAME, debt.text))
        if named & self._new_classes:
            return True
        if not re.search(_ASKS_FOR_TESTS, debt.text):
            return False
        own_class = _class_name(debt.path)
        tested = {own_class} if own_class in named else {own_class, *named}
        for before, after in self._tests:
            assert after
            grew = len(after.data) > (len(before.data) if before else 0)
            if grew and after.path != debt.path and any(_is_about(before, after, name) for name in tested):
                return True
        return False

    def of_moved_methods(self, debts: list[Debt]) -> dict[int, Repair]:
        """Follows a method that left its file, so that dropping its TODO on the way does not pass as a deletion."""
        orphans = [debt for debt in debts if debt.subject and debt.subject.kind == "method"]
        hosts = self._hosts({_method_name(debt) for debt in orphans}) if orphans else {}
        origins = {before.path: before for before, _ in self._changes if before}
        repairs = {}
        for debt in orphans:
            places = hosts.get(_method_name(debt), [])
            origin = self._read(origins[debt.path]) if 0 < len(places) <= _MAX_HOSTS else None
            if origin and (subject := subject_at(origin, debt.offset)):
                namesakes = [new for place in places for new in self._arrivals(place) if new.name == subject.name]
                scored = [(likeness(subject, new), new) for new in namesakes if new.kind == "method"]
                score, heir = max(scored, key=lambda pair: pair[0], default=(0.0, None))
                if heir and score >= RECOGNISABLE:
                    auditor = Auditor(origin, heir.file, self._scorer)
                    repairs[id(debt)] = auditor.repair_in_subject(debt, subject, heir)
        return repairs

    def _hosts(self, names: set[bytes]) -> dict[bytes, list[int]]:
        """For each name, the files that mention it more often than before. Found without parsing."""
        hosts = defaultdict(list)
        for index, (before, after) in enumerate(self._changes):
            if after:
                for name in names & _words_before_brackets(after.data):
                    if before is None or after.data.count(name) > before.data.count(name):
                        hosts[name].append(index)
        return hosts

    def _arrivals(self, index: int) -> list[Member]:
        if index not in self._new_members:
            before, after = (self._read(version) if version else None for version in self._changes[index])
            if before and after:
                self._new_members[index] = [new for old, new in match_members(before, after) if new and not old]
            else:
                self._new_members[index] = members(after) if after else []
        return self._new_members[index]


def _words_before_brackets(source: bytes) -> set[bytes]:
    """They include the names of its methods. Splitting is several times as fast as a pattern."""
    return {piece.rstrip().rpartition(b" ")[2] for piece in source.translate(_ENDS_OF_TYPES).split(b"(")}


def _is_about(before: Version | None, after: Version, name: str) -> bool:
    """Whether a test is named after a class, or mentions it more often than before."""
    return name in _class_name(after.path) or _mentions(after, name) > _mentions(before, name)


def _mentions(version: Version | None, name: str) -> int:
    return len(re.findall(rb"\b%b\b" % re.escape(name.encode()), version.data)) if version else 0


def _class_name(path: str) -> str:
    return basename(path).removesuffix(".java")


def _method_name(debt: Debt) -> bytes:
    assert debt.subject
    return debt.subject.name.removesuffix("()").rpartition(".")[2].encode()
