"""Steps for what is missing: stubs, checks, code that is commented out, absent documentation."""

import re

from satdgate.debt.advice.encodings import stems
from satdgate.debt.advice.quotes import shortened
from satdgate.debt.advice.steps.phrases import code_listing, declaration, short_name, span
from satdgate.debt.advice.steps.scene import Scene
from satdgate.debt.advice.steps.syntax import descendants, line_of, modifiers, statements_of
from satdgate.debt.advice.steps.usage import places

_MAX_NOTE_LINES = 5
_INTRODUCES_AN_EXAMPLE = r"\be\.g\b|example|such as|\blike\b"
_STATEMENT_START = r"(?![a-z]+ [a-z]+ [a-z]+ [a-z])(?:[A-Za-z_@]|\} ?\w)(?!\.g\.)"
_CHECKS = rb"(?i)assert|verify|expect|check|fail|should"
_CONSTANT_RETURN = rb'return(?:null|false|true|-?[01][.0LlFf]*|""|[\w.]*\.(?:empty\w*|of)\(\));'


def disabled_code(scene: Scene) -> str | None:
    """Code that is switched off right below the comment, as against an example inside it."""
    debt, comment = scene.debt, scene.place.comment
    disabled = [(line, code) for line, code in scene.place.disabled if line > debt.line]
    if not disabled or disabled[0][0] > debt.line + _MAX_NOTE_LINES or scene.says(_INTRODUCES_AN_EXAMPLE):
        return None
    first_line, first = disabled[0]
    if not re.match(_STATEMENT_START, first) or first.count(")") > first.count("(") + first.startswith("}"):
        return None
    is_cut_short = len(disabled) > _MAX_NOTE_LINES and comment.line + len(comment.lines) > disabled[-1][0]
    last_line = comment.line + len(comment.lines) - 1 if is_cut_short else disabled[-1][0]
    found = f"start at: the commented-out `{shortened(first)}`, {span(first_line, last_line)}"
    called = re.findall(r"(?<![\w.])(?<!new )([a-z]\w+)\(", " ".join(code for _, code in disabled))
    method = next(filter(None, (scene.references.only(name, "method") for name in called)), None)
    return f"{found}; it calls {declaration(method)}" if method else found


def stub(scene: Scene) -> str | None:
    """A method that does nothing yet."""
    subject = scene.subject
    statements = statements_of(subject.body)
    if subject.kind != "method" or subject.is_constructor or not subject.body or len(statements) > 1:
        return None
    code = scene.file.bare(statements[0]) if statements else b""
    is_refusal = code.startswith(b"throw") and (b"Unsupported" in code or b"mplemented" in code)
    if code and not is_refusal and not re.fullmatch(_CONSTANT_RETURN, code):
        return None
    if is_refusal:
        return f"start at: {declaration(subject)}, which always throws{_reach(scene)}"
    does = f"only does {scene.quoted(statements[0])}" if code else "is empty"
    ignored = f" and ignores {code_listing(scene.parameters)}" if scene.parameters else ""
    return f"start at: {declaration(subject)}, which {does}{ignored}{_reach(scene)}"


def _reach(scene: Scene) -> str:
    """Who relies on a method, or whose contract it has to keep."""
    subject, owner = scene.subject, scene.subject.owner
    if uses := scene.references.uses(subject):
        return f"; it is called {places(uses, scene.references)}"
    if owner and owner.kind == "type" and "Override" in modifiers(subject):
        clauses = [child for child in owner.node.named_children if child.type in ("superclass", "super_interfaces")]
        parents = [name for clause in clauses for name in re.sub(r"<.*>", "", scene.file.text(clause)).split()[1:]]
        if len(parents) == 1 and not any(b"," in scene.file.bare(clause) for clause in clauses):
            return f"; its contract is in `{parents[0]}`"
    return ""


def unused_parameters(scene: Scene) -> str | None:
    """Those that the comment speaks of."""
    unused = [name for name in scene.parameters if stems([name]) & scene.topic and not scene.variable_uses(name)]
    if not unused or not scene.subject.body:
        return None
    noun = "parameters" if len(unused) > 1 else "parameter"
    return f"start at: the {noun} {code_listing(unused)}, which {short_name(scene.subject)} never uses{_reach(scene)}"


def missing_documentation(scene: Scene) -> str | None:
    subject = scene.subject
    if subject.kind != "method" or not scene.is_about_subject or scene.says(r"^@(?:param|return|throws)"):
        return None
    text = "\n".join(line for each in subject.comments if each.start < subject.start for line in each.lines)
    placeholder = re.escape(scene.debt.tag or "\0")

    def lacks(tag: str) -> bool:
        return not re.search(rf"{tag}\s+(?!{placeholder}\W*(?:\n|$))[^\s@]", text)

    missing = [f"@param {name}" for name in scene.parameters if lacks(f"@param {re.escape(name)}")]
    if scene.field_text(subject.node, "type") not in ("", "void") and lacks("@return"):
        missing.append("@return")
    for clause in (child for child in subject.node.named_children if child.type == "throws"):
        thrown = map(scene.file.text, clause.named_children)
        missing += [f"@throws {name}" for name in thrown if lacks(f"@(?:throws|exception) {re.escape(name)}")]
    if not missing:
        return None
    return f"start at: {declaration(subject)}, whose Javadoc has no text for {code_listing(missing)}"


def unchecked_test(scene: Scene) -> str | None:
    """A test that asserts nothing."""
    subject = scene.subject
    keywords = modifiers(subject)
    if subject.kind != "method" or not subject.body or not ("Test" in keywords or subject.name.startswith("test")):
        return None
    calls = descendants(subject.body, "method_invocation")
    is_delegating = any(call.child_by_field_name("object") is None for call in calls)
    if calls and not is_delegating and not re.search(_CHECKS, subject.bare.partition(subject.name.encode())[2]):
        return f"start at: {declaration(subject)}, which asserts nothing; its last call is at line {line_of(calls[-1])}"
    return None
