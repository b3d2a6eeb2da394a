"""Orders versions as Maven does: 1-alpha < 1-beta < 1-M1 < 1-rc < 1-SNAPSHOT < 1 = 1.0.Final < 1-sp < 1-1 < 1.1."""

import re
from itertools import zip_longest
from typing import NamedTuple

_QUALIFIERS = ("alpha", "beta", "milestone", "rc", "snapshot", "", "sp")
_ALIASES = {"cr": "rc", "final": "", "ga": "", "release": ""}
_BEFORE_A_DIGIT = {"a": "alpha", "b": "beta", "m": "milestone"}
_QUALIFIER, _AFTER_A_HYPHEN, _AFTER_A_DOT = range(3)


class _Token(NamedTuple):
    kind: int
    rank: int  # a number's value, or a qualifier's distance from a release
    text: str = ""  # of a qualifier that Maven does not know

    @property
    def is_null(self) -> bool:
        return self.rank == 0


def compare(one: str, other: str) -> int:
    """Negative, zero or positive, as `one` is older, the same or newer."""
    for left, right in zip_longest(_tokens(one), _tokens(other)):
        left = left or _Token(right.kind, 0)
        right = right or _Token(left.kind, 0)
        if left != right:
            return -1 if left < right else 1
    return 0


def release_numbers(version: str) -> tuple[int, ...]:
    """The leading numbers: (3, 1) of `3.1-SNAPSHOT` and of `3.1.x`."""
    match = re.match(r"[0-9]{1,18}(?:\.[0-9]{1,18})*", version)
    return tuple(map(int, match.group().split("."))) if match else ()


def java_level(version: str) -> int | None:
    """8 for `1.8`, `8` and `1.8.0_45`."""
    numbers = release_numbers(version)
    if len(numbers) > 1 and numbers[0] == 1:
        return numbers[1]
    return numbers[0] if numbers else None


def _tokens(version: str) -> list[_Token]:
    tokens: list[_Token] = []
    for match in re.finditer(r"(\.|\A)?(?:([0-9]{1,18})|([^0-9.-]+)(?=([0-9])?))", version.lower()):
        dot, digits, word, digit_follows = match.groups()
        if digits:
            token = _Token(_AFTER_A_HYPHEN if dot is None else _AFTER_A_DOT, int(digits))
        else:
            token = _qualifier(_BEFORE_A_DIGIT.get(word, word) if digit_follows else word)
        if token.kind != _AFTER_A_DOT:
            _trim(tokens)
        tokens.append(token)
    _trim(tokens)
    return tokens


def _qualifier(word: str) -> _Token:
    word = _ALIASES.get(word, word)
    if word in _QUALIFIERS:
        return _Token(_QUALIFIER, _QUALIFIERS.index(word) - _QUALIFIERS.index(""))
    return _Token(_QUALIFIER, len(_QUALIFIERS), word)


def _trim(tokens: list[_Token]) -> None:
    while len(tokens) > 1 and tokens[-1].is_null:
        tokens.pop()
