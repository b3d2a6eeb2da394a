"""Follows a method that left its file, so that dropping its TODO on the way does not pass as a deletion."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from satdgate.changes.versions import FileChange
from satdgate.debt.audit import audit
from satdgate.engine.intake import admit
from satdgate.engine.settings import Settings
from satdgate.java.matching import RECOGNISABLE, likeness, match_members
from satdgate.java.members import Member, members, subject_at
from satdgate.java.source import JavaFile
from satdgate.results import Debt

_MAX_HOSTS = 8  # a name that arrives in more files than this identifies nothing
_NAME_BEFORE_A_BRACKET = re.compile(rb"[ \t>\]]([\w$]+)[ \t]?\(")


def audit_relocated(removed: list[Debt], changes: Sequence[FileChange], settings: Settings) -> None:
    orphans = [debt for debt in removed if debt.status == "deleted" and debt.subject and debt.subject.kind == "method"]
    if not orphans or len(changes) < 2:
        return
    hosts = _hosts({_name(debt) for debt in orphans}, changes)
    origins = {change.before.path: index for index, change in enumerate(changes) if change.before}

    @cache
    def side(index: int, new: bool) -> JavaFile | None:
        version = changes[index][new]
        file = admit(version, settings) if version else None
        return file if isinstance(file, JavaFile) else None

    @cache
    def arrivals(index: int) -> list[Member]:
        before, after = side(index, False), side(index, True)
        if before and after:
            return [new for old, new in match_members(before, after) if new and not old]
        return members(after) if after else []

    for debt in orphans:
        places = hosts[_name(debt)]
        origin = side(origins[debt.path], False) if 0 < len(places) <= _MAX_HOSTS else None
        if origin and (subject := subject_at(origin, debt.offset)):
            namesakes = [new for index in places for new in arrivals(index) if new.name == subject.name]
            scored = [(likeness(subject, new), new) for new in namesakes if new.kind == "method"]
            score, heir = max(scored, key=lambda pair: pair[0], default=(0.0, None))
            if score >= RECOGNISABLE:
                debt.status, debt.applied = audit(subject, heir)


def _name(debt: Debt) -> bytes:
    assert debt.subject
    return debt.subject.name.removesuffix("()").rpartition(".")[2].encode()


def _hosts(names: set[bytes], changes: Sequence[FileChange]) -> defaultdict[bytes, list[int]]:
    """For each name, the files that mention it more often than before. Found without parsing."""
    hosts = defaultdict(list)
    for index, (before, after) in enumerate(changes):
        if after:
            for name in names.intersection(_NAME_BEFORE_A_BRACKET.findall(after.data)):
                if before is None or after.data.count(name) > before.data.count(name):
                    hosts[name].append(index)
    return hosts
