"""Style warnings that bear on reading, counted on the changed lines of each version."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from satdgate.readability import clutter, layout
from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import GRAVE, Fact, Measures, leaning, more_or_fewer
from satdgate.readability.sides import Side
from satdgate.readability.smells import MATTERS_OF_TASTE, SMELLS, Warning

_CRAMMED_FROM = 4
_LOOP_HEADER = re.compile(rb"for ?\([^;:]*;[^;]*;")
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
    yield from _cramming(change)
    for warning in warnings(change):
        net = len(warning.new) - len(warning.old)
        # A warning may only seem to be gone from a line that is too long to be read to its end.
        if not net or (change.new if net < 0 else change.old).is_clipped or warning.measure == "style.task_comment":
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
        # Imports that a deletion leaves behind do not outweigh it.
        is_leftover = (
            warning.measure == "style.unused_import" and measures.old["lines.code"] > measures.new["lines.code"]
        )
        lean = leaning(-net, _SERIOUS_FROM.get(warning.measure, _USUALLY_SERIOUS_FROM)) if matters else 0
        if is_leftover:
            lean = max(lean, -1)
        if lean or net < 0:
            yield Fact(text, line, (warning.measure,), lean)


def _cramming(change: Comparison) -> Iterator[Fact]:
    (was, old_index), (now, new_index) = (_fullest_line(side) for side in change.sides)
    names = ("style.crowded_line", "style.long_line", "metrics.widest_line", "metrics.most_calls_in_a_line")
    if was < _CRAMMED_FROM <= now:
        yield Fact(f"{now} statements on one line", new_index + 1, names, -GRAVE)
    elif now < _CRAMMED_FROM <= was:
        yield Fact(f"a line of {was} statements is gone", change.line_now(old_index), names, GRAVE)


def _fullest_line(side: Side) -> tuple[int, int]:
    """The most statements on one changed line, and its index."""
    lines = zip(side.changed, side.code.split(b"\n")[1:], strict=False)
    counts = ((_LOOP_HEADER.sub(b"", line).count(b";"), index) for index, line in lines if line.count(b";") > 1)
    return max(counts, default=(0, 0))
