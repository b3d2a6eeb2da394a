"""Style warnings that bear on reading, counted on the changed lines of each version."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from satdgate.readability import clutter, layout
from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import Fact, Measures, counted
from satdgate.readability.smells import SMELLS, Warning


@lru_cache(maxsize=1)
def warnings(change: Comparison) -> list[Warning]:
    """Each kind of warning that either version has."""
    found = [smell.find(change) for smell in SMELLS] + clutter.find(change) + layout.find(change)
    return [warning for warning in found if warning and (warning.old or warning.new)]


def measure(change: Comparison, measures: Measures) -> None:
    for warning in warnings(change):
        old, new = len(warning.old), len(warning.new)
        measures.pair(warning.measure, (old, new))
        if old != new:
            family = warning.measure.partition(".")[0]
            values = measures.old if old > new else measures.new
            values[f"{family}.kinds"] += 1
            values[f"{family}.all"] += abs(old - new)


def facts(change: Comparison, measures: Measures) -> Iterator[Fact]:
    for warning in warnings(change):
        net = len(warning.new) - len(warning.old)
        if not net:
            continue
        sides = [(change.new, warning.new), (change.old, warning.old)]
        (side, indexes), (other, others) = sides if net > 0 else sides[::-1]
        # The place is a line that has no counterpart among the other version's warnings.
        known = Counter(other.source_lines[index].strip() for index in others)
        index = next((index for index in indexes if not known[side.source_lines[index].strip()]), indexes[0])
        text = f"{counted(abs(net), warning.noun)} {'added' if net > 0 else 'removed'}"
        line = index + 1 if net > 0 else change.line_now(index)
        yield Fact(text, line, (warning.measure,), 1 if net < 0 else -warning.is_plain)
