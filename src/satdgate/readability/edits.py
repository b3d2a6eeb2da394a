"""Fine-grained tree edits, counted by action, node and parent."""

from collections import Counter

from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import Measures


def measure(change: Comparison, measures: Measures) -> None:
    counts = Counter(edit[:3] for _, edits in change.edits for edit in edits)
    total = counts.total()
    for (action, node, parent), count in counts.items():
        node = node if node.isidentifier() else "operator"
        if action in ("delete", "insert"):
            values, prefix = measures.old if action == "delete" else measures.new, "edits.subtree"
        else:
            values, prefix = measures.both, f"edits.{action}"
        for name in (prefix, f"{prefix}.{node}", f"{prefix}.in.{parent}", f"{prefix}.{node}.in.{parent}"):
            values[name] += count
        values[f"{prefix}_share"] += count / total
    measures.both["edits.all"] = total
    measures.both["edits.kinds"] = len(counts)
    measures.both["edits.repetition"] = total / (len(counts) or 1)
    measures.both["edits.per_member"] = total / (len(change.edits) or 1)
