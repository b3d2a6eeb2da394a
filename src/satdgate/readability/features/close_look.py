"""What is also measured in a change that may be an improvement: its repairs, its tokens and its style."""

from operator import sub
from typing import NamedTuple

from satdgate.readability.features import first_look, style, tokens
from satdgate.readability.file_diff import FileDiff

_SIDE_NAMES = (*tokens.Vocabulary._fields, *style.Style._fields)
_OF_FLAWS = slice(-len(first_look.FLAW_NAMES), None)
NAMES = (
    *first_look.NAMES,
    *(f"repaired.{name}" for name in first_look.FLAW_NAMES),
    *(f"net.{name}" for name in first_look.FLAW_NAMES),
    *(f"{view}.{name}" for view in ("new", "old", "net") for name in _SIDE_NAMES),
    *(f"net.{name}" for name in (*tokens.COUNTED_TOKEN_NAMES, *style.MARK_NAMES)),
)


class CloseLook(NamedTuple):
    """Of the version that a change, or its reversal, leads to."""

    values: list[float]
    counts: list[int]


def take_close_look(diff: FileDiff) -> CloseLook:
    counts = [diff.new.tokens.get(token, 0) for token in tokens.COUNTED_TOKENS]
    return CloseLook([*tokens.measure(diff), *style.measure(diff)], counts + style.count_marks(diff.new))


def close_row(first_row: list[float], reverse_row: list[float], new: CloseLook, old: CloseLook) -> list[float]:
    """One value for each of `NAMES`. The flaws of the reversal are what the change repaired."""
    return [
        *first_row,
        *reverse_row[_OF_FLAWS],
        *map(sub, first_row[_OF_FLAWS], reverse_row[_OF_FLAWS]),
        *new.values,
        *old.values,
        *map(sub, new.values, old.values),
        *map(sub, new.counts, old.counts),
    ]
