"""The names that took the place of another."""

from typing import NamedTuple

from satdgate.java.identifiers import NAME_PART
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.names import is_cryptic

_MAX_NAMES = 40
_VOWELS = frozenset("aeiouy")


class Renamed(NamedTuple):
    renamed_letters: int = 0
    renamed_words: int = 0
    renamed_constants: int = 0
    renamed_away: int = 0  # names that the other version lacks
    renamed_shortest: int = 0
    renamed_cryptic: int = 0
    renamed_clipped_words: int = 0
    renamed_unconventional: int = 0
    renamed_locals: int = 0
    renamed_growth: float = 0  # the mean share of its letters that a name gained


def measure(diff: FileDiff) -> Renamed:
    """Of the new version."""
    renames = diff.renames[:_MAX_NAMES]
    if not renames:
        return Renamed()
    names = [rename.new.decode() for rename in renames]
    words = NAME_PART.findall(" ".join(names))
    return Renamed(
        renamed_letters=sum(map(len, names)),
        renamed_words=len(words),
        renamed_constants=sum(map(str.isupper, names)),
        renamed_away=sum(rename.new not in diff.old.code for rename in renames),
        renamed_shortest=min(map(len, names)),
        renamed_cryptic=sum(map(is_cryptic, names)),
        renamed_clipped_words=sum(map(_is_clipped, words)),
        renamed_unconventional=sum("_" in name and not name.isupper() for name in names),
        renamed_locals=sum(name[0].islower() and b"%b(" % name.encode() not in diff.new.changed_code for name in names),
        renamed_growth=sum((len(now) - len(was)) / len(now + was) for was, now, _, _ in renames) / len(renames),
    )


def _is_clipped(word: str) -> bool:
    return len(word) > 1 and (is_cryptic(word) or _VOWELS.isdisjoint(word.lower()))
