"""Where a debt comment sits in its subject: the statements beside it and the constructs around it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tree_sitter import Node

from satdgate.java.comments import Comment
from satdgate.java.members import Member

Placement = Literal["above", "header", "trailing", "within", "alone", "first", "last", "between"]

CONSTRUCTS = {
    "if_statement": "if",
    "switch_expression": "switch",
    **dict.fromkeys(("for_statement", "enhanced_for_statement", "while_statement", "do_statement"), "loop"),
    **dict.fromkeys(("try_statement", "try_with_resources_statement"), "try"),
    "catch_clause": "catch",
    "finally_clause": "finally",
    "lambda_expression": "lambda",
    "synchronized_statement": "synchronized",
}
_BLOCKS = ("block", "constructor_body", "switch_block", "switch_block_statement_group")
_LOOKS_LIKE_CODE = re.compile(r"[\w)\]\"][;{]\s*(?://.*)?$|\)\s*\{$|^\}|^(?:if|for|while) ?\(.*\)$|^\.\w+\(")
_PROSE = re.compile(r"^(?:[A-Za-z:,']+ ){5}|^\W*[A-Z]{3,}(?:[:(]| [a-z]+ )")  # five plain words, or a tag
_NEARBY_COMMENTS, _NEARBY_LINES, _LINE_WIDTH = 3, 20, 200


class Construct(NamedTuple):
    kind: str  # a value of CONSTRUCTS, or "else"
    node: Node


class Surroundings(NamedTuple):
    subject: Member
    comment: Comment
    placement: Placement
    block: Node | None  # the innermost block around the comment; for one outside the body, the body
    previous: Node | None  # the statement before `statement`
    statement: Node | None  # the one that the comment trails, interrupts or precedes
    around: tuple[Construct, ...]  # the nearest of each kind, innermost first
    depth: int
    disabled: list[tuple[int, str]]  # commented-out code in or right below the comment, with its line numbers


class _Level(NamedTuple):
    node: Node
    children: list[Node]
    starts: list[int]
    outer_block: "_Level | None"
    around: tuple[Construct, ...]
    depth: int


class Locator:
    """Finds the surroundings of the comments in one member. Asked in source order, it visits no node twice."""

    def __init__(self, subject: Member) -> None:
        self.subject = subject
        self._path = [_level(subject.node, None, (), 0)]

    def surroundings(self, offset: int) -> Surroundings:
        subject = self.subject
        comments = subject.file.comments
        index = bisect_left(comments, offset, key=lambda comment: comment.start)
        disabled = list(_disabled_code(subject, comments[index : index + _NEARBY_COMMENTS]))
        level = self._descend(offset)
        block = level if level.node.type in _BLOCKS else level.outer_block
        if block is None:
            placement: Placement = "above" if offset < subject.start else "header"
            body = next((child for child in self._path[0].children if child.type in _BLOCKS), None)
            statement = _first_statement(body) if body else None
            return Surroundings(subject, comments[index], placement, body, None, statement, (), 0, disabled)
        placement, position = self._place(block, offset)
        previous = block.children[position - 1] if position else None
        statement = block.children[position] if position < len(block.children) else None
        around, depth = level.around, level.depth
        return Surroundings(
            subject, comments[index], placement, block.node, previous, statement, around, depth, disabled
        )

    def _descend(self, offset: int) -> _Level:
        path = self._path
        while len(path) > 1 and not path[-1].node.start_byte <= offset < path[-1].node.end_byte:
            path.pop()
        while True:
            level = path[-1]
            index = bisect_right(level.starts, offset) - 1
            if index < 0 or offset >= level.children[index].end_byte:
                return level
            path.append(_enter(level, level.children[index]))

    def _place(self, block: _Level, offset: int) -> tuple[Placement, int]:
        """How the comment stands to the block's statements, and the index of the one it is about."""
        position = bisect_right(block.starts, offset)
        if position:
            end = block.children[position - 1].end_byte
            if offset < end:
                return "within", position - 1
            if self.subject.file.source.find(b"\n", end, offset) < 0:
                return "trailing", position - 1
        if position == len(block.children):
            return "last" if position else "alone", position
        return "between" if position else "first", position


def _level(node: Node, outer_block: _Level | None, around: tuple[Construct, ...], depth: int) -> _Level:
    children = [child for child in node.named_children if not child.type.endswith(("comment", "switch_label"))]
    return _Level(node, children, [child.start_byte for child in children], outer_block, around, depth)


def _enter(parent: _Level, node: Node) -> _Level:
    around, depth = parent.around, parent.depth
    if kind := CONSTRUCTS.get(node.type):
        depth += 1
    elif parent.node.type == "if_statement" and node == parent.node.child_by_field_name("alternative"):
        kind = "else"
    if kind:
        construct = Construct(kind, parent.node if kind == "else" else node)
        around = (construct, *(outer for outer in around if outer.kind != kind))
    return _level(node, parent if parent.node.type in _BLOCKS else parent.outer_block, around, depth)


def _first_statement(body: Node) -> Node | None:
    return next((child for child in body.named_children[:_NEARBY_LINES] if not child.type.endswith("comment")), None)


def _disabled_code(subject: Member, comments: list[Comment]) -> Iterator[tuple[int, str]]:
    end = comments[0].start
    for comment in comments:
        if (
            comment.style == "javadoc"
            or comment.start - end > _LINE_WIDTH
            or subject.file.code[end : comment.start].strip()
        ):
            return
        end = comment.end
        for number, line in enumerate(comment.lines[:_NEARBY_LINES], comment.line):
            if len(line) < _LINE_WIDTH and _LOOKS_LIKE_CODE.search(line) and not _PROSE.match(line):
                yield number, line
