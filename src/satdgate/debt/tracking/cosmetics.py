"""Edits that leave what code does as it was. They pay a debt only if it asked for them."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal

from tree_sitter import Node

from satdgate.java.members import Member
from satdgate.pairing import similarity

Cosmetic = Literal["final", "punctuation", "local names", "type arguments", "messages", "annotations"]

_ASKS_FOR: dict[Cosmetic, str] = {
    "final": r"final\b|mutab|mutat|constant|reassign|thread",
    "punctuation": r"brace|bracket|curly|parenthes|preceden|\bthis\.\w|qualif|shadow",
    "local names": r"renam|\bnam(?:e|ing)|variable|\bvar\b|shadow|typo|spell",
    "type arguments": r"generi[cf]|\btyp(?:e|ing)|\braw\b|unchecked|diamond|parameteri|wildcard|warning|<.*>",
    "messages": r"\blog(?:s|g\w+)?\b|messag|\bmsg|typo|spell|\bword|\btext|spacing|translat|i18n|print|descri",
    "annotations": r"annotat|overrid|suppress|warning",
}
_ASKS_FOR_ANY = r"clean ?(?:\w+ )?up|tidy|style\b|readab|formatting|reformat"
_DECLARES_A_LOCAL = ("formal_parameter", "catch_formal_parameter", "enhanced_for_statement", "resource")
_INERT_ANNOTATIONS = (b"@Override", b"@SuppressWarnings")
_SHOWS_A_MESSAGE = re.compile(
    rb"(?i:log\w*(?:\(\))?\.\w+|System\.(?:out|err)\.print\w*|log|trace|debug|info|warn(?:ing)?|error)\(|thrownew"
)
_RESPELT = 0.8


def unrequested_cosmetics(text: str) -> frozenset[Cosmetic]:
    text = text.lower()
    if re.search(_ASKS_FOR_ANY, text):
        return frozenset()
    return frozenset(cosmetic for cosmetic, words in _ASKS_FOR.items() if not re.search(words, text))


def differs_only_in(cosmetics: frozenset[Cosmetic], old: Member, new: Member) -> bool:
    pairs = zip_longest(_essentials(old, cosmetics), _essentials(new, cosmetics))
    return all(was == now or _is_respelt(was, now) for was, now in pairs)


class _Message(bytes):
    """A string that is logged or thrown."""


def _is_respelt(was: object, now: object) -> bool:
    if isinstance(was, _Message) and isinstance(now, _Message):
        return similarity(was.lower(), now.lower()) >= _RESPELT
    return False


def _essentials(member: Member, cosmetics: frozenset[Cosmetic]) -> Iterator[object]:
    """The member's tree in prefix order, without these cosmetics. It is lazy, as most changes differ early."""
    file = member.file
    locals_: dict[bytes, int] = {}  # a local is known by its place among the declarations, not by its name
    declared = 0
    # Each node with its parent, and whether it is part of a message. None ends a node's children.
    pending: list[tuple[Node, Node, bool] | None] = [(member.node, member.node, False)]
    while pending:
        if (entry := pending.pop()) is None:
            yield "end"
            continue
        node, parent, in_message = entry
        kind = node.type
        if kind.endswith("comment") or _is_dropped(member, node, cosmetics):
            continue
        if kind == "string_literal":
            text = file.text(node).encode()
            yield _Message(text) if in_message else text
        elif kind == "identifier" and "local names" in cosmetics and not _names_a_member(node, parent):
            name = file.bare(node)
            if _is_local_declaration(node, parent):
                declared += 1
                locals_[name] = declared
            yield locals_.get(name, name)
        elif node.child_count == 0:
            yield file.bare(node)
        elif (inner := _unwrapped(member, node, cosmetics, locals_)) is not None:
            pending += [(child, parent, in_message) for child in reversed(inner)]
        else:
            yield kind
            if "messages" in cosmetics and kind in ("method_invocation", "throw_statement") and not in_message:
                start = file.code[node.start_byte : node.start_byte + 80].translate(None, b" \t\n")
                in_message = bool(_SHOWS_A_MESSAGE.match(start.removeprefix(b"this.")))
            pending += [None, *((child, node, in_message) for child in reversed(node.children))]


def _is_dropped(member: Member, node: Node, cosmetics: frozenset[Cosmetic]) -> bool:
    if node.type.endswith("annotation"):
        return "annotations" in cosmetics and member.file.bare(node).startswith(_INERT_ANNOTATIONS)
    return {"final": "final", "type_arguments": "type arguments"}.get(node.type) in cosmetics


def _unwrapped(
    member: Member, node: Node, cosmetics: frozenset[Cosmetic], locals_: dict[bytes, int]
) -> list[Node] | None:
    """What stands in place of a node that is only a wrapper."""
    if node.type in ("modifiers", "generic_type"):
        return node.children
    if "punctuation" not in cosmetics or node.type not in ("block", "parenthesized_expression", "field_access"):
        return None
    inner = [child for child in node.named_children if not child.type.endswith("comment")]
    if node.type == "field_access":
        return inner[1:] if inner[0].type == "this" and member.file.bare(inner[-1]) not in locals_ else None
    return inner if len(inner) == 1 else None


def _names_a_member(name: Node, parent: Node) -> bool:
    field = {"method_invocation": "name", "field_access": "field"}.get(parent.type)
    return bool(field and parent.child_by_field_name(field) == name)


def _is_local_declaration(name: Node, parent: Node) -> bool:
    if parent.type in ("inferred_parameters", "type_pattern"):
        return True
    if parent.type == "lambda_expression":
        return parent.child_by_field_name("parameters") == name
    if parent.child_by_field_name("name") != name:
        return False
    if parent.type == "variable_declarator":
        return parent.parent is not None and parent.parent.type == "local_variable_declaration"
    return parent.type in _DECLARES_A_LOCAL
