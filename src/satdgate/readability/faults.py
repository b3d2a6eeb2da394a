"""How many different things each version does worse than the other. Each is too rare to learn much from alone."""

from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import Measures

FAULTS = "faults.kinds"
FAULTS_PER_NAME = "faults.per_new_name"  # new code brings some faults along; those that come without it tell more
COSTS = (
    "complexity.edited_cognitive",
    "complexity.edited_nesting",
    "complexity.edited_braceless",
    "names.renamed_flaws",
)
AIDS = ("refactorings.extract_method", "refactorings.extract_constant", "refactorings.guard_clause", "lines.doc_alone")


def measure(change: Comparison, measures: Measures) -> None:
    for own, other in (measures.sides, measures.sides[::-1]):
        own[FAULTS] = (
            own["style.plain_kinds"]
            + own["layout.plain_kinds"]
            + sum(own[name] > other[name] for name in COSTS)
            + sum(own[name] < other[name] for name in AIDS)
        )
        own[FAULTS_PER_NAME] = own[FAULTS] / (1 + own["behaviour.names"])
