"""A file's declarations, and which of them a comment is about."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from tree_sitter import Node

from satdgate.java.comments import Comment
from satdgate.java.source import JavaFile

_KINDS = {
    **dict.fromkeys(
        (
            "class_declaration",
            "interface_declaration",
            "enum_declaration",
            "record_declaration",
            "annotation_type_declaration",
        ),
        "type",
    ),
    **dict.fromkeys(
        (
            "method_declaration",
            "constructor_declaration",
            "compact_constructor_declaration",
            "annotation_type_element_declaration",
        ),
        "method",
    ),
    **dict.fromkeys(("field_declaration", "constant_declaration", "enum_constant"), "field"),
    "static_initializer": "initializer",
}
_MAX_WORDS = 2000
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_TYPE_BODIES = ("class_body", "enum_body_declarations")
_CONTAINERS = ("ERROR", "enum_body_declarations")  # may hold declarations without holding a brace


class Member:
    """A type, method, field or initializer."""

    def __init__(self, file: JavaFile, node: Node, kind: str, owner: "Member | None") -> None:
        self.file = file
        self.node = node
        self.kind = kind
        self.owner = owner
        self.start = node.start_byte
        self.end = node.end_byte
        named = node.child_by_field_name("declarator") or node if kind == "field" else node
        name = named.child_by_field_name("name")
        self.name = file.text(name) if name else "<initializer>"

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1

    @property
    def is_constructor(self) -> bool:
        return self.node.type.endswith("constructor_declaration")

    @property
    def identity(self) -> tuple[str, str]:
        """Its kind and name, which stay the same when its class is renamed."""
        return self.kind, "<constructor>" if self.is_constructor else self.name

    @property
    def label(self) -> str:
        """The name that people see: `Cart.total()`."""
        parts = []
        member: Member | None = self
        while member:
            parts.append(f"{member.name}()" if member.kind == "method" else member.name)
            member = member.owner
        return ".".join(reversed(parts))

    @property
    def body(self) -> Node | None:
        return self.node.child_by_field_name("body")

    @cached_property
    def bare(self) -> bytes:
        """Its code without layout or comments."""
        return self.file.bare(self.node)

    @cached_property
    def parameter_types(self) -> tuple[bytes, ...]:
        parameters = self.node.child_by_field_name("parameters")
        types = (child.child_by_field_name("type") for child in parameters.named_children) if parameters else ()
        return tuple(self.file.bare(node) for node in types if node)

    @cached_property
    def lead_start(self) -> int:
        """Where the code before it ends, and so where its own comments can begin."""
        reach = 512
        while True:
            start = max(0, self.start - reach)
            code = self.file.code[start : self.start].rstrip()
            if code or start == 0:
                return start + len(code)
            reach *= 4

    @property
    def comments(self) -> list[Comment]:
        """Those before it and those inside it."""
        comments = self.file.comments
        first, end = (bisect_left(comments, at, key=lambda each: each.start) for at in (self.lead_start, self.end))
        return comments[first:end]

    @cached_property
    def mentions(self) -> dict[bytes, set[bytes]]:
        """For each word, the code of the children that have it."""
        index = defaultdict(set)
        for child in self.children:
            for word in set(self.file.words(child.start, child.end)):
                index[word].add(child.bare)
        return index

    @cached_property
    def wording(self) -> Sequence[Hashable]:
        """What makes it recognisable under another name: its words or, for a type, its members' names."""
        if self.kind == "type":
            return [child.identity for child in self.children[:_MAX_WORDS]]
        # Modifiers and annotations are left out: they make any two short members look alike.
        first = self.node.child(0)
        start = first.end_byte if first and first.type == "modifiers" else self.start
        name = self.name.encode()
        code = [word for word in self.file.words(start, self.end)[:_MAX_WORDS] if word != name]
        return [*(part.lower() for part in _NAME_PART.findall(self.name)), *code]

    @property
    def children(self) -> list["Member"]:
        """A type's members; for other kinds, the members of the local and anonymous classes inside."""
        return _declared_in(self.file, self)


def _declarations(file: JavaFile, top: Node, owner: Member | None) -> Iterator[Member]:
    pending = [(child, top.type) for child in reversed(top.named_children)]
    while pending:
        node, parent_type = pending.pop()
        node_type = node.type
        kind = "initializer" if node_type == "block" and parent_type in _TYPE_BODIES else _KINDS.get(node_type)
        if node_type == "local_variable_declaration" and parent_type == "program":  # in a compact source file
            kind = "field"
        if kind:
            yield Member(file, node, kind, owner)
        elif node_type in _CONTAINERS or file.source.find(b"{", node.start_byte, node.end_byte) >= 0:
            pending += [(child, node_type) for child in reversed(node.named_children)]


def _declared_in(file: JavaFile, owner: Member | None) -> list[Member]:
    key = owner.start if owner else None
    if key not in file.declared:
        file.declared[key] = list(_declarations(file, (owner.body or owner.node) if owner else file.root, owner))
    return file.declared[key]


def top_level(file: JavaFile) -> list[Member]:
    return _declared_in(file, None)


def members(file: JavaFile) -> list[Member]:
    """Every type and its members, in source order. Local and anonymous classes count as part of their method."""
    found = []
    pending = top_level(file)[::-1]
    while pending:
        member = pending.pop()
        found.append(member)
        if member.kind == "type":
            pending += reversed(member.children)
    return found


def subject_at(file: JavaFile, offset: int) -> Member | None:
    """The member that a comment at this offset is inside, trails on its line, or directly precedes."""
    enclosing, siblings = None, top_level(file)
    while True:
        index = bisect_right(siblings, offset, key=lambda member: member.start)
        previous = siblings[index - 1] if index else None
        if previous and offset < previous.end:
            enclosing, siblings = previous, previous.children
            continue
        following = siblings[index] if index < len(siblings) else None
        if previous and _trails(file, previous, offset):
            return _widen(previous)
        if following and (enclosing is None or _precedes(file, offset, following)):
            return _widen(following)
        return _widen(enclosing) if enclosing else previous


def _trails(file: JavaFile, member: Member, offset: int) -> bool:
    on_its_line = file.source.find(b"\n", member.end, offset) < 0
    return on_its_line and not file.code[member.end : offset].strip(b" \t,;")


def _precedes(file: JavaFile, offset: int, member: Member) -> bool:
    opens_the_type = file.source[max(0, offset - 8) : offset].rstrip(b" \t").endswith(b"{")
    if opens_the_type and file.source.find(b"\n", offset, member.start) >= 0:
        return False
    return member.lead_start <= offset


def _widen(member: Member) -> Member:
    """A field of an anonymous class is part of the method around it."""
    owner = member.owner
    return owner if member.kind != "method" and owner and owner.kind == "method" else member
