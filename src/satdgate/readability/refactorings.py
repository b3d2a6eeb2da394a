"""Refactorings that have a direction. Each is counted on the side that has its result, so undoing one counts too."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from satdgate.java.members import Member
from satdgate.readability.comparison import Comparison
from satdgate.readability.complexity import called, name_line, shape_of
from satdgate.readability.measures import SERIOUS, Fact, Measures
from satdgate.readability.sides import Side, words

_MAX_CANDIDATES = 40
_MIN_LIKENESS = 0.6  # the share of a new method's words that left its callers
_ASSIGNMENT = re.compile(rb"[\w>\]] (\w+) ?= ?([^;\n]+);")
_GUARD = re.compile(rb"\)\s*(?:\{\s*)?(?:return|continue|throw)\b")
_STREAM = (b"stream", b"forEach", b"removeIf")


class Refactoring(NamedTuple):
    kind: str
    subject: str
    line_index: int  # on the side that has the result


# What to say when it is done and when it is undone, and the lean of undoing it.
_WORDING = {
    "extract_method": ("{} extracted", "{} inlined", -1),
    "extract_constant": ("constant {} extracted", "constant {} replaced by its value", -1),
    "extract_variable": ("variable `{}` extracted", "variable `{}` inlined", 0),
    "guard_clause": ("a guard clause flattens {}", "a guard clause became nesting in {}", -1),
    "loop_to_stream": ("a loop became a stream in {}", "a stream became a loop in {}", 0),
}


@lru_cache(maxsize=1)
def refactorings(change: Comparison) -> tuple[list[Refactoring], list[Refactoring]]:
    """Those that the change undoes, and those that it does."""
    edited, removed, added = change.members
    lost, gained = change.own_names
    return (
        list(_find(change.old, change.new, [(new, old) for old, new in edited], removed, set(lost))),
        list(_find(change.new, change.old, edited, added, set(gained))),
    )


def _find(
    side: Side, other: Side, edited: list[tuple[Member, Member]], whole: list[Member], own_names: set[bytes]
) -> Iterator[Refactoring]:
    methods = [pair for pair in edited if pair[0].kind == "method"][:_MAX_CANDIDATES]
    for member in [member for member in whole if member.kind == "method"][:_MAX_CANDIDATES]:
        if _is_extracted(member, methods):
            yield Refactoring("extract_method", called(member), name_line(member) - 1)
    if own_names and other.changed:
        yield from _extracted_values(side, other, own_names)
    for was, now in methods:
        before, after = shape_of(was), shape_of(now)
        if after.cognitive < before.cognitive:
            index = name_line(now) - 1
            if after.nesting <= before.nesting and _guards(now) > _guards(was):
                yield Refactoring("guard_clause", called(now), index)
            if was.bare.count(b"for(") > now.bare.count(b"for(") and _streams(now) > _streams(was):
                yield Refactoring("loop_to_stream", called(now), index)


def _guards(method: Member) -> int:
    return len(_GUARD.findall(method.file.code, method.start, method.end))


def _streams(method: Member) -> int:
    return sum(method.bare.count(b"." + name + b"(") for name in _STREAM)


def _is_extracted(method: Member, edited: list[tuple[Member, Member]]) -> bool:
    call = method.name.encode() + b"("
    callers = [
        was
        for was, now in edited
        if now.bare.count(call) > was.bare.count(call) and len(now.bare) < len(was.bare) + len(call)
    ]
    body = method.body
    if not callers or body is None:
        return False
    own = set(words(method.file.code[body.start_byte : body.end_byte])) - {b"return"}
    theirs = {word for was in callers for word in words(was.file.code[was.start : was.end])}
    return len(own & theirs) > _MIN_LIKENESS * len(own)


def _extracted_values(side: Side, other: Side, own_names: set[bytes]) -> Iterator[Refactoring]:
    """A new name for an expression that the other version spells out."""
    text = side.code_and_strings
    declarations = [match for match in _ASSIGNMENT.finditer(text) if match[1] in own_names][:_MAX_CANDIDATES]
    spelt_out = other.code_and_strings.replace(b" ", b"")
    for match in declarations:
        name, value = match[1], match[2].replace(b" ", b"")
        inline_uses = spelt_out.count(value) - spelt_out.count(b"=" + value + b";")
        if inline_uses > 0 and side.tokens[name] > 1 and value not in (b"null", b"true", b"false"):
            kind = "extract_constant" if name.isupper() else "extract_variable"
            if name.isupper() or len(value) > 3:
                yield Refactoring(kind, name.decode(), side.index_at(text, match.start()))


def measure(change: Comparison, measures: Measures) -> None:
    for found, values in zip(refactorings(change), measures.sides, strict=True):
        for refactoring in found:
            values[f"refactorings.{refactoring.kind}"] += 1


def facts(change: Comparison, measures: Measures) -> Iterator[Fact]:
    undone, done = refactorings(change)
    for kind, (doing, undoing, loss) in _WORDING.items():
        name = f"refactorings.{kind}"
        net = measures.new[name] - measures.old[name]
        if net:
            found = [refactoring for refactoring in (done if net > 0 else undone) if refactoring.kind == kind]
            _, subject, index = found[0]
            more = f" (and {len(found) - 1} more)" if len(found) > 1 else ""
            if net > 0:
                yield Fact(doing.format(subject) + more, index + 1, (name,), 1)
            else:
                if (
                    kind == "extract_constant"
                    and measures.new["style.magic_number"] > measures.old["style.magic_number"]
                ):
                    loss = -SERIOUS
                yield Fact(undoing.format(subject) + more, change.line_now(index), (name,), loss)
