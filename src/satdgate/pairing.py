"""Pairs the items of an old list with those of a new one, in time linear in their number."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Paired = tuple[list[tuple[Item, Item]], list[Item], list[Item]]  # the pairs, the old left over, the new left over

MAX_CANDIDATES = 64


def pair_by_key(old: Sequence[Item], new: Sequence[Item], key: Callable[[Item], Hashable]) -> Paired[Item]:
    """Pairs items with equal keys, first with first."""
    if not old or not new:
        return [], list(old), list(new)
    waiting: defaultdict[Hashable, deque[Item]] = defaultdict(deque)
    for item in new:
        waiting[key(item)].append(item)
    pairs = [(item, partners.popleft()) for item in old if (partners := waiting.get(key(item)))]
    return _with_leftovers(pairs, old, new)


def pair_by_score(
    old: Sequence[Item],
    new: Sequence[Item],
    candidates: Callable[[Item], Iterable[Item]],
    score: Callable[[Item, Item], float],
    at_least: float,
) -> Paired[Item]:
    """Pairs each old item with one of its first candidates among the new, best scores first."""
    scored = [(score(item, other), item, other) for item in old for other in islice(candidates(item), MAX_CANDIDATES)]
    pairs = []
    taken: set[int] = set()
    for value, item, other in sorted(scored, key=lambda entry: -entry[0]):
        if value >= at_least and id(item) not in taken and id(other) not in taken:
            taken.update((id(item), id(other)))
            pairs.append((item, other))
    return _with_leftovers(pairs, old, new)


def _with_leftovers(pairs: list[tuple[Item, Item]], old: Sequence[Item], new: Sequence[Item]) -> Paired[Item]:
    taken = {id(item) for pair in pairs for item in pair}
    return pairs, [item for item in old if id(item) not in taken], [item for item in new if id(item) not in taken]


def similarity(one: Sequence[Hashable], other: Sequence[Hashable]) -> float:
    """From 0 to 1: the share of two sequences that lies in their longest common subsequence."""
    from rapidfuzz.distance import Indel  # most changes pair up by key alone, and never pay for this import

    return Indel.normalized_similarity(one, other)
