"""Where to start on a strategy, in the user's own code."""

from collections.abc import Callable, Iterator
from itertools import islice

from tree_sitter import Node

from satdgate.debt.advice.cases import Case
from satdgate.debt.advice.quotes import last_line, quote, quote_signature, shortened
from satdgate.debt.advice.site import CONSTRUCTS, Site

_BRANCHES = ("if", "loop", "switch")
_CALLS = ("method_invocation", "object_creation_expression", "explicit_constructor_invocation")
_NODES_SEARCHED = 150


def next_step(strategy: str, case: Case) -> str:
    return _STEPS[strategy](case)


def _method_call(case: Case) -> str:
    site = case.site
    if disabled := _disabled(case, "("):
        return disabled
    calls = [node for node in _nodes(site.statement) if node.type in _CALLS]
    named = [call for call in calls if _is_named(_callee(site, call), case.debt.text)]
    if named:
        return f"rework the call to {_callee(site, named[0])}() at line {_call_line(named[0])}"
    if _is_placeholder(site):
        return _replace_placeholder(site, "the real call")
    if site.placement == "alone":
        return f"add the missing call to the empty {_block_name(site)}"
    if calls:
        return f"change the call to {_callee(site, calls[0])}() at line {_call_line(calls[0])}, or add one beside it"
    return f"add the missing call {_here(site)}"


def _conditional(case: Case) -> str:
    site = case.site
    if disabled := _disabled(case, "if (", "if(", "for (", "while ("):
        return disabled
    if site.statement and CONSTRUCTS.get(site.statement.type) in _BRANCHES:
        return f"rework the check {_at(site, site.statement)}, or add one before it"
    branch = site.around[0] if site.around and site.around[0].kind in (*_BRANCHES, "else") else None
    if branch and site.placement == "alone":
        return f"fill or remove the empty {_block_name(site)}"
    if branch and site.previous is None:
        return f"rework the condition {_at(site, branch.node)}, or add a case to it"
    return f"add the missing check {_here(site)}"


def _try_catch(case: Case) -> str:
    site = case.site
    around = {construct.kind: construct.node for construct in site.around}
    if "catch" in around:
        if site.placement == "alone" and site.around[0].kind == "catch":
            return f"handle or rethrow the exception in the empty {_block_name(site)}"
        return f"decide what {_at(site, around['catch'])} should do with the exception"
    if disabled := _disabled(case, "try", "catch"):
        return disabled
    attempt = site.statement if site.statement and CONSTRUCTS.get(site.statement.type) == "try" else around.get("try")
    if attempt:
        return f"revisit which failures the try at line {_line(attempt)} handles"
    if site.statement:
        return f"handle a failure of {_at(site, site.statement)}"
    return f"handle the failure {_here(site)}"


def _signature(case: Case) -> str:
    method = case.site.method
    name = method.node.child_by_field_name("name") or method.node
    return f"change `{quote_signature(method)}` at line {_line(name)}, then its callers"


def _return(case: Case) -> str:
    site = case.site
    if _is_placeholder(site):
        return _replace_placeholder(site, "the real result")
    last = site.block.named_child(site.block.named_child_count - 1) if site.block and site.statement else None
    for node in (*_nodes(site.statement), site.previous, last):
        if node and node.type == "return_statement":
            return f"change {_at(site, node)}"
    return f"return the right result {_here(site)}"


def _other(case: Case) -> str:
    site = case.site
    method = site.method
    if method.body is None:
        return _signature(case)
    if not (site.statement or site.previous or site.around):
        return _disabled(case, "") or f"write the body of {method.name}() at line {method.line}"
    if _is_placeholder(site) and not site.around:
        return _replace_placeholder(site, "a real body")
    if disabled := _disabled(case, ""):
        return disabled
    last = last_line(method)
    span = f"lines {method.line}-{last}" if last > method.line else f"line {last}"
    start = f", starting with {_at(site, site.statement)}" if site.statement else ""
    return f"plan to rework {method.name}() ({span}){start}"


_STEPS: dict[str, Callable[[Case], str]] = {
    "method-call": _method_call,
    "conditional": _conditional,
    "try-catch": _try_catch,
    "signature": _signature,
    "return": _return,
    "other": _other,
}


def _disabled(case: Case, *marks: str) -> str | None:
    for line, code in case.site.disabled:
        is_whole = code.count("(") >= code.count(")") and not code.startswith("}")
        if line >= case.debt.line and is_whole and any(mark in code for mark in marks):
            return f"restore or replace the commented-out `{shortened(code)}` at line {line}"
    return None


def _is_named(callee: str, text: str) -> bool:
    name = callee.removeprefix("new ")
    return len(name) > 3 and name in text  # shorter ones, such as get and add, are mostly prose


def _is_placeholder(site: Site) -> bool:
    """Whether the statement is the first of its block, and only throws "not implemented" or returns a constant."""
    statement = site.statement
    if statement is None or site.previous:
        return False
    code = quote(site.method.file, statement)
    if statement.type == "throw_statement":
        return "Unsupported" in code or "mplemented" in code
    return not site.around and code in ("return null", "return false", "return true", "return 0", 'return ""')


def _replace_placeholder(site: Site, what: str) -> str:
    assert site.statement
    return f"replace {_at(site, site.statement)} with {what}"


def _block_name(site: Site) -> str:
    if not site.around:
        return f"body of {site.method.name}() at line {site.method.line}"
    kind, node = site.around[0]
    return f"{kind} at line {_line(site.block if kind == 'else' and site.block else node)}"


def _here(site: Site) -> str:
    if site.statement:
        return f"before {_at(site, site.statement)}"
    return f"after {_at(site, site.previous)}" if site.previous else f"in the {_block_name(site)}"


def _at(site: Site, node: Node) -> str:
    return f"`{quote(site.method.file, node)}` at line {_line(node)}"


def _line(node: Node) -> int:
    return node.start_point[0] + 1


def _call_line(call: Node) -> int:
    return _line(call.child_by_field_name("name") or call)


def _callee(site: Site, call: Node) -> str:
    name = next(filter(None, map(call.child_by_field_name, ("name", "type", "constructor"))), call)
    prefix = "new " if call.type == "object_creation_expression" else ""
    return prefix + quote(site.method.file, name).partition("<")[0]


def _nodes(top: Node | None) -> Iterator[Node]:
    """The first nodes of a statement, in source order."""

    def walk(node: Node) -> Iterator[Node]:
        cursor = node.walk()
        while cursor.node:
            yield cursor.node
            if not cursor.goto_first_child():
                while not cursor.goto_next_sibling():
                    if not cursor.goto_parent():
                        return

    return islice(walk(top) if top else (), _NODES_SEARCHED)
