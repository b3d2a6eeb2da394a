"""Style warnings that bear on reading, counted on the changed lines of each version."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from satdgate.readability import clutter, layout
from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import Fact, Measures, leaning, more_or_fewer
from satdgate.readability.smells import MATTERS_OF_TASTE, SMELLS, Warning

# How many of one warning make a file harder to read, with nothing else against it.
_USUALLY_SERIOUS_FROM = 5
_SERIOUS_FROM = {
    **dict.fromkeys(("style.unused_variable", "style.unused_method", "style.nested_ternary", "style.crowded_line"), 1),
    **dict.fromkeys(("style.commented_code", "style.unused_import", "style.boolean_literal"), 2),
    **dict.fromkeys(("style.qualified_name", "layout.misindented", "layout.indent"), 3),
    **dict.fromkeys(("layout.cramped", "style.empty_doc"), 20),
}


@lru_cache(maxsize=1)
def warnings(change: Comparison) -> list[Warning]:
    """Each kind of warning that either version has."""
    found = [smell.find(change, is_plain=True) for smell in SMELLS]
    found += [smell.find(change, is_plain=False) for smell in MATTERS_OF_TASTE]
    found += clutter.find(change) + layout.find(change)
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
            values[f"{family}.plain_kinds"] += warning.is_plain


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
        text = more_or_fewer(net, warning.noun)
        line = index + 1 if net > 0 else change.line_now(index)
        is_test_data = warning.measure == "style.magic_number" and measures.both["behaviour.in_test"]
        matters = warning.is_plain and not is_test_data
        lean = leaning(-net, _SERIOUS_FROM.get(warning.measure, _USUALLY_SERIOUS_FROM)) if matters else 0
        yield Fact(text, line, (warning.measure,), lean)
