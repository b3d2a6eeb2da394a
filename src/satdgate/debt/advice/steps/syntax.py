"""Small questions about a syntax tree."""

from collections.abc import Iterator
from itertools import islice

from tree_sitter import Node

from satdgate.java.members import Member

_NODES_SEARCHED = 1500


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def ancestors(node: Node, limit: int = 60) -> Iterator[Node]:
    while limit and (parent := node.parent):
        yield parent
        node, limit = parent, limit - 1


def descendants(top: Node | None, *types: str) -> list[Node]:
    """Those of these types among the first nodes of a tree, in source order."""

    def walk(node: Node) -> Iterator[Node]:
        cursor = node.walk()
        while current := cursor.node:
            yield current
            if not cursor.goto_first_child():
                while not cursor.goto_next_sibling():
                    if not cursor.goto_parent():
                        return

    return [node for node in islice(walk(top) if top else (), _NODES_SEARCHED) if node.type in types]


def statements_of(block: Node | None) -> list[Node]:
    return [child for child in block.named_children if not child.type.endswith("comment")] if block else []


def modifiers(member: Member) -> set[str]:
    """Its keywords and the names of its annotations."""
    first = member.node.child(0)
    if first is None or first.type != "modifiers":
        return set()
    named = (child.child_by_field_name("name") or child for child in first.children)
    return {member.file.text(node).rpartition(".")[2] for node in named}
