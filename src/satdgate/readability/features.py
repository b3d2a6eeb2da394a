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


def measure_change(change: Comparison) -> Measures:
    """The change must have a hunk."""
    measures = Measures()
    for family in (lines, metrics, style, edits, complexity, refactorings, names, behaviour, faults):
        family.measure(change, measures)
    return measures


def facts_of(change: Comparison, measures: Measures) -> list[Fact]:
    return [
        fact for family in (complexity, refactorings, names, style, outline) for fact in family.facts(change, measures)
    ]
