"""How code, facts and numbers become named, weighted features."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from math import log2, sqrt

from satdgate.java.identifiers import NAME_PART
from satdgate.java.members import Member

Features = dict[str, float]  # name -> weight
AMOUNT, STEP = "=", "~"  # a number's features are named `=lines` and `~3 lines`

_TOKEN = re.compile(r"""[^\W\d][\w$]*|\d[\w.]*|"[^"\n]*"|'[^'\n]*'|->|::|&&|\|\||[=!<>+-]=|\+\+|[^\s\w]""")
_STEM = 6  # letters kept of each word, in place of a stemmer
_FILLERS = frozenset(
    "the this that and for not should with get set new are from but can use all has was have when here need needs "  # noqa: SIM905
    "will would could there which what these into also only does don more some why how add make <number>".split()
)
_STEPS_A_DOUBLING, _LAST_STEP = 1.5, 13


def lex(code: str) -> list[str]:
    """Tokens, with a lone quote for each string or character."""
    return ['"' if token[0] in "\"'" else token for token in _TOKEN.findall(code)]


def tokens_of(member: Member, start: int, end: int, most_bytes: int) -> list[str]:
    return lex(member.file.code[start : min(end, start + most_bytes)].decode(errors="ignore"))


def shape(token: str) -> str:
    """Keywords, marks and one-word names stand for themselves."""
    return "<name>" if token.isidentifier() and not token.islower() else token[:_STEM]


@lru_cache(maxsize=8192)
def name_parts(token: str) -> tuple[str, ...]:
    """`readHTTPHeaders` is read, http, header."""
    if token[:1].isdigit():
        return (token if token in ("0", "1") else "<number>",)
    return tuple(part.lower()[:_STEM] for part in NAME_PART.findall(token)[:6]) or (token[:_STEM],)


def stems(words: Iterable[str]) -> frozenset[str]:
    """What some words or names are about, roughly enough for `caching` to meet `getCache`."""
    return frozenset(chain.from_iterable(map(_stems_of, words)))


@lru_cache(maxsize=8192)
def _stems_of(word: str) -> list[str]:
    return [part.removesuffix("s")[:4] for part in name_parts(word) if len(part) > 2 and part not in _FILLERS]


def bag(field: str, tokens: Iterable[str]) -> Features:
    names = dict.fromkeys(f"{field} {part}" for token in tokens for part in name_parts(token))
    return dict.fromkeys(names, 2 / sqrt(len(names) + 3))


def flags(*names: str) -> Features:
    return dict.fromkeys(names, 1.0)


def amounts(**numbers: int) -> Features:
    features: Features = {}
    for name, number in numbers.items():
        features.update(_amount(name, max(number, 0)))
    return features


@lru_cache(maxsize=4096)
def _amount(name: str, number: int) -> Features:
    """A number on a logarithmic scale, and as a blend of the two steps around it there."""
    level = min(_STEPS_A_DOUBLING * log2(number + 1), _LAST_STEP)
    step, share = divmod(level, 1)
    features = {f"{AMOUNT}{name}": (level + 1) / 8, f"{STEP}{step:.0f} {name}": 1 - share}
    return features | {f"{STEP}{step + 1:.0f} {name}": share} if share else features
