"""What the network's comment branch is told: the comment's words, in order."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from satdgate.java.identifiers import NAME_PART
from satdgate.java.suppressions import without_directives

START, UNKNOWN = "<start>", "<unknown>"
MAX_TOKENS = 48
_WORD = re.compile(r"https?:\S+|[A-Z]{2,}-\d+|#\d+|b/\d+|[^\W\d_][\w']*(?:\(\))?|\d[\d.]*|[?!,.;=]")
_NAME_PARTS = 3


class Token(NamedTuple):
    text: str
    word: int  # the index of the word that it came from; -1 for START


def comment_words(text: str, tag: str | None) -> list[str]:
    """The words as written, without the tag and the owner or ticket in brackets after it."""
    text = without_directives(text).replace("\u2019", "'")
    if tag:
        text = re.sub(
            rf"(?i)(?<!\w){re.escape(tag)}(?!\w)(?: ?[(\[][^()\[\]]{{0,40}}[)\]])?", _after_the_tag, text, count=1
        )
    return _WORD.findall(text)[:MAX_TOKENS]


def _after_the_tag(match: re.Match[str]) -> str:
    """Brackets with several words hold the remark itself; "this is a HACK" needs its last word."""
    is_in_a_sentence = any(map(str.isalpha, match.string[: match.start()]))
    return match[0] if is_in_a_sentence or match[0].count(" ") > 2 else ""


def tokens(words: list[str], names: Mapping[str, str]) -> list[Token]:
    """`names` says what a lower-case word is in the code. A name is told by that, and by its parts."""
    found = [Token(START, -1)]
    for index, word in enumerate(words):
        found += [Token(text, index) for text in _tokens_of(word, names)]
    return found[:MAX_TOKENS]


def _tokens_of(word: str, names: Mapping[str, str]) -> list[str]:
    if word[0].isdigit():
        return ["<number>"]
    if word.startswith(("http:", "https:", "#", "b/")) or "-" in word:
        return ["<ticket>"]
    plain = word.removesuffix("()")
    parts = NAME_PART.findall(plain)
    role = names.get(plain.lower())
    if plain == word and (len(parts) < 2 or "'" in word or not word.isascii()):
        return [f"<{role}>", word.lower()] if role in ("parameter", "subject") else [word.lower()]
    return [f"<{role or ('unseen name' if plain == word else 'unseen call')}>", *map(str.lower, parts[:_NAME_PARTS])]
