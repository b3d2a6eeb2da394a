"""`once ABC-1 is fixed` waits for the ticket; `TODO(ABC-1) retry when offline` only names it."""

import re
from collections.abc import Callable

from satdgate.results import Waits

TicketFinder = Callable[[str], str | None]

_LONGEST_GAP, _NEAR = 80, 30  # characters
_CUE = re.compile(
    r"\b(?:(?P<when>once|when|after|until|till|as soon as|if|post)|work[- ]?arounds?(?: (?:for|of|to))?|hack for"
    r"|requires (?:a )?fix for"
    r"|blocked (?:by|on)|wait(?:s|ing)? (?:for|on)|pending|depends on|remove (?:this )?with)\b",
    re.IGNORECASE,
)
# The others are compiled on first use: few debts have a cue.
_FILLER = r"(?i:\W|\b(?:the|an?|this|bug|issue|ticket|jira|pr|fix|for|of|in|see|we|have|fixing|resolving)\b)*"
_NAMES_A_RELEASE = r"(?i)\b(?:fixed|resolved|included|expected) in (?:\w+ )?v?\d"
_FIX_BEFORE = r"(?i)\b(?:fix|fixes|fixing|resolving|implement(?:ing)?|merge|includes|contains)\b"
_FIXED_AFTER = (
    r"(?i)\b(?:fix|resolv|merg|clos|land|done|implement|releas|complet|address|solv|finish|availab|ship|happen|tackl)"
)
_IT_IS_FIXED = (
    r"(?i) (?:(?:this one|this|that|it|(?:\w+ ){0,3}(?:issue|bug|ticket|pr|jira))"
    r"(?:'s| is| has been| gets| got| becomes)? )?"
    r"(?:fixed|(?:re)?solved|merged|closed|released|(?<=s )available)\b"
)


def read_ticket_condition(text: str, find_ticket: TicketFinder) -> Waits | None:
    for cue in _CUE.finditer(text):
        clause = re.split(r"[.;!?] ", text[cue.end() :], maxsplit=1)[0]
        read = _after_when if cue["when"] else _after_a_blocker
        if ticket := read(clause, text, find_ticket):
            return Waits("ticket", ticket)
    return None


def _after_when(clause: str, text: str, find_ticket: TicketFinder) -> str | None:
    """`once ABC-1 is fixed`, `after ABC-1`, and `TODO(ABC-1) enable once that is fixed`."""
    ticket = find_ticket(clause)
    if re.match(_IT_IS_FIXED, clause):
        return ticket or find_ticket(text)
    if not ticket:
        return None
    before, _, after = clause.partition(ticket)
    speaks_of_a_fix = re.search(_FIX_BEFORE, before) or re.search(_FIXED_AFTER, after[:_NEAR])
    return ticket if re.fullmatch(_FILLER, before) or (speaks_of_a_fix and len(before) < _LONGEST_GAP) else None


def _after_a_blocker(clause: str, text: str, find_ticket: TicketFinder) -> str | None:
    """`blocked by ABC-1`. But `workaround for LIB-1, fixed in 2.4` is ready with an upgrade, not with the ticket."""
    ticket = find_ticket(clause)
    if not ticket or re.search(_NAMES_A_RELEASE, text):
        return None
    before, _, after = clause.partition(ticket)
    is_part_of_a_name = re.match(r"-[A-Z]", after)  # ISO-2022-KR
    return ticket if len(before) < _LONGEST_GAP and not is_part_of_a_name else None
