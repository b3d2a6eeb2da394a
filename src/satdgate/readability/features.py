"""Every family of measures, in one call."""

from satdgate.readability import (
    behaviour,
    complexity,
    edits,
    faults,
    lines,
    metrics,
    names,
    outline,
    refactorings,
    style,
)
from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import Fact, Measures

_DEAD_CODE = (
    *("style.unused_import", "style.unused_variable", "style.unused_method"),
    *("style.commented_code", "style.console_print", outline.DEPRECATED),
)


def measure_change(change: Comparison) -> Measures:
    """The change must have a hunk."""
    measures = Measures()
    for family in (lines, metrics, style, edits, complexity, refactorings, names, behaviour, faults):
        family.measure(change, measures)
    return measures


def facts_of(change: Comparison, measures: Measures) -> list[Fact]:
    families = (complexity, refactorings, names, style, outline)
    facts = [fact for family in families for fact in family.facts(change, measures)]
    lost, gained = change.surplus
    if lost and not gained and not measures.both["lines.code_changed"]:
        # Less code is not clearer code: a plain deletion is a gain only where what went was dead.
        return [fact for fact in facts if fact.lean < 0 or fact.measures[0] in _DEAD_CODE]
    return facts
