"""What a debt waits for, as its comment states it. Whether that has happened is for `facts` to say."""

import re
from collections.abc import Callable

from satdgate.results import Waits

TicketFinder = Callable[[str], str | None]

_LONGEST, _LONGEST_GAP = 1000, 80
# Few debts have a number outside a ticket's key, so most commits never load the grammar of versions.
_LOOSE_NUMBER = re.compile(r"(?<![\d#/-])\d|(?i:java|jdk|jre)-\d|[a-z]-\d+\.\d")
_WAITING = re.compile(
    r"\b(?:(?P<clause>once|when|after|until|till|as soon as|if|post)|work[- ]?arounds?(?: (?:for|of|to))?|hack for"
    r"|blocked (?:by|on)|wait(?:s|ing)? (?:for|on)|pending|depends on|due to|because of)\b",
    re.IGNORECASE,
)
_FILLER = r"(?i:\W|\b(?:the|an?|this|bug|issue|ticket|jira|pr|fix|for|of|in|see|we|have|fixing|resolving)\b)*"
_NAMES_A_RELEASE = r"(?i)\b(?:fixed|resolved|included|expected) in (?:\w+ )?v?\d"
_A_FIX = r"(?i)\b(?:fix|fixing|resolving|implementing)\b"
_RESOLVED = (
    r"(?i)\b(?:fix|resolv|merg|clos|land|done|implement|releas|complet|address|solv|finish|availab|ship|happen|tackl)"
)
_IT_IS_RESOLVED = (
    r"(?i) (?:(?:this|that|it|(?:\w+ ){0,3}(?:issue|bug|ticket|pr|jira))(?:'s| is| has been| gets| becomes)? )?"
    r"(?:fixed|resolved|merged|closed|released|(?<=s )available)\b"
)


def read_condition(text: str, find_ticket: TicketFinder) -> Waits | None:
    """A version, a Java version or a dependency's version; failing those, a ticket that the work must wait for."""
    text = text[:_LONGEST]
    if _LOOSE_NUMBER.search(text):
        from satdgate.debt.conditions.versions import read_version_condition

        if waits := read_version_condition(text):
            return waits
    return _stated_ticket(text, find_ticket)


def _stated_ticket(text: str, find_ticket: TicketFinder) -> Waits | None:
    """`once ABC-1 is fixed` waits for the ticket; `TODO(ABC-1) retry when offline` only names it."""
    for cue in _WAITING.finditer(text):
        clause = re.split(r"[.;!?] ", text[cue.end() :], maxsplit=1)[0]
        ticket = find_ticket(clause)
        if cue["clause"] and re.match(_IT_IS_RESOLVED, clause) and (ticket := ticket or find_ticket(text)):
            return Waits("ticket", ticket)
        # "Workaround for LIB-1, fixed in 2.4" is not ready when the ticket closes, but with an upgrade.
        if not ticket or (not cue["clause"] and re.search(_NAMES_A_RELEASE, text)):
            continue
        between, _, rest = clause.partition(ticket)
        is_its_subject = not cue["clause"] or re.search(_RESOLVED, rest[:30]) or re.search(_A_FIX, between)
        if re.fullmatch(_FILLER, between) or (is_its_subject and len(between) < _LONGEST_GAP):
            return Waits("ticket", ticket)
    return None
