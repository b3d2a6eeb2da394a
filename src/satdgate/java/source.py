"""One version of one Java file. Everything is computed on first use, and once."""

import io
import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Tree

from satdgate.java.comments import Comment, blank_comments, find_comments, split_at_lexemes

if TYPE_CHECKING:
    from satdgate.java.members import Member

LANGUAGE = Language(tree_sitter_java.language())
_PACKAGE = re.compile(rb"package\s+([\w.$\x80-\xff]+)\s*;")
_ESCAPE = rb"\\(?:\\|u+00([2-6][0-9a-fA-F]|7[0-9a-eA-E]))"  # of printable ASCII, unless its backslash is escaped
_WORD = re.compile(rb"[\w$\x80-\xff]+")


class JavaFile:
    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.source = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", errors="replace").read().encode()
        if b"\\" in self.source:
            self.source = re.sub(_ESCAPE, _unescape, self.source)
        self.declared: dict[int | None, list[Member]] = {}  # by their owner's offset

    def __enter__(self) -> "JavaFile":
        return self

    def __exit__(self, *_: object) -> None:
        """Members and their file form a cycle, which would keep the syntax tree until the collector next ran."""
        self.declared.clear()

    @cached_property
    def lines(self) -> list[str]:
        return self.source.decode().split("\n")

    @cached_property
    def pieces(self) -> list[bytes]:
        return split_at_lexemes(self.source)

    @cached_property
    def comments(self) -> list[Comment]:
        return find_comments(self.source, self.pieces)

    def comments_with(self, needles: Sequence[bytes]) -> list[Comment]:
        """Those that hold one of these lower-case texts, in any case. Few do, and this finds them at C speed."""
        everything = self._lowered_comments
        present = [needle for needle in needles if everything.find(needle) >= 0]
        if not present:
            return []
        texts = [comment.raw.lower() for comment in self.comments]
        found = {index for needle in present for index, text in enumerate(texts) if text.find(needle) >= 0}
        return [self.comments[index] for index in sorted(found)]

    @cached_property
    def _lowered_comments(self) -> bytes:
        return b"".join([comment.raw for comment in self.comments]).lower()

    @cached_property
    def code(self) -> bytes:
        """The source with its comments blanked, at the same offsets."""
        return blank_comments(self.pieces)

    @cached_property
    def tree(self) -> Tree:
        tree = _parser().parse(self.source)
        if not tree.root_node.has_error:
            return tree
        from satdgate.java.newer_syntax import in_older_syntax

        return _parser().parse(in_older_syntax(self.source, self.code))

    @property
    def root(self) -> Node:
        return self.tree.root_node

    @cached_property
    def header_end(self) -> int:
        """The offset of the first code."""
        position = 0
        for comment in self.comments:
            if self.source[position : comment.start].strip():
                break
            position = comment.end
        return len(self.source) - len(self.source[position:].lstrip())

    @property
    def package(self) -> str:
        match = _PACKAGE.match(self.source, self.header_end)
        return match[1].decode() if match else ""

    def bare(self, node: Node) -> bytes:
        """A node's code without layout or comments."""
        return self.code[node.start_byte : node.end_byte].translate(None, b" \t\n\f")

    def words(self, start: int, end: int) -> list[bytes]:
        """The names, keywords and literals in a range of the code."""
        return _WORD.findall(self.code, start, end)

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")


def _unescape(match: re.Match[bytes]) -> bytes:
    """The compiler reads a Unicode escape before anything else, so one can open a comment."""
    return bytes.fromhex(match[1].decode()) if match[1] else match[0]


@cache
def _parser() -> Parser:
    return Parser(LANGUAGE)
