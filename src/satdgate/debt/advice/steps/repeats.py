"""Steps for what is repeated: copied lines, literals and loops."""

from tree_sitter import Node

from satdgate.debt.advice.encodings import stems
from satdgate.debt.advice.steps.phrases import code_listing, lines, span_of
from satdgate.debt.advice.steps.scene import Scene
from satdgate.debt.advice.steps.syntax import ancestors, descendants, line_of, statements_of

_LITERALS = ("string_literal", "decimal_integer_literal", "decimal_floating_point_literal", "hex_integer_literal")
_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_WANTS_A_SETTING = r"hard.?(?:cod|wir)|magic|configura|constant|propert|parameteri[sz]e\b|externali[sz]"
_TELLING_BYTES = 28  # a shorter line is repeated by chance
_MAX_COPIES = 200


def copied_statement(scene: Scene) -> str | None:
    statement = scene.statement
    if statement is None or scene.place.placement == "within":
        return None
    code = scene.file.code[statement.start_byte : statement.end_byte]
    first_line = code.partition(b"\n")[0].strip()
    if len(first_line) < _TELLING_BYTES:
        return None
    # A declaration is mostly set-up that any neighbour repeats, unless the comment speaks of it.
    is_spoken_of = stems(word.decode(errors="ignore") for word in first_line.split()) & scene.topic
    if statement.type == "local_variable_declaration" and not is_spoken_of:
        return None
    is_simple = statement.type.startswith(("local", "expr"))
    others = _other_lines(scene, code if is_simple else first_line, statement)
    return f"see also: {lines(others)}, with the same {scene.quoted(statement)}" if others else None


def copied_method(scene: Scene) -> str | None:
    """For a comment that complains of duplication: the method that repeats most of this one's lines."""
    if not scene.says(r"duplicat|\bcop(?:y|ied)\b|same as|dedup|similar|\bmerge|\bshare|combine|unify|\bDRY\b"):
        return None
    subject = scene.subject
    statements = [node for block in scene.in_subject("block", "constructor_body") for node in statements_of(block)]
    best: dict[str, list[int]] = {}
    for statement in statements[:60]:
        text = scene.file.code[statement.start_byte : statement.end_byte].partition(b"\n")[0].strip()
        for node in _copies(scene, text, statement) if len(text) >= _TELLING_BYTES else ():
            if (other := scene.references.member_around(node)) and other.start != subject.start:
                best.setdefault(f"`{other.name}()`, {span_of(other.node)}", []).append(line_of(statement))
    if not best:
        return None
    other_method, shared = max(best.items(), key=lambda pair: len(pair[1]))
    return f"see also: {other_method}, which repeats this method's {lines(shared)}" if len(set(shared)) > 1 else None


def literal(scene: Scene) -> str | None:
    if not scene.says(_WANTS_A_SETTING) or not scene.focus:
        return None
    first = line_of(scene.focus)
    found = [node for node in descendants(scene.focus, *_LITERALS) if line_of(node) <= first + 2]
    found = [node for node in found if scene.file.text(node) not in ("0", "1", '""')]
    found = [node for node in found if " " not in scene.file.text(node)]  # a message is no setting
    if not 0 < len(found) <= 2:
        return None
    others = _other_lines(scene, scene.file.code[found[0].start_byte : found[0].end_byte], found[0])
    elsewhere = f"also at {lines(others)}" if others else "its only use in this file"
    return f"start at: the literal {scene.at(found[0])}, {elsewhere}"


def costly_loop(scene: Scene) -> str | None:
    """The deepest loop in the commented code."""
    loops = descendants(scene.focus, *_LOOPS)
    if not loops:
        return None
    nests = ([loop, *(node for node in ancestors(loop) if node.type in _LOOPS)] for loop in loops)
    inner, *around = max(nests, key=len)
    if around:
        return f"start at: {scene.at(inner)}, which runs again for each turn of the loop at line {line_of(around[0])}"
    body = inner.child_by_field_name("body")
    calls = [f"{scene.field_text(call, 'name')}()" for call in descendants(body, "method_invocation")]
    made = [f"new {scene.field_text(call, 'type')}" for call in descendants(body, "object_creation_expression")]
    work = [*made, *calls]
    return f"start at: the loop at {span_of(inner)}, which does {code_listing(work)} on every turn" if work else None


def _other_lines(scene: Scene, text: bytes, own: Node) -> list[int]:
    return [line_of(node) for node in _copies(scene, text, own) if line_of(node) != line_of(own)]


def _copies(scene: Scene, text: bytes, own: Node) -> list[Node]:
    """The other nodes of the same type that begin with this text."""
    code, found = scene.file.code, []
    start = code.find(text)
    for _ in range(_MAX_COPIES):
        if start < 0:
            break
        end = start + len(text)
        node = scene.file.root.descendant_for_byte_range(start, end)
        if node and node != own and node.start_byte == start and (own.type not in _LITERALS or node.end_byte == end):
            found.append(node)
        start = code.find(text, end)
    return found
