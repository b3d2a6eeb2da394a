"""What a file declares, and where it uses each name. It knows one file, and no types."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from tree_sitter import Node

from satdgate.debt.advice.steps.syntax import statements_of
from satdgate.java.members import Member, members, subject_at
from satdgate.java.source import JavaFile

_NAME_BYTES = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$")
_DECLARING = ("variable_declarator", "formal_parameter", "catch_formal_parameter", "enhanced_for_statement", "resource")
_LAMBDA_PARAMETERS = ("inferred_parameters", "lambda_expression")
_MUTATORS = ("add", "put", "remove", "clear", "append", "offer", "poll", "push", "pop")
_MAX_OCCURRENCES = 150


class TooCommon(Exception):
    """A name is used so often that listing its uses would be slow, and would tell little."""


class References:
    def __init__(self, file: JavaFile) -> None:
        self.file = file
        self._occurrences: dict[tuple[str, int, int], list[Node]] = {}
        self._uses: dict[int, list[Node]] = {}

    @cached_property
    def declared(self) -> dict[str, list[Member]]:
        by_name = defaultdict(list)
        for member in members(self.file):
            if not member.is_constructor:
                by_name[member.name].append(member)
        return dict(by_name)

    def only(self, name: str, kind: str) -> Member | None:
        """The member of this name and kind, unless there are several."""
        found = [member for member in self.declared.get(name, ()) if member.kind == kind]
        return found[0] if len(found) == 1 else None

    def occurrences(self, name: str, start: int = 0, end: int | None = None) -> list[Node]:
        """Every identifier that is spelt so, declarations included. Raises TooCommon."""
        key = name, start, len(self.file.code) if end is None else end
        if key not in self._occurrences:
            self._occurrences[key] = list(islice(self._find(*key), _MAX_OCCURRENCES + 1))
        if len(self._occurrences[key]) > _MAX_OCCURRENCES:
            raise TooCommon
        return self._occurrences[key]

    def within(self, name: str, start: int, end: int) -> list[Node]:
        """The variables of this name in a range: not the methods, nor other objects' fields."""
        return [node for node in self.occurrences(name, start, end) if _is_variable(node) and not _qualifier(node)]

    def uses(self, member: Member) -> list[Node]:
        """The identifiers that surely mean this member."""
        if member.start not in self._uses:
            nodes = self.occurrences(member.name)
            if member.kind == "field":
                self._uses[member.start] = self._field_uses(member, nodes)
            elif member.kind == "method":
                self._uses[member.start] = [node for node in nodes if self._calls(node, member)]
            else:
                self._uses[member.start] = [node for node in nodes if not member.start <= node.start_byte < member.end]
        return self._uses[member.start]

    def is_unused(self, member: Member) -> bool:
        """Nothing in the file could mean it, whatever the types."""
        return len(self.occurrences(member.name)) == 1

    def member_around(self, node: Node) -> Member | None:
        return subject_at(self.file, node.start_byte)

    def _find(self, text: str, first: int, last: int) -> Iterator[Node]:
        name, code, root = text.encode(), self.file.code, self.file.root
        start = code.find(name, first, last) if name else -1
        while start >= 0:
            end = start + len(name)
            if code[start - 1] not in _NAME_BYTES and _NAME_BYTES.isdisjoint(code[end : end + 1]):
                node = root.descendant_for_byte_range(start, end)
                if node and node.type.endswith("identifier") and node.end_byte - node.start_byte == len(name):
                    yield node
            start = code.find(name, end, last)

    def _calls(self, node: Node, method: Member) -> bool:
        call = node.parent
        if call is None or self._is_foreign(node, method):
            return False
        if call.type == "method_reference":
            return len(self.declared.get(method.name, ())) == 1 and node != call.child(0)
        made = "type" if method.is_constructor else "name"
        arguments = call.child_by_field_name("arguments")
        if arguments is None or call.child_by_field_name(made) != node:
            return False
        count = sum(not child.type.endswith("comment") for child in arguments.named_children)
        overloads = [each for each in self.declared.get(method.name, ()) if each.kind == "method"]
        if method.is_constructor and method.owner:
            overloads = [each for each in method.owner.children if each.is_constructor]
        fitting = [each for each in overloads if _takes(each, count)]
        return [each.start for each in fitting] == [method.start]

    def _field_uses(self, field: Member, nodes: list[Node]) -> list[Node]:
        if len([each for each in self.declared.get(field.name, ()) if each.kind == "field"]) != 1:
            return []
        outside = [node for node in nodes if _is_variable(node) and not field.start <= node.start_byte < field.end]
        shadowed = {member.start for node in outside if is_declaration(node) and (member := self.member_around(node))}
        return [
            node
            for node in outside
            if not self._is_foreign(node, field)
            and (_qualifier(node) or not shadowed or getattr(self.member_around(node), "start", None) not in shadowed)
        ]

    def _is_foreign(self, node: Node, member: Member) -> bool:
        qualifier = _qualifier(node)
        owner = member.owner.name if member.owner else ""
        return qualifier is not None and self.file.text(qualifier) not in ("this", owner, f"{owner}.this")


def is_declaration(name: Node) -> bool:
    parent = name.parent
    if parent and parent.type in _LAMBDA_PARAMETERS:
        return parent.child_by_field_name("body") != name
    return bool(parent and parent.type in _DECLARING and parent.child_by_field_name("name") == name)


def is_write(name: Node) -> bool:
    """Whether the variable is assigned here, or is a collection that is changed."""
    target = name.parent if _qualifier(name) else name
    user = target.parent if target else None
    if user is None:
        return False
    if user.type == "method_invocation" and user.child_by_field_name("object") == target:
        callee = user.child_by_field_name("name")
        return bool(callee and callee.text and callee.text.decode().startswith(_MUTATORS))
    return user.type == "update_expression" or (user.type == "assignment_expression" and user.child(0) == target)


def _qualifier(name: Node) -> Node | None:
    """What stands before the dot."""
    parent = name.parent
    if parent and parent.type in ("field_access", "method_invocation", "method_reference"):
        before = parent.child(0) if parent.type == "method_reference" else parent.child_by_field_name("object")
        return before if before != name else None
    return None


def _is_variable(name: Node) -> bool:
    parent = name.parent
    is_a_method = parent and parent.type.startswith("method_") and parent.child_by_field_name("name") == name
    return name.type == "identifier" and not is_a_method


def _takes(method: Member, count: int) -> bool:
    parameters = statements_of(method.node.child_by_field_name("parameters"))
    if parameters and parameters[-1].type == "spread_parameter":
        return count >= len(parameters) - 1
    return count == len(parameters)
