"""Which ticket in a comment belongs to a tagged note."""

import re
from typing import NamedTuple

from satdgate.debt.tagged_notes import POINTER_WORDS, Note, is_wrapped
from satdgate.debt.tickets import Mention, find_mentions

_LEANS_ON_A_TICKET = (
    r"(?i)\Ahttp|\u89c1|\b(?:work(?:s|ing)?[- ]?around|blocked|because|due to|until|once|when|after|temporar\w*"
    r"|above|upstream|"
    r"fixed|resolved|see|refer|remove|revert)\b"
)


class Reference(NamedTuple):
    ticket: str | None = None
    doubtful_tickets: tuple[str, ...] = ()
    is_borrowed: bool = False  # it stands in another remark of the comment, which may go without touching the note


def find_reference(note: Note, pattern: str | None) -> Reference:
    mentions = find_mentions(note.reach, pattern, note.tag_span)
    doubtful = tuple(mention.ticket for mention in mentions if mention.is_doubtful)
    if mentions and not mentions[-1].is_doubtful:
        ticket, is_own = mentions[-1].ticket, _is_own(note, mentions[-1])
        if is_own or not _is_far_fetched(note, mentions[-1]):
            return Reference(ticket, doubtful, not is_own)
    if note.above and re.search(_LEANS_ON_A_TICKET, note.above + note.text):
        for mention in find_mentions(note.above, pattern):
            if not mention.is_doubtful:
                return Reference(mention.ticket, doubtful, is_borrowed=True)
    return Reference(None, doubtful)


def _is_far_fetched(note: Note, mention: Mention) -> bool:
    """In another remark, `#1` counts something. Past commented-out code, or paragraphs away, the topic is another."""
    between = note.reach[: mention.start]
    return len(mention.ticket) <= len("#1") or ";\n" in between or between.count("\n\n") > 1


def _is_own(note: Note, mention: Mention) -> bool:
    """On the tag's line, in the sentence that wraps from it, or on a line that does little but point to the ticket."""
    start = note.reach.rfind("\n", 0, note.tag_span[0]) + 1
    *above, line = note.reach[start : max(start, mention.start)].split("\n")
    line += note.reach[mention.start :].partition("\n")[0]
    if len(re.findall(r"\w+", line.replace(mention.ticket, ""))) <= POINTER_WORDS and not re.match(
        r"\w+ \w+ .*: ", line
    ):
        return True
    return all(map(is_wrapped, above, [*above[1:], line]))
