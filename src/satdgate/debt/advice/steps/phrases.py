"""How a step names lines, members and lists."""

from collections.abc import Iterable, Sequence

from tree_sitter import Node

from satdgate.debt.advice.steps.syntax import line_of
from satdgate.java.members import Member

_LISTED = 4


def span(first: int, last: int) -> str:
    return f"line {first}" if first == last else f"lines {first}-{last}"


def span_of(node: Node) -> str:
    return span(line_of(node), node.end_point[0] + 1)


def lines(numbers: Iterable[int]) -> str:
    distinct = [str(number) for number in sorted(set(numbers))]
    return f"line{'s' if len(distinct) > 1 else ''} {listing(distinct)}"


def listing(items: Sequence[str]) -> str:
    shown = [*items[: _LISTED - 1], f"{len(items) - _LISTED + 1} more"] if len(items) > _LISTED else items
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else shown[0]


def code_listing(names: Iterable[str]) -> str:
    return listing([f"`{name}`" for name in dict.fromkeys(names)])


def short_name(member: Member) -> str:
    return f"{member.name}()" if member.kind == "method" else member.name


def declaration(member: Member) -> str:
    name = member.node.child_by_field_name("name") or member.node.child_by_field_name("declarator") or member.node
    return f"`{short_name(member)}`, line {line_of(name)}"
