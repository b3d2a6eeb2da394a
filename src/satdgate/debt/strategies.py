"""Which strategies a change to a method applied, after Zampetti, Serebrenik and Di Penta (MSR 2018)."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from satdgate.java.diff import Edit, tree_edits
from satdgate.java.members import Member
from satdgate.pairing import similarity
from satdgate.results import STRATEGIES

# The paper calls a change `other` when it touches more than half of the method's lines. Its labels follow the
# number of changed lines far more closely than their share, and spare very short methods.
MANY_LINES = 11
FEW_LINES = 5
_MAX_EDITS = 200
_MAX_LINES = 5000
_LINE_END = re.compile(rb"(?<=[;{}])")
_STRATEGY_OF = {
    node_type: strategy
    for strategy, node_types in {
        "method-call": "method_invocation object_creation_expression explicit_constructor_invocation",
        "conditional": "if_statement while_statement do_statement for_statement enhanced_for_statement "
        "switch_expression switch_label switch_rule ternary_expression",
        "try-catch": "try_statement try_with_resources_statement catch_clause finally_clause",
        "return": "return_statement",
    }.items()
    for node_type in node_types.split()
}
_BODIES = ("block", "constructor_body", "switch_block_statement_group", "class_body")


def applied_strategies(old: Member, new: Member) -> tuple[str, ...]:
    """`other` stands alone: it is a large change, or one that none of the five describes."""
    if _is_large(old, new):
        return ("other",)
    edits = tree_edits(old.file, new.file, old.node, new.node)
    if len(edits) > _MAX_EDITS:
        return ("other",)
    seen = {strategy for edit in edits if edit.action != "move" for strategy in _strategies(edit, old, new)}
    return tuple(strategy for strategy in STRATEGIES if strategy in seen) or ("other",)


def _is_large(old: Member, new: Member) -> bool:
    """Lines are counted as a formatter would lay them out, so that layout is no change."""
    was, now = (_LINE_END.split(member.bare, _MAX_LINES)[:-1] or [member.bare] for member in (old, new))
    share = 1 - similarity(was, now)
    changed = round(share * (len(was) + len(now)))
    return changed > MANY_LINES or (changed > FEW_LINES and share > 0.5)


def _strategies(edit: Edit, old: Member, new: Member) -> Iterator[str]:
    """The outermost construct decides: a call in an `if`'s condition is part of a conditional."""
    method, node = (new, edit.after) if edit.after else (old, edit.before)
    assert node
    around = list(_up_to_statement(node, method.node))
    if method.node in around:
        if not any("annotation" in each.type for each in (node, *around[:-1])):
            yield "signature"
        return
    if enclosing := [_STRATEGY_OF[each.type] for each in around if each.type in _STRATEGY_OF]:
        yield enclosing[-1]
        return
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type not in _STRATEGY_OF:
            pending += node.named_children
        elif old.bare.count(code := method.file.bare(node)) != new.bare.count(code):  # not just wrapped or unwrapped
            yield _STRATEGY_OF[node.type]


def _up_to_statement(node: Node, method: Node) -> Iterator[Node]:
    """The ancestors within the node's own statement. In a method's header, they end with the method."""
    while node != method and (parent := node.parent) and parent.type not in _BODIES:
        if node.type.endswith("_statement") and node.type != "if_statement":
            return
        yield parent
        if parent.type.endswith("_statement"):
            return
        node = parent
