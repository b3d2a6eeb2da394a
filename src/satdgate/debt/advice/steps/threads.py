"""Steps for thread safety: the shared fields that are changed without a lock."""

from tree_sitter import Node

from satdgate.debt.advice.steps.phrases import declaration, lines
from satdgate.debt.advice.steps.references import References, is_write
from satdgate.debt.advice.steps.scene import Scene
from satdgate.debt.advice.steps.syntax import ancestors, line_of, modifiers
from satdgate.debt.advice.steps.usage import places
from satdgate.java.members import Member

_SAFE_TYPES = (b"Atomic", b"Concurrent", b"CopyOnWrite", b"Blocking", b"ThreadLocal", b"ynchronized", b"Adder", b"Lock")


def unlocked_field(scene: Scene) -> str | None:
    references, subject = scene.references, scene.subject
    if not scene.says(r"thread.?safe|volatile|\brac[ey]\b|synchroni[sz]|atomic|concurren"):
        return None
    is_general = scene.says(r"thread.?safe|not synchroni|unsynchroni") or scene.is_about_subject
    code = subject.node if is_general else scene.focus
    nearby = scene.file.words(code.start_byte, code.end_byte)[: 400 if is_general else 20] if code else []
    for name in dict.fromkeys([*scene.names, *(word.decode() for word in nearby)]):
        field = references.only(name, "field")
        if field is None or any(kind in field.bare for kind in _SAFE_TYPES):
            continue
        uses = [node for node in references.uses(field) if not _is_set_up(node, references)]
        unlocked = [node for node in uses if not _is_locked(node, references)]
        writes = [node for node in unlocked if is_write(node)]
        is_concerned = subject.kind != "method" or any(subject.start <= node.start_byte < subject.end for node in uses)
        if is_concerned and writes and "volatile" not in modifiers(field):
            where = places(writes, references)
            return f"start at: {declaration(field)}, which is changed without a lock {where}{_reads(uses)}"
        if is_concerned and unlocked and any(map(is_write, uses)) and len(unlocked) < len(uses):
            where = places(unlocked, references)
            return f"start at: {declaration(field)}, which is used without its usual lock {where}"
    return None


def _reads(uses: list[Node]) -> str:
    reads = [line_of(node) for node in uses if not is_write(node)]
    return f"; read at {lines(reads)}" if reads else ""


def _is_set_up(node: Node, references: References) -> bool:
    member = references.member_around(node)
    return member is None or member.kind != "method" or member.is_constructor


def _is_locked(node: Node, references: References) -> bool:
    member = references.member_around(node)
    if member and _takes_a_lock(member):
        return True
    return any(each.type == "synchronized_statement" for each in ancestors(node))


def _takes_a_lock(method: Member) -> bool:
    return "synchronized" in modifiers(method) or b"lock()" in method.bare.lower()
