"""Steps that resolve what a comment names, or speaks of, to other places in the file."""

from tree_sitter import Node

from satdgate.debt.advice.encodings import stems
from satdgate.debt.advice.steps.phrases import declaration, lines
from satdgate.debt.advice.steps.references import is_declaration
from satdgate.debt.advice.steps.scene import Scene
from satdgate.debt.advice.steps.syntax import descendants, line_of, statements_of
from satdgate.debt.advice.steps.usage import NEAR_LINES, outside_uses, places, usage
from satdgate.java.members import Member

_MAX_COMPARED = 200  # members, or statements
_SHARED_WORDS = 2


def named_member(scene: Scene) -> str | None:
    return _see(scene, scene.named_members[0]) if scene.named_members else None


def related_member(scene: Scene) -> str | None:
    """The member whose name the comment spells out in words, as "bullet color" does `setBulletColor`."""
    related = [
        (len(parts), found[0])
        for name, found in list(scene.references.declared.items())[:_MAX_COMPARED]
        if len(parts := stems([name])) > 1 and parts <= scene.topic
        if found[0].owner and name != scene.subject.name and name not in scene.names
        if not found[0].start <= scene.debt.offset < found[0].end
    ]
    return _see(scene, max(related, key=lambda pair: pair[0])[1]) if related else None


def _see(scene: Scene, member: Member) -> str:
    found = usage(member, scene.references)
    return f"see also: {declaration(member)}" + (f", which is {found}" if found else "")


def named_elsewhere(scene: Scene) -> str | None:
    """A name from another file, and the lines where this one depends on it."""
    for name in scene.names:
        if name in scene.references.declared or name in scene.parameters:
            continue
        nodes = [
            node
            for node in scene.references.occurrences(name)
            if node.parent and node.parent.type != "scoped_identifier"
        ]
        if not any(map(is_declaration, nodes)) and _any_is_far(scene, nodes):
            return f"see also: this file uses `{name}` {places(nodes, scene.references)}"
    return None


def named_variable(scene: Scene) -> str | None:
    for name in scene.names:
        nodes = scene.variable_uses(name)
        if _any_is_far(scene, nodes):
            if name in scene.parameters:
                return f"affects: the parameter `{name}` is used at {lines(map(line_of, nodes))}"
            if is_declaration(nodes[0]) and nodes[1:]:
                return f"affects: `{name}`, from line {line_of(nodes[0])}, is used at {lines(map(line_of, nodes[1:]))}"
    return None


def _any_is_far(scene: Scene, nodes: list[Node]) -> bool:
    return any(abs(line_of(node) - scene.debt.line) > NEAR_LINES for node in nodes)


def described_statement(scene: Scene) -> str | None:
    """The statement of the method that shares most words with the comment, where that is not the next one."""
    if len(scene.topic) < _SHARED_WORDS:
        return None
    blocks = scene.in_subject("block", "constructor_body", "switch_block_statement_group")
    own = stems([scene.subject.name])
    scored = []
    for statement in [node for block in blocks for node in statements_of(block)][:_MAX_COMPARED]:
        header = scene.file.code[statement.start_byte : statement.end_byte][:200].partition(b"{")[0]
        words = scene.file.words(statement.start_byte, statement.start_byte + len(header))
        shared = stems(word.decode(errors="ignore") for word in words) & scene.topic - own
        scored.append((len(shared), -abs(line_of(statement) - scene.debt.line), statement))
    shared_words, nearness, best = max(scored, key=lambda entry: entry[:2], default=(0, 0, None))
    return f"start at: {scene.at(best)}" if best and shared_words >= _SHARED_WORDS and -nearness > NEAR_LINES else None


def called_member(scene: Scene) -> str | None:
    """A method of this file that does the commented statement's work."""
    statement, references = scene.statement, scene.references
    if statement is None or scene.place.placement == "within":
        return None
    for call in descendants(statement, "method_invocation"):
        name = call.child_by_field_name("name")
        if name is None or line_of(name) > line_of(statement) + 1:
            continue
        for member in references.declared.get(scene.file.text(name), ()):
            is_substantial = member.kind == "method" and member.node.end_point[0] - member.line > 2
            if is_substantial and member.start != scene.subject.start and name in references.uses(member):
                others = [line_of(use) for use in outside_uses(member, references) if use != name]
                also = f"also called at {lines(others)}" if others else "which this file calls only here"
                return f"see also: {declaration(member)}, {also}"
    return None


def twin_debts(scene: Scene) -> str | None:
    """The file's other debts that say the same."""
    debt = scene.debt
    twins = [other.line for other, _ in scene.topics if other.line != debt.line and other.text == debt.text]
    return f"see also: the same {debt.tag or 'remark'} at {lines(twins)}" if twins else None


def related_debts(scene: Scene) -> str | None:
    """Those with the same ticket, or mostly the same words."""
    debt, own = scene.debt, scene.topic
    others = [(other, topic) for other, topic in scene.topics if other.line != debt.line and other.text != debt.text]
    if same := [other.line for other, _ in others if debt.ticket and other.ticket == debt.ticket]:
        return f"see also: more debt under {debt.ticket} at {lines(same)}"
    alike = [
        other
        for other, topic in others
        if 2 * len(topic & own) > max(2, len(topic), len(own)) and not (debt.ticket and other.ticket)
    ]
    if not alike:
        return None
    return f"see also: a similar {alike[0].tag or 'remark'} at {lines(other.line for other in alike)}"
