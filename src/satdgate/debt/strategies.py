"""Which strategies a change to a method applied, as Zampetti, Serebrenik and Di Penta define them."""

from satdgate.java.diff import descendants, tree_edits
from satdgate.java.members import Member
from satdgate.pairing import similarity
from satdgate.results import STRATEGIES

_STRATEGY_OF = {
    **dict.fromkeys(("method_invocation", "object_creation_expression"), "method-call"),
    **dict.fromkeys(
        ("if_statement", "while_statement", "for_statement", "enhanced_for_statement", "switch_expression"),
        "conditional",
    ),
    **dict.fromkeys(("try_statement", "try_with_resources_statement", "catch_clause", "finally_clause"), "try-catch"),
    **dict.fromkeys(("formal_parameter", "throws"), "signature"),
    "return_statement": "return",
}


def applied_strategies(old: Member, new: Member) -> tuple[str, ...]:
    if similarity(old.file.words(old.start, old.end), new.file.words(new.start, new.end)) < 0.5:
        return ("other",)
    seen = set()
    for edit in tree_edits(old.file, new.file, old.node, new.node):
        if edit.action in ("insert", "delete") and (top := edit.before or edit.after):
            seen |= {_STRATEGY_OF.get(node.type) for node in descendants(top)}
    return tuple(strategy for strategy in STRATEGIES if strategy in seen) or ("other",)
