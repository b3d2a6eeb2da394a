"""`satdgate: ignore[rule]` in comments."""

import re
from collections.abc import Iterable

from satdgate.java.comments import Comment

DIRECTIVE = re.compile(r"satdgate:\s*ignore\[([^\]]{0,500})\]", re.IGNORECASE)


def ignored_rules(text: str) -> frozenset[str]:
    """The rules that the directives in this text name."""
    return frozenset(rule for rules in DIRECTIVE.findall(text) for rule in rules.lower().replace(",", " ").split())


def rules_ignored_in(comments: Iterable[Comment]) -> frozenset[str]:
    return ignored_rules(" ".join(comment.raw.decode() for comment in comments if b"ignore[" in comment.raw))


def without_directives(text: str) -> str:
    return DIRECTIVE.sub("", text) if "]" in text else text
