"""The many ways to write one ticket, and what can be known of it."""

import re
from typing import Literal, NamedTuple

_KEY = r"(?P<key>[A-Z][A-Z0-9_]+-[0-9]{1,9})"
_NUMBER = r"(?P<number>[0-9]{1,9})"
_HOST = r"https?://(?:www\.)?(?P<host>[^/]+)"
_PROJECT = r"(?P<project>\w[\w.-]*(?:/(?!-/)\.?[\w-][\w.-]*)+?)"
_SPELLINGS = (
    rf"(?i:gh-|(?:gh|issue|pr|bug)? ?#|issue:? ?){_NUMBER}",
    rf"{_PROJECT}#{_NUMBER}",
    _KEY,
    rf"{_HOST}(?:/\S*)?/(?:browse|issues)/{_KEY}(?:[/?#]\S*)?",
    rf"{_HOST}/{_PROJECT}(?:/-)?/(?:issues|pull|work_items)/{_NUMBER}(?:[/?#]\S*)?",
)


class Reference(NamedTuple):
    """A ticket, apart from its spelling."""

    id: str  # a key, such as SHOP-12, or a number
    project: str | None = None  # owner/name, where the spelling gives one
    host: str | None = None


class Answer(NamedTuple):
    state: Literal["open", "closed", "missing", "unknown"]
    cause: str = ""  # why it is unknown


def parse_reference(ticket: str) -> Reference | None:
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling, ticket[:500]):
            parts = match.groupdict()
            project, host = (parts[name].lower() if name in parts else None for name in ("project", "host"))
            return Reference(parts.get("key") or str(int(parts["number"])), project, host)
    return None
