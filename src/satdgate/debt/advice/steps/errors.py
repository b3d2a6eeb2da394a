"""Steps for error handling: what a catch does with its exception, and what it guards."""

from tree_sitter import Node

from satdgate.debt.advice.steps.phrases import code_listing, declaration, short_name, span
from satdgate.debt.advice.steps.scene import Scene
from satdgate.debt.advice.steps.syntax import descendants, line_of, statements_of
from satdgate.debt.advice.steps.usage import outside_uses, places
from satdgate.java.members import Member

_BROAD = ("Exception", "Throwable", "RuntimeException", "Error")


def catch_clause(scene: Scene) -> str | None:
    """The catch around the comment, or the one that it precedes or names."""
    clause = scene.around("catch")
    if clause is None and scene.says(r"\b(?:catch\w*|swallow\w*|exceptions?|errors?)\b"):
        clauses = descendants(scene.focus, "catch_clause") or descendants(scene.around("try"), "catch_clause")
        clause = clauses[0] if len(clauses) == 1 else None
    found = _describe_catch(scene, clause) if clause else None
    return f"start at: {found}" if found else None


def _describe_catch(scene: Scene, clause: Node) -> str | None:
    body = clause.child_by_field_name("body")
    parameter = next((child for child in clause.named_children if child.type == "catch_formal_parameter"), None)
    if not (body and parameter):
        return None
    name, statements = scene.field_text(parameter, "name"), statements_of(body)
    is_used = bool(scene.references.within(name, body.start_byte, body.end_byte))
    code, source = scene.file.bare(body), _guarded(scene, clause)
    failures = f"failures of {source}"
    throws = descendants(body, "throw_statement")
    if not statements:
        return f"the empty {scene.at(clause)}, which hides {failures}{_logger_hint(scene)}"
    if throws and not is_used:
        return f"the `throw` at line {line_of(throws[0])}, which drops the cause `{name}` from {source}"
    if not throws and b".printStackTrace()" in code:
        return f"{scene.at(clause)}, which only prints {failures}{_logger_hint(scene)}"
    if not is_used and not name.startswith(("ignore", "expected")):
        return f"{scene.at(clause)}, which discards `{name}`, so {failures} leave no trace{_logger_hint(scene)}"
    if throws:
        made = descendants(throws[0], "object_creation_expression")
        wrapper = scene.field_text(made[0], "type") if made else None
        if wrapper in _BROAD:
            return f"line {line_of(throws[0])}, where {failures} become a bare `{wrapper}`{_callers_hint(scene)}"
        return None
    if len(statements) == 1 and b"log" in code.lower():
        return f"{scene.at(clause)}, which logs {failures} and carries on{_callers_hint(scene)}"
    return None


def _guarded(scene: Scene, clause: Node) -> str:
    """What the try block does."""
    statements = statements_of(clause.parent.child_by_field_name("body") if clause.parent else None)
    if not statements:
        return "its try block"
    where = span(line_of(statements[0]), statements[-1].end_point[0] + 1)
    calls = [call for each in statements[:4] for call in descendants(each, "method_invocation")]
    if 0 < len(calls) <= 2 and len(statements) <= 4:
        return f"{code_listing(scene.field_text(call, 'name') + '()' for call in calls)} ({where})"
    return where


def _logger(scene: Scene) -> Member | None:
    fields = (member for found in scene.references.declared.values() for member in found if member.kind == "field")
    return next((field for field in fields if scene.field_text(field.node, "type").endswith(("Logger", "Log"))), None)


def _logger_hint(scene: Scene) -> str:
    logger = _logger(scene)
    return f"; the class has a logger, {declaration(logger)}" if logger else ""


def _callers_hint(scene: Scene) -> str:
    uses = outside_uses(scene.subject, scene.references) if scene.subject.kind == "method" else []
    return f"; {short_name(scene.subject)} is called {places(uses, scene.references)}" if uses else ""
