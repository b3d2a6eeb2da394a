"""The content words that two texts share, and those that only one of them has."""

from typing import NamedTuple

from satdgate.debt.gist import content_words
from satdgate.debt.tag_usage import is_unspaced
from satdgate.pairing import similarity

_MISSPELT = 0.75
_MAX_WORDS_COMPARED = 12

# Any request can be put in these, so sharing them says nothing.
_STOCK_WORDS = content_words(
    "add handle case test fix implement support check use remove make get set better proper code"
) | frozenset("的了是不在有要需这那个里下一么看可以会也就们吧哈呢のはがをにでとしてするいな")


class Overlap(NamedTuple):
    shared: frozenset[str]
    only_old: frozenset[str]
    only_new: frozenset[str]

    @property
    def substituted(self) -> float:
        """How many words took the place of another. None did if a text was only extended or cut short."""
        return min(_count(self.only_old), _count(self.only_new))

    @property
    def telling(self) -> float:
        """How many of the shared words say what the debt is about."""
        return _count(self.shared - _STOCK_WORDS)

    @property
    def unshared(self) -> float:
        return _count(self.only_old | self.only_new)


def overlap_of(old_gist: str, new_gist: str) -> Overlap:
    """A word and its respelling count as one shared word."""
    old, new = content_words(old_gist), content_words(new_gist)
    exact = Overlap(old & new, old - new, new - old)
    if exact.substituted > _MAX_WORDS_COMPARED:
        return exact
    pairs = [(was, now) for was in exact.only_old for now in exact.only_new if _is_respelling(was, now)]
    respelt = {word for pair in pairs for word in pair}
    return Overlap(exact.shared | {min(pair) for pair in pairs}, exact.only_old - respelt, exact.only_new - respelt)


def _count(words: frozenset[str]) -> float:
    """In a script without spaces, a word has about two characters."""
    return sum(0.5 if is_unspaced(word[0]) else 1 for word in words)


def _is_respelling(one: str, other: str) -> bool:
    return one[0] == other[0] and (similarity(one, other) >= _MISSPELT or sorted(one) == sorted(other))
