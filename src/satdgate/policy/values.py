"""Read typed values from YAML nodes, collecting every problem instead of stopping at the first."""

import re
import warnings
from collections.abc import Callable, Collection
from typing import TypeVar

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from satdgate.policy.model import path_matcher
from satdgate.policy.spelling import quoted, unknown

T = TypeVar("T")

_MAX_TEXT = 1000
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e"
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.style is None and node.value in ("", "~", "null")


class Reader:
    """Each method returns what it could read, None or nothing where the node is wrong, and records why."""

    def __init__(self) -> None:
        self.problems: list[tuple[int, str]] = []

    def refuse(self, node: Node, problem: str) -> None:
        self.problems.append((node.start_mark.line + 1, problem))

    def mapping(self, node: Node, owner: str, what: str, keys: Collection[str]) -> dict[str, Node]:
        if not isinstance(node, MappingNode):
            if not is_empty(node):
                self.refuse(node, f"{owner} must be a map of 'name: value' entries")
            return {}
        merged: dict[str, Node] = {}
        entries: dict[str, Node] = {}
        lines: dict[str, int] = {}
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                self.refuse(key, f"{owner} has a list or a map where a name should be")
            elif key.value in lines:
                self.refuse(key, f"duplicate {what} {quoted(key.value)}, first given on line {lines[key.value]}")
            elif key.value == "<<":
                for source in value.value if isinstance(value, SequenceNode) else [value]:
                    merged = self.mapping(source, owner, what, keys) | merged
            elif key.value in keys:
                entries[key.value] = value
                lines[key.value] = key.start_mark.line + 1
            else:
                self.refuse(key, unknown(what, key.value, keys))
        return merged | entries

    def sequence(self, node: Node, name: str, read: Callable[[Node, str], T | None], *, needed: bool) -> tuple[T, ...]:
        if not isinstance(node, SequenceNode) and not is_empty(node):
            self.refuse(node, f"'{name}' must be a list: [a, b], or lines that start with '- '")
            return ()
        items = node.value if isinstance(node, SequenceNode) else []
        if needed and not items:
            self.refuse(node, f"'{name}' must list at least one value")
        return tuple(value for item in items if (value := read(item, name)) is not None)

    def text(self, node: Node, name: str) -> str | None:
        if not isinstance(node, ScalarNode):
            problem = "has a list or a map where text should be; put text that holds brackets in single quotes"
        elif is_empty(node) or not (text := str(node.value).strip()):
            problem = "has an empty value; put text that starts with # in single quotes"
        elif len(text) > _MAX_TEXT:
            problem = f"has a value of more than {_MAX_TEXT:,} characters"
        elif not text.isprintable():
            problem = f"has an invisible character in {quoted(text)}; put text with a backslash in single quotes"
        elif text[0] in _CURLY_QUOTES:
            problem = f"has curly quotes in {quoted(text)}; use straight ones"
        else:
            return text
        self.refuse(node, f"'{name}' {problem}")
        return None

    def choice(self, node: Node, name: str, choices: Collection[str]) -> str | None:
        if not isinstance(node, ScalarNode) or is_empty(node):
            self.refuse(node, f"expected a {name}: {', '.join(choices)}")
            return None
        word = str(node.value).strip().lower()
        if word == "false" and "off" in choices:  # what a YAML 1.1 tool makes of a bare `off` when it rewrites a file
            return "off"
        if word not in choices:
            self.refuse(node, unknown(name, node.value, choices))
            return None
        return word

    def flag(self, node: Node, name: str) -> bool | None:
        if isinstance(node, ScalarNode) and node.value.lower() in _FLAGS:
            return _FLAGS[node.value.lower()]
        self.refuse(node, f"'{name}' must be true or false")
        return None

    def count(self, node: Node, name: str) -> int | None:
        if isinstance(node, ScalarNode) and re.fullmatch("[0-9]{1,9}", node.value):
            return int(node.value)
        self.refuse(node, f"'{name}' must be a whole number, 0 or more")
        return None

    def probability(self, node: Node, name: str) -> float | None:
        if isinstance(node, ScalarNode) and re.fullmatch(r"0?\.[0-9]+|[01](\.0*)?", node.value):
            return float(node.value)
        self.refuse(node, f"'{name}' must be a number from 0 to 1, such as 0.7")
        return None

    def version(self, node: Node, name: str) -> str | None:
        """As written, so that 3.10 needs no quotes to differ from 3.1."""
        if isinstance(node, ScalarNode) and (match := re.fullmatch(r"v?([0-9][\w.+-]{0,100})", node.value, re.ASCII)):
            return match[1]
        self.refuse(node, f"'{name}' must be a version that starts with a number, such as 3.1 or 17")
        return None

    def tag(self, node: Node, name: str) -> str | None:
        text = self.text(node, name)
        if text and ("," in text or ";" in text):
            self.refuse(node, f"{quoted(text)} is not one tag; write a list, as in [TODO, FIXME]")
            return None
        return text

    def path_pattern(self, node: Node, name: str) -> str | None:
        if (text := self.text(node, name)) is None:
            return None
        problem = _path_pattern_problem(text)
        if problem:
            self.refuse(node, f"the pattern {quoted(text)} {problem}")
        return None if problem else text

    def ticket_pattern(self, node: Node, name: str) -> str | None:
        if (text := self.text(node, name)) is None:
            return None
        problem = _ticket_pattern_problem(text)
        if problem:
            self.refuse(node, f"'{name}' {problem}")
        return None if problem else text


def _path_pattern_problem(pattern: str) -> str | None:
    if re.search(r"\\[^#! \[\]]", pattern):
        return "has a backslash; separate folders with /"
    if pattern.removeprefix("!").startswith(("./", "../", "#")):
        return "would match nothing; write it from the repository's root, as in a .gitignore"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", FutureWarning)
            path_matcher((pattern,))
    except (ValueError, re.error, FutureWarning):
        return "is not a valid gitignore pattern"
    return None


def _ticket_pattern_problem(pattern: str) -> str | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # Python only warns of [[:digit:]], and then reads it as something else
            compiled = re.compile(pattern)
    except (re.error, Warning, ValueError, OverflowError, RecursionError) as error:
        return f"is not a valid Python regular expression: {error}"
    # The second text catches patterns such as \b, which match nothing in an empty text but no characters in any.
    if any(not match[0] for text in ("", "TODO: a 1") for match in compiled.finditer(text)):
        return "matches the empty string, so every debt would count as tracked"
    return None
