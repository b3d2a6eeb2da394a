"""Cognitive complexity, nesting and size of the methods that changed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tree_sitter import Node

from satdgate.java.members import Member
from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import Fact, Measures, counted

_MAX_STRUCTURES = 2000  # in one method; finding each costs time in proportion to its depth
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


_WORDING = {
    "cognitive": "cognitive complexity",
    "nesting": "nesting",
    "statements": "statements",
    "parameters": "parameters",
}
_NOTICEABLE = {"cognitive": (2, 5), "nesting": (1, 3), "statements": (5, 20), "parameters": (1, 6)}  # change, level


@lru_cache(maxsize=256)
def shape_of(method: Member) -> Shape:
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
    pairs = _edited_methods(change)
    for index, (whole, values) in enumerate(zip((removed, added), measures.sides, strict=True)):
        shapes = [shape_of(pair[index]) for pair in pairs]
        whole_shapes = [shape_of(member) for member in whole if member.kind == "method"]
        for position, name in enumerate(Shape._fields):
            own, others = [shape[position] for shape in shapes], [shape[position] for shape in whole_shapes]
            values[f"complexity.edited_{name}"] = sum(own)
            values[f"complexity.whole_{name}"] = sum(others)
            values[f"complexity.peak_{name}"] = max(own + others, default=0)
            values[f"complexity.step_{name}"] = max(
                (max(0, value - shape_of(pair[1 - index])[position]) for value, pair in zip(own, pairs, strict=True)),
                default=0,
            )
        for member in whole:
            values[f"members.{member.kind}"] += 1
            values["members.private" if _is_private(member) else "members.visible"] += 1
    for old, _ in edited:
        measures.both[f"members.{old.kind}_edited"] += 1


def _is_private(member: Member) -> bool:
    return b"private" in member.bare[:60].partition(b"(")[0]


def _edited_methods(change: Comparison) -> list[tuple[Member, Member]]:
    return [(old, new) for old, new in change.members.edited if old.kind in ("method", "initializer")]


def facts(change: Comparison, measures: Measures) -> Iterator[Fact]:
    pairs = _edited_methods(change)
    if not pairs:
        return
    for name in (*_WORDING, "braceless"):
        position = Shape._fields.index(name)
        steps = [(shape_of(old)[position], shape_of(new)[position], new) for old, new in pairs]
        names = tuple(f"complexity.{scope}_{name}" for scope in ("edited", "peak", "step"))
        if name == "cognitive":
            names += ("metrics.mccabe", "token.if", "token.else")
        net = sum(now - was for was, now, _ in steps)
        was, now, method = (max if net > 0 else min)(steps, key=lambda step: step[1] - step[0])
        line = name_line(method)
        if name == "braceless":
            if net:
                text = f"{counted(abs(net), 'block')} {'left without' if net > 0 else 'no longer without'} braces"
                yield Fact(f"{text} in {called(method)}", line, (*names, "token._brace"), -1 if net > 0 else 1)
        elif net and abs(now - was) >= _NOTICEABLE[name][0] and (now < was or now >= _NOTICEABLE[name][1]):
            yield Fact(f"{_WORDING[name]} {was} → {now} in {called(method)}", line, names, 1 if now < was else -1)


def called(member: Member) -> str:
    return f"{member.name}()" if member.kind == "method" else member.name


def name_line(member: Member) -> int:
    """The line of its name, which annotations may stand above."""
    return (member.node.child_by_field_name("name") or member.node).start_point[0] + 1
