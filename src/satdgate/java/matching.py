"""Which member after a change is which member before it."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from posixpath import basename

from satdgate.java.members import Member, members
from satdgate.java.source import JavaFile
from satdgate.pairing import pair_by_key, pair_by_score, similarity

MemberPair = tuple[Member | None, Member | None]

RECOGNISABLE = 0.6  # the share of words that a renamed member has in common with its old self


def match_members(before: JavaFile, after: JavaFile) -> list[MemberPair]:
    """Every member of both files, once. A removed or an added member is paired with None."""
    return _match(members(before), members(after))


class Successors:
    """Looks up what became of any member of the old file, those of local and anonymous classes included."""

    def __init__(self, before: JavaFile, after: JavaFile) -> None:
        self.pairs = match_members(before, after)
        self._by_start = {old.start: new for old, new in self.pairs if old}

    def of(self, member: Member) -> Member | None:
        owners = []
        known = member
        while known.start not in self._by_start and known.owner:
            known = known.owner
            owners.append(known)
        for owner in reversed(owners):
            heir = self._by_start[owner.start]
            for old, new in _match(owner.children, heir.children if heir else []):
                if old:
                    self._by_start[old.start] = new or (heir if heir and _lives_on_in(old, heir) else None)
        return self._by_start.get(member.start)


def _lives_on_in(member: Member, outer: Member) -> bool:
    """A method of an anonymous class may have become a lambda in the method around it."""
    body = member.body
    words = set(member.file.words(body.start_byte, body.end_byte)) - {b"return"} if body else set()
    return len(words.intersection(outer.file.words(outer.start, outer.end))) > RECOGNISABLE * len(words)


def _match(old: list[Member], new: list[Member]) -> list[MemberPair]:
    pairs: list[MemberPair] = []
    exact_keys: list[Callable[[Member], Hashable]] = [
        lambda member: (_place(member), member.kind != "type" and member.bare),
        lambda member: (_place(member), member.parameter_types),
    ]
    for key in exact_keys:
        found, old, new = pair_by_key(old, new, key)
        pairs += found
    for key in (_place, _identity):  # another signature; then a renamed class, or a move to another class
        found, old, new = _pair_most_alike(old, new, key, at_least=0.0)
        pairs += found
    found, old, new = _pair_most_alike(old, new, lambda member: member.kind, at_least=RECOGNISABLE)
    pairs += found
    found, old, new = pair_by_key(old, new, lambda member: _is_main_type(member) or id(member))
    return pairs + found + [(member, None) for member in old] + [(None, member) for member in new]


def _identity(member: Member) -> Hashable:
    return member.identity


def _place(member: Member) -> Hashable:
    return member.owner.name if member.owner else None, member.kind, member.name


def _is_main_type(member: Member) -> bool:
    return member.owner is None and basename(member.file.path) == f"{member.name}.java"


def _pair_most_alike(
    old: list[Member], new: list[Member], key: Callable[[Member], Hashable], at_least: float
) -> tuple[list[tuple[Member, Member]], list[Member], list[Member]]:
    groups = defaultdict(list)
    for member in new:
        groups[key(member)].append(member)
    return pair_by_score(old, new, lambda member: groups.get(key(member), ()), likeness, at_least)


def likeness(one: Member, other: Member) -> float:
    """From 0 to 1: how much of their wording two members share."""
    return similarity(one.wording, other.wording)
