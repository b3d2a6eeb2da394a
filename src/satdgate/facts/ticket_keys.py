"""The ticket keys that a repository's own commit messages use, and the words by which they close one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from satdgate.changes.git import Repository
from satdgate.debt.ticket_shapes import KEY, is_release, is_standard

CLOSING_STEMS = ("clos", "fix", "resolv", "#done")

_DEPTH = 2000  # commits that are read to know a key
_LISTED_NUMBERS = 3  # a key that stands only in running text must have this many numbers
_NUMBERS_OF_A_STANDARD = 5  # SHA has fewer
_FEW_MESSAGES = 50  # among these, one mention at a ticket's place is a habit
_TICKET_PLACE = (
    r"(?i)(?:\A|\n|[(\[]|\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see|for|issue|ticket|jira):?)\W{0,3}\Z"
)


def may_close_a_ticket(text: str) -> bool:
    """A quick test, which spares most messages the patterns of `closing_commits`."""
    lowered = text.lower()
    return any(stem in lowered for stem in CLOSING_STEMS)


def recent_messages(repo: Repository, commit: str, count: int) -> list[str]:
    """Nothing for a repository without a commit."""
    listed = repo.attempt("rev-list", f"--max-count={count}", "--format=%x00%B", commit, "--").stdout
    return listed.decode(errors="replace").split("\0")[1:]


def keys_in_use(repo: Repository, commit: str = "HEAD") -> list[str]:
    """Such as `SHOP`, commonest first."""
    return keys_in(recent_messages(repo, commit, _DEPTH))


def keys_in(messages: Iterable[str]) -> list[str]:
    messages = list(messages)
    numbers, placed = defaultdict(set), defaultdict(set)
    mentions: Counter[str] = Counter()
    for message in messages:
        for match in re.finditer(KEY, message):
            key = match["key"]
            if not is_release(key, match["digits"]) and not match["more"]:
                mentions[key] += 1
                numbers[key].add(match["digits"])
                if re.search(_TICKET_PLACE, message[max(0, match.start() - 16) : match.start()]):
                    placed[key].add(match["digits"])
    needed = 1 if len(messages) < _FEW_MESSAGES else 2

    def is_in_use(key: str) -> bool:
        if is_standard(key):
            return len(placed[key]) >= _NUMBERS_OF_A_STANDARD
        return len(placed[key]) >= needed or len(numbers[key]) >= _LISTED_NUMBERS

    return [key for key, _ in mentions.most_common() if is_in_use(key)]


def usual_prefix(messages: list[str], keys: list[str]) -> str | None:
    """How the project's tickets begin: `SHOP-` or `#`. A stray key does not outweigh a habit of numbers."""
    numbered = sum(bool(re.search(r"(?<![\w&])#[1-9]\d*\b", message)) for message in messages)
    for key in keys[:1]:
        if 4 * sum(f"{key}-" in message for message in messages) >= numbered:
            return f"{key}-"
    return "#" if numbered else None
