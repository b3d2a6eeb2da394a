"""A debt among its code: what its comment points at, and what it names."""

import re
from collections.abc import Sequence
from functools import cached_property

from tree_sitter import Node

from satdgate.debt.advice.encodings import stems
from satdgate.debt.advice.features import parameter_names
from satdgate.debt.advice.quotes import quote
from satdgate.debt.advice.steps.references import References
from satdgate.debt.advice.steps.syntax import descendants, line_of
from satdgate.debt.advice.surroundings import Surroundings
from satdgate.debt.advice.words import comment_words
from satdgate.java.members import Member
from satdgate.results import Debt

_NAME = re.compile(r"(?<![\w$/])(\w+[.#])?([A-Za-z_$][\w$]*)(\(|`|'(?!\w)|\}|)")
_THE_SUBJECT = (
    r"\b(?:this|these|whole|entire) (?:\w+ )?(?:methods?|functions?|constructors?|ctor|tests?|api|overload)\b"
)
_LINK_OR_TICKET = r"https?:|[A-Z]+-\d"
_MAX_NAMES = 60


class Scene:
    def __init__(self, debt: Debt, place: Surroundings, references: References, topics: "Topics") -> None:
        self.debt = debt
        self.place = place
        self.references = references
        self.topics = topics
        self.subject = place.subject
        self.file = place.subject.file

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.debt.text, re.IGNORECASE))

    @cached_property
    def is_about_subject(self) -> bool:
        """As against being about some lines inside it."""
        place = self.place
        if place.disabled:
            return False
        if self.subject.kind != "method":
            return place.comment.start < self.subject.start or self.subject.kind == "field"
        return place.placement in ("above", "header") or self.says(_THE_SUBJECT)

    @cached_property
    def statement(self) -> Node | None:
        """The statement that the comment is about, where it is about one."""
        if self.is_about_subject or self.place.disabled or self.subject.kind == "type":
            return None
        return self.place.previous if self.says(r"\b(?:line|code|call|the) above\b") else self.place.statement

    @cached_property
    def focus(self) -> Node | None:
        return self.subject.node if self.is_about_subject and self.subject.kind != "type" else self.statement

    @cached_property
    def names(self) -> list[str]:
        """The comment's words that are written as code, in order. `Other.name` counts only as `Other`."""
        own = ("this", self.subject.owner.name if self.subject.owner else "")
        return [
            name if not before or before[:-1] in own or before[0].islower() else before[:-1]
            for before, name, after in _NAME.findall(self.debt.text)[:_MAX_NAMES]
            if before or after or (not name.isupper() and name[1:] != name[1:].lower()) or "_" in name
        ]

    @cached_property
    def topic(self) -> frozenset[str]:
        return _topic_of(self.debt.text, self.debt.tag)

    @cached_property
    def named_members(self) -> list[Member]:
        """The file's other methods, fields and nested types that the comment names."""
        declared = (self.references.declared.get(name, []) for name in dict.fromkeys(self.names))
        around = (self.subject.start, self.subject.owner.start if self.subject.owner else None)
        return [found[0] for found in declared if len(found) == 1 and found[0].owner and found[0].start not in around]

    @cached_property
    def parameters(self) -> list[str]:
        return parameter_names(self.subject)

    def around(self, kind: str) -> Node | None:
        return next((construct.node for construct in self.place.around if construct.kind == kind), None)

    def in_subject(self, *types: str) -> list[Node]:
        return descendants(self.subject.node, *types) if self.subject.kind != "type" else []

    def variable_uses(self, name: str) -> list[Node]:
        """In the subject's body."""
        body = self.subject.body
        return self.references.within(name, body.start_byte, body.end_byte) if body else []

    def field_text(self, node: Node, field: str) -> str:
        child = node.child_by_field_name(field)
        return self.file.text(child) if child else ""

    def quoted(self, node: Node) -> str:
        return f"`{quote(self.file, node)}`"

    def at(self, node: Node) -> str:
        return f"{self.quoted(node)}, line {line_of(node)}"


Topics = list[tuple[Debt, frozenset[str]]]  # a file's debts, each with what it is about


def topics_of(debts: Sequence[Debt]) -> Topics:
    return [(debt, _topic_of(debt.text, debt.tag)) for debt in debts]


def _topic_of(text: str, tag: str | None) -> frozenset[str]:
    return stems(word for word in comment_words(text, tag) if not re.match(_LINK_OR_TICKET, word))
