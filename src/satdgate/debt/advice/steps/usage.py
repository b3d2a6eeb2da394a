"""Steps that tell what a change to the commented code would touch."""

from tree_sitter import Node

from satdgate.debt.advice.steps.phrases import code_listing, declaration, lines, listing, short_name
from satdgate.debt.advice.steps.references import References, is_write
from satdgate.debt.advice.steps.scene import Scene
from satdgate.debt.advice.steps.syntax import line_of, modifiers
from satdgate.java.members import Member

NEAR_LINES = 3  # closer than this, the reader has seen it


def outside_uses(member: Member, references: References) -> list[Node]:
    return [node for node in references.uses(member) if not member.start <= node.start_byte < member.end]


def usage(member: Member, references: References) -> str | None:
    """Such as "called in pay() (line 40)", or None where this file tells nothing."""
    keywords, uses = modifiers(member), outside_uses(member, references)
    verb = "called" if member.kind == "method" else "used"
    is_private = "private" in keywords
    if is_private and references.is_unused(member):
        is_for_a_framework = any(keyword[0].isupper() and keyword != "Deprecated" for keyword in keywords)
        return None if is_for_a_framework else f"private and never {verb}"
    writes = [node for node in uses if member.kind == "field" and is_write(node)]
    reads = [node for node in uses if not is_write(node)] if writes else uses
    facts = [f"changed {places(writes, references)}"] if writes else []
    facts += [f"{'read' if writes else verb} {places(reads, references)}"] if reads else []
    return f"{'private, and ' if is_private else ''}{'; '.join(facts)}" if facts else None


def places(nodes: list[Node], references: References) -> str:
    """Such as "in pay() (line 40) and refund() (lines 52 and 55)"."""
    by_member: dict[str, list[int]] = {}
    for node in nodes:
        member = references.member_around(node)
        by_member.setdefault(short_name(member) if member and member.kind == "method" else "", []).append(line_of(node))
    if len(by_member) > 2 or "" in by_member:
        return f"at {lines(map(line_of, nodes))}"
    return "in " + listing([f"{name} ({lines(numbers)})" for name, numbers in by_member.items()])


def reach(member: Member, references: References) -> str | None:
    found = usage(member, references)
    scope = "" if "private" in modifiers(member) else " of this file"
    return f"affects: `{short_name(member)}` is {found}{scope}" if found else None


def subject_usage(scene: Scene) -> str | None:
    return reach(scene.subject, scene.references) if scene.is_about_subject else None


def declared_variable(scene: Scene) -> str | None:
    """What depends on the variable that the commented statement declares."""
    statement = scene.statement
    declarator = statement.child_by_field_name("declarator") if statement else None
    if not (statement and declarator and statement.parent):
        return None
    name = scene.field_text(declarator, "name")
    uses = scene.references.within(name, statement.end_byte, statement.parent.end_byte)
    if not uses:
        return f"start at: `{name}`, line {line_of(statement)}, which is never used"
    is_far = line_of(uses[-1]) > statement.end_point[0] + NEAR_LINES
    return f"affects: `{name}` is used at {lines(map(line_of, uses))}" if is_far else None


def moving_subject(scene: Scene) -> str | None:
    """What a method would have to take along."""
    subject = scene.subject
    if not (scene.is_about_subject and subject.body and subject.kind == "method") or subject.is_constructor:
        return None
    if not scene.says(r"\b(?:move[ds]?|belongs?|static|elsewhere|somewhere|util\w*|factor\w* out|pull)\b"):
        return None
    references = scene.references
    needed = [
        short_name(member)
        for word in dict.fromkeys(scene.file.words(subject.body.start_byte, subject.end)[:300])
        for member in references.declared.get(word.decode(), ())
        if member.kind != "type" and member.start != subject.start
        if any(subject.start <= node.start_byte < subject.end for node in references.uses(member))
    ]
    uses = outside_uses(subject, references)
    needs = f"depends on {code_listing(needed)}" if needed else "uses nothing else that this file declares"
    callers = f", and is called {places(uses, references)}" if uses else ""
    return f"start at: {declaration(subject)}, which {needs}{callers}"
