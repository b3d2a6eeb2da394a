"""The nesting and the cognitive complexity of a method's body."""

import re
from itertools import islice
from typing import NamedTuple

# Every branch starts with a literal, which lets `re` skip other code at C speed.
_KEYWORD = re.compile(
    rb"if\b|for\b|while\b|switch\b|catch\b|try\b|do\b|finally\b|synchronized\b|else(?:\s+if)?\b"
    rb"|->\s{0,80}\{|new [\w.<>, ?\[\]]{1,200}\([^(){};]{0,200}\)\s{0,80}\{|\?(?!\s{0,80}(?:[>,]|extends|super))"
)
_PARENTHESIS = re.compile(rb"[()]")
_BODY_START = re.compile(rb"[{;]")
_LOGIC = re.compile(rb"&&|\|\||[;{]")
_FREE = (b"try", b"finally", b"synchronized")  # they nest, but cost no complexity
_MAX_STRUCTURES = 2000
_MAX_HEAD_BYTES = 5000


class Structure(NamedTuple):
    """A branch, a loop, a switch, a try, a synchronized block, or the body of a lambda or an anonymous class."""

    offset: int
    end: int
    depth: int  # 1 directly in the body


class ControlFlow(NamedTuple):
    structures: list[Structure]
    nesting: int
    complexity: int  # Campbell's cognitive complexity, without its points for recursion and labelled jumps


class _Scope(NamedTuple):
    end: int
    depth: int
    penalty: int  # what a branch costs here for being nested


def measure_flow(code: bytes, body: range, closers: dict[int, int]) -> ControlFlow:
    """`closers` maps the offset of each opening brace to that of its closing one."""
    structures = []
    complexity = _logic_runs(code, body)
    scopes = [_Scope(body.stop, 0, 0)]
    for keyword in islice(_KEYWORD.finditer(code, body.start, body.stop), _MAX_STRUCTURES):
        word, start = keyword[0], keyword.start()
        if word[:1].isalpha() and (code[start - 1 : start].isalnum() or code[start - 1] in b"_$"):
            continue
        while scopes[-1].end <= start and len(scopes) > 1:
            scopes.pop()
        _, depth, penalty = scopes[-1]
        if word == b"?":
            complexity += 1 + penalty
        elif word.endswith(b"{"):
            opening = keyword.end() - 1
            line = code[code.rfind(b"\n", max(0, start - _MAX_HEAD_BYTES), start) + 1 : start]
            if opening in closers and b"case " not in line and b"default " not in line:
                structures.append(Structure(start, closers[opening], depth + 1))
                scopes.append(_Scope(closers[opening], depth + 1, penalty + 1))
        else:
            after_head = _after_parentheses(code, keyword.end())
            if word == b"while" and code[after_head : after_head + 1] == b";":
                continue  # it ends a do
            first = _BODY_START.search(code, after_head, body.stop)
            end = closers.get(first.start(), first.start()) if first else body.stop
            costs = word not in _FREE
            complexity += 1 if word.startswith(b"else") else costs * (1 + penalty)
            structures.append(Structure(start, end, depth + 1))
            scopes.append(_Scope(end, depth + 1, penalty + costs))
    return ControlFlow(structures, max((structure.depth for structure in structures), default=0), complexity)


def _after_parentheses(code: bytes, start: int) -> int:
    if not code[start : start + 4].lstrip().startswith(b"("):
        return start
    depth = 0
    for parenthesis in _PARENTHESIS.finditer(code, start, start + _MAX_HEAD_BYTES):
        depth += 1 if parenthesis[0] == b"(" else -1
        if not depth:
            return parenthesis.end()
    return start


def _logic_runs(code: bytes, body: range) -> int:
    """Each run of `&&`, or of `||`, costs one point."""
    if code.find(b"&&", body.start, body.stop) < 0 and code.find(b"||", body.start, body.stop) < 0:
        return 0
    marks = _LOGIC.findall(code, body.start, body.stop)
    return sum(len(mark) == 2 and mark != previous for previous, mark in zip([b"", *marks], marks, strict=False))
