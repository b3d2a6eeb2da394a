"""Tickets that commit messages say they close: what git knows when no tracker is named."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timezone

from satdgate.changes.git import Repository
from satdgate.facts.ticket_keys import CLOSING_STEMS, may_close_a_ticket
from satdgate.facts.tickets import parse_reference

_TICKET = r"(?:https?://\S{1,300}\d|(?:[\w.-]{1,100}/[\w.-]{1,100})?#\d+|[A-Za-z]\w{0,30}-\d+)(?!\w|\.\d)"
_CLOSES = re.compile(
    rf"\b(?i:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing))(?i: for)?:? +(?i:(?:issue|bug)s? )?[\[(]?"
    rf"({_TICKET}(?:(?:, ?|,? and ){_TICKET})*)"
    rf"|(?<![\w-])([A-Z]\w{{1,30}}-\d+) #(?:close|resolve|done)\b"  # Jira's smart commits
)
# A bare number follows its tag. Searching for one after any space would match half the code.
_BEFORE_A_NUMBER = "(#|[Gg][Hh]-|[Ss][Ss][Uu][Ee]:? ?|(issues|pull|items)/|[A-Z][A-Z][ :([-]+)"
_TAKEN_BACK = r"(?i)(?:\b(?:not|partial\w*|partly|revert\w*|towards?|to|might|may|never)|n't) (?:\w+ )?\"?\Z"


def closed_in(message: str) -> Iterator[str]:
    """The tickets as the message spells them."""
    for line in message.split("\n"):
        if not may_close_a_ticket(line) or line.startswith(('Revert "', "# ")):
            continue
        for match in _CLOSES.finditer(line):
            if not re.search(_TAKEN_BACK, line[max(0, match.start() - 30) : match.start()]):
                yield from re.findall(_TICKET, match[1] or match[2])


def identity(ticket: str, own_project: str | None) -> tuple[str, str | None]:
    """The same for `#12`, `gh-12` and this repository's link to it; not for another repository's number 12."""
    reference = parse_reference(ticket)
    if reference is None:
        return ticket, None
    return reference.id, None if own_project and reference.project == own_project.lower() else reference.project


def closing_commits(repo: Repository, own_project: str | None) -> dict[tuple[str, str | None], str]:
    """For each ticket's identity, the latest commit behind HEAD that closes it, as `abc1234567 (2024-05-01)`."""
    selection = ("-i", "-E", f"--grep={'|'.join(CLOSING_STEMS)}", "--format=%x00%H %ct%n%B", "--encoding=UTF-8", "HEAD")
    closers: dict[tuple[str, str | None], str] = {}
    for record in repo.attempt("rev-list", *selection, "--").stdout.decode(errors="replace").split("\0")[1:]:
        heading, _, message = record.partition("\n")
        commit, _, seconds = heading.partition(" ")
        for ticket in closed_in(message):
            day = datetime.fromtimestamp(int(seconds or 0), timezone.utc).date()
            closers.setdefault(identity(ticket, own_project), f"{commit[:10]} ({day})")
    return closers


def search_pattern(identities: Iterable[tuple[str, str | None]]) -> str:
    """Matches at least the lines that name one of these tickets, in any spelling."""
    numbers_by_key = defaultdict(set)  # with one branch a key, hundreds of tickets cost no more than one
    for ticket, _ in identities:
        key, _, number = re.split(r"[^\w-]", ticket)[-1].rpartition("-")
        numbers_by_key[f"{key}-" if key else _BEFORE_A_NUMBER].add(number)
    return "|".join(f"{key}({'|'.join(sorted(numbers))})([^0-9]|$)" for key, numbers in sorted(numbers_by_key.items()))
