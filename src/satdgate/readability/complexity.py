"""Cognitive complexity, nesting and size of the methods that changed."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tree_sitter import Node

from satdgate.java.members import Member
from satdgate.readability.clutter import is_used
from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import GRAVE, Fact, Measures, leaning

_MAX_STRUCTURES = 2000  # in one method; finding each costs time in proportion to its depth
_BURIED_FROM = 3
_KEYWORD = re.compile(rb"if\b|for\b|while\b|do\b|switch\b|catch\b|else(?:\s+if)?\b|\?|->")
_LOGIC = re.compile(rb"&&|\|\||[;{]")
_STRUCTURES = {
    b"if": "if_statement",
    b"for": "for_statement",
    b"while": "while_statement",
    b"do": "do_statement",
    b"switch": "switch_expression",
    b"catch": "catch_clause",
    b"?": "ternary_expression",
    b"->": "lambda_expression",
}


class Shape(NamedTuple):
    cognitive: int  # Campbell's cognitive complexity, without its points for recursion and labelled jumps
    nesting: int  # of if, loops, switch and catch
    braceless: int
    statements: int
    length: int  # in lines
    parameters: int


class _Step(NamedTuple):
    """How a change in one number of a Shape is told, and when a reader would notice it."""

    wording: str
    smallest: int
    serious_from: int
    harmful_from: int
    related: tuple[str, ...] = ()  # other measures that move with it


_STEPS = {
    "cognitive": _Step("cognitive complexity {} → {}", 3, 6, 7, ("metrics.mccabe", "token.if", "token.else")),
    "nesting": _Step("nesting {} → {}", 1, 2, 3),
    "braceless": _Step("bodies without braces {} → {}", 1, 4, 1, ("token._brace",)),
    "length": _Step("length {} → {} lines", 10, 40, 40, ("complexity.peak_statements", "complexity.step_statements")),
    "parameters": _Step("parameters {} → {}", 1, 4, 6),
}


_shapes: WeakKeyDictionary[Member, Shape] = WeakKeyDictionary()  # a Member keeps its whole file's tree alive


def shape_of(method: Member) -> Shape:
    if method not in _shapes:
        _shapes[method] = _find_shape(method)
    return _shapes[method]


def _find_shape(method: Member) -> Shape:
    code, node = method.file.code, method.node
    cognitive, nesting, braceless = _logic_runs(method), 0, 0
    around: list[tuple[int, int]] = []  # the end and the nesting of each enclosing structure
    for keyword in islice(_KEYWORD.finditer(code, method.start, method.end), _MAX_STRUCTURES):
        word, start = keyword[0], keyword.start()
        found = node.named_descendant_for_byte_range(keyword.end() - 1, keyword.end())
        if found is None or not found.type.endswith(_STRUCTURES.get(word, "if_statement")):
            continue
        braceless += _lacks_braces(found, word)
        if word.startswith(b"else"):
            cognitive += 1
        elif word != b"while" or found.start_byte == start:
            while around and around[-1][0] <= start:
                around.pop()
            depth = (around[-1][1] if around else 0) + word.isalpha()
            cognitive += 0 if word == b"->" else 1 + len(around)
            nesting = max(nesting, depth)
            around.append((found.end_byte, depth))
    length = code.count(b"\n", method.start, method.end) + 1
    return Shape(cognitive, nesting, braceless, method.bare.count(b";"), length, len(method.parameter_types))


def _logic_runs(method: Member) -> int:
    """Each run of `&&`, or of `||`, costs one point."""
    if b"&&" not in method.bare and b"||" not in method.bare:
        return 0
    marks = _LOGIC.findall(method.bare)
    return sum(len(mark) == 2 and mark != previous for previous, mark in zip([b"", *marks], marks, strict=False))


def _lacks_braces(node: Node, keyword: bytes) -> bool:
    if keyword in (b"?", b"->", b"switch"):
        return False
    field = "alternative" if keyword == b"else" else "consequence" if keyword.endswith(b"if") else "body"
    body = node.child_by_field_name(field)
    return body is not None and body.type != "block"


def measure(change: Comparison, measures: Measures) -> None:
    edited, removed, added = change.members
    pairs = [(shape_of(old), shape_of(new)) for old, new in _edited_methods(change)]
    for index, (whole, values) in enumerate(zip((removed, added), measures.sides, strict=True)):
        whole_shapes = [shape_of(member) for member in whole if member.kind == "method"]
        for position, name in enumerate(Shape._fields if pairs or whole_shapes else ()):
            own, others = [pair[index][position] for pair in pairs], [shape[position] for shape in whole_shapes]
            steps = [pair[index][position] - pair[1 - index][position] for pair in pairs]
            values[f"complexity.edited_{name}"] = sum(own)
            values[f"complexity.whole_{name}"] = sum(others)
            values[f"complexity.peak_{name}"] = max([0, *own, *others])
            values[f"complexity.step_{name}"] = max([0, *steps])
        for member in whole:
            values[f"members.{member.kind}"] += 1
            values["members.used_here"] += is_used(change, change.sides[index], member)
            values["members.private" if _is_private(member) else "members.visible"] += 1
    for old, _ in edited:
        measures.both[f"members.{old.kind}_edited"] += 1


def _is_private(member: Member) -> bool:
    return b"private" in member.bare[:60].partition(b"(")[0]


def _edited_methods(change: Comparison) -> list[tuple[Member, Member]]:
    return [(old, new) for old, new in change.members.edited if old.kind in ("method", "initializer")]


def facts(change: Comparison, measures: Measures) -> Iterator[Fact]:
    methods = [(shape_of(old), shape_of(new), new) for old, new in _edited_methods(change)]
    statements_added = sum(new.statements - old.statements for old, new, _ in methods)
    for name, step in _STEPS.items():
        values = [(getattr(old, name), getattr(new, name), method) for old, new, method in methods]
        net = sum(now - was for was, now, _ in values)
        # Length counts where statements came or went with it, and not in a test, which may be long and read well.
        if name == "length" and (measures.both["behaviour.in_test"] or net * statements_added <= 0):
            continue
        if net:
            was, now, method = (max if net > 0 else min)(values, key=lambda value: value[1] - value[0])
            if abs(now - was) >= step.smallest and (now < was or now >= step.harmful_from):
                names = (*(f"complexity.{scope}_{name}" for scope in ("edited", "peak", "step")), *step.related)
                text = f"{step.wording.format(was, now)} in {called(method)}"
                is_buried = name == "nesting" and now - was >= _BURIED_FROM and statements_added <= now - was
                yield Fact(
                    text, name_line(method), names, -GRAVE if is_buried else leaning(was - now, step.serious_from)
                )


def called(member: Member) -> str:
    return f"{member.name}()" if member.kind == "method" else f"`{member.name}`"


def name_line(member: Member) -> int:
    """The line of its name, which annotations may stand above."""
    return (member.node.child_by_field_name("name") or member.node).start_point[0] + 1
