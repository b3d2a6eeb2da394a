"""Conditions and expressions that cannot be taken in at a glance."""

import re
from collections.abc import Callable, Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, Smell, find_smells, grown
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.revision import Revision

_CHECK = "tangled-condition"
_NAME_PARTS = "give its parts names, as variables or methods"
OPERANDS = Kind("many_operands", _CHECK, _NAME_PARTS, "parts of a condition {size} -> {before}")
TERNARIES = Kind(
    "nested_ternary", _CHECK, "use if and else, or a switch", "?: operators in a statement {size} -> {before}"
)
DENSE = Kind("dense_expression", "dense-expression", _NAME_PARTS)
LITERAL = Kind(
    "boolean_literal", _CHECK, "use the condition itself", "{count} removed", "needless true or false literal"
)
ASSIGNED = Kind("inner_assignment", _CHECK, "assign on a line of its own", "", "assignment| inside a condition")
NEGATED = Kind("negated_group", _CHECK, "turn the condition round", "", "negation| of a whole condition")
KINDS = (OPERANDS, TERNARIES, DENSE, LITERAL, ASSIGNED, NEGATED)

_LITERALS = (
    rb"=(?<=[=!]=) ?(?:true|false)\b",
    rb"\? ?(?:true|false) ?:",
    rb":(?<!true :)(?<!false :) ?(?:true|false)\)?;",
    rb"return (?:true|false);[\s}]{0,80}else[\s{]{0,80}return (?:true|false);",
)
_SMELLS = (
    Smell(LITERAL, _LITERALS),
    Smell(ASSIGNED, (rb"if ?\([^\n;{)]*\w = ",)),
    Smell(NEGATED, (rb"!\((?![^\n&|]*instanceof[^\n&|]*\n)",)),
)
_TERNARY = re.compile(rb"\?(?!\s*(?:[>,]|extends|super))")
_NOT_PARENTHESES = bytes(byte for byte in range(256) if byte not in b"()")
_NOT_MARKS = bytes(byte for byte in range(256) if byte not in b"&|?(\n")
_PLAIN = {b"", b"(", b"(("}  # the marks of a line that is not worth a closer look
_OPERANDS_FROM = 3
_DEPTH_FROM, _DENSE_CALLS_FROM = 3, 5


def check(diff: FileDiff) -> Iterator[Flaw]:
    new = diff.new
    seen = -1
    marks_by_line = new.changed_code.translate(None, _NOT_MARKS).split(b"\n")[1:]
    for index, marks in zip(new.changed, marks_by_line, strict=False):
        if marks not in _PLAIN and index > seen and index in diff.written:
            lines = new.statement_at(index)
            seen = lines[-1]
            yield from _judge(diff, lines, index)
    yield from find_smells(diff, *_SMELLS)


def _judge(diff: FileDiff, lines: range, index: int) -> Iterator[Flaw]:
    def before(measure: Callable[[bytes], int]) -> int:
        return max(map(measure, _earlier(diff, lines)), default=0)

    now = _text(diff.new, lines)
    parts, ternaries, calls = _operands(now), _ternaries(now), _brackets(now)
    if parts >= _OPERANDS_FROM and parts > (earlier := before(_operands)):
        is_mixed = b"&&" in now and b"||" in now
        message = f"a condition of {grown(earlier, parts, earlier < 2)} parts" + ", mixing && and ||" * is_mixed
        yield Flaw(OPERANDS, index, message, parts, earlier, 10 * is_mixed + now.count(b"!") - now.count(b"!="))
    if ternaries > 1 and ternaries > (earlier := before(_ternaries)):
        yield Flaw(TERNARIES, index, f"{ternaries} ?: operators in one statement", ternaries, earlier, len(now))
    is_dense = calls >= _DENSE_CALLS_FROM and (depth := _depth(now)) + ternaries >= _DEPTH_FROM
    if is_dense and calls > (earlier := before(_brackets)):
        message = f"{calls} calls and brackets in one statement, {depth} deep"
        yield Flaw(DENSE, index, message, calls, earlier, depth + 10 * ternaries)


def _earlier(diff: FileDiff, lines: range) -> list[bytes]:
    """The statements that stood in the place of these lines, unless the lines were only inserted."""
    if diff.is_new_file:
        return []
    is_edit = not diff.written.issuperset(lines)
    old, places = diff.old, {diff.old_index(index) for index in lines}
    return [_text(old, old.statement_at(place)) for place in places if is_edit or old.is_changed(place)]


def _text(revision: Revision, lines: range) -> bytes:
    return b" ".join(map(bytes.strip, revision.code_lines[lines.start : lines.stop]))


def _operands(statement: bytes) -> int:
    return statement.count(b"&&") + statement.count(b"||") + 1


def _ternaries(statement: bytes) -> int:
    return len(_TERNARY.findall(statement))


def _brackets(statement: bytes) -> int:
    return statement.count(b"(")


def _depth(statement: bytes) -> int:
    depth = deepest = 0
    for bracket in statement.translate(None, _NOT_PARENTHESES):
        depth += 1 if bracket == ord("(") else -1
        deepest = max(deepest, depth)
    return deepest
