"""The style warnings that need the rest of the file: unused, repeated and undocumented things."""

import re
from collections import Counter

from satdgate.java.members import Member
from satdgate.readability.comparison import Comparison
from satdgate.readability.sides import Side
from satdgate.readability.smells import Warning, lines_matching

_IMPORT = re.compile(rb"\.(\w+);")
_DECLARATION = re.compile(
    rb"\n[ \t]*(?!public|protected|return|throw|else|break|continue|case)(?:[\w<>\[\],.?]+ )+(\w+) ?[=;]"
)
_JAVADOC_REFERENCES = (b"@link ", b"@linkplain ", b"@see ", b"@throws ", b"@exception ", b"(", b", ")
_CALLED_BY_SERIALIZATION = ("readObject", "writeObject", "readResolve", "writeReplace", "readObjectNoData")
_MAX_LOOKUPS = 100
_REPEATED_LINE_BYTES = 30


def find(change: Comparison) -> list[Warning]:
    kinds = (
        ("unused_import", "unused import", _unused_imports, True),
        ("unused_variable", "unused variable", _unused_variables, True),
        ("unused_method", "unused private method", _unused_methods, True),
        ("import_order", "import| out of order", _misplaced_imports, False),
        ("repeated_line", "repeated line", _repeated_lines, False),
        ("repeated_string", "repeated string literal", _repeated_strings, False),
        ("undocumented", "undocumented public declaration", _undocumented, False),
    )
    return [
        Warning(f"style.{name}", noun, finder(change, change.old), finder(change, change.new), is_plain)
        for name, noun, finder, is_plain in kinds
    ]


def _unused_imports(change: Comparison, side: Side) -> list[int]:
    """Those on changed lines, and those whose last use the other version has."""
    other = change.new if side is change.old else change.old
    code, changed = side.file.code, set(side.changed)
    unused = set(_IMPORT.findall(code, 0, side.body_start)).difference(change.kept_vocabulary, side.tokens)
    found = []
    for name in sorted(unused)[:_MAX_LOOKUPS]:
        index = code.count(b"\n", 0, code.find(b"." + name + b";"))
        is_new = index in changed or name in other.tokens
        if is_new and side.code_lines[index].startswith(b"import") and not _is_in_javadoc(side, name):
            found.append(index)
    return sorted(found)


def _is_in_javadoc(side: Side, name: bytes) -> bool:
    source = side.file.source
    return source.find(name, side.body_start) >= 0 and any(mark + name in source for mark in _JAVADOC_REFERENCES)


def _misplaced_imports(change: Comparison, side: Side) -> list[int]:
    lines = side.code_lines
    return [
        index
        for index in side.changed
        if lines[index].startswith(b"import ")
        and any(_are_unsorted(*lines[at : at + 2]) for at in (index - 1, index) if 0 <= at < len(lines) - 1)
    ]


def _are_unsorted(first: bytes, second: bytes) -> bool:
    return second.startswith(b"import ") and first.startswith(b"import ") and first.strip(b"; ") >= second.strip(b"; ")


def _unused_methods(change: Comparison, side: Side) -> list[int]:
    whole = change.members.removed if side is change.old else change.members.added
    return [
        member.line - 1
        for member in whole
        if member.kind == "method" and member.bare.startswith(b"private") and not is_used(change, side, member)
        if member.name not in _CALLED_BY_SERIALIZATION and f'"{member.name}"'.encode() not in side.strings
    ]


def is_used(change: Comparison, side: Side, member: Member) -> bool:
    """Whether the file names an added or removed member anywhere else."""
    name = member.name.encode()
    return side.tokens[name] > 1 or name in change.kept_vocabulary


def _unused_variables(change: Comparison, side: Side) -> list[int]:
    lonely = {token for token, count in side.tokens.items() if count == 1} - change.kept_vocabulary
    lonely.discard(b"serialVersionUID")
    if not lonely:
        return []
    matches = [match for match in _DECLARATION.finditer(side.code) if match[1] in lonely][:_MAX_LOOKUPS]
    indexes = [side.index_at(side.code, match.start()) for match in matches]
    return [index for index in indexes if _is_own(side, index)]


def _is_own(side: Side, index: int) -> bool:
    """Whether no other file can use the variable: it is private and not annotated, or lies deep enough to be local."""
    line = side.code_lines[index]
    if side.code_lines[index - 1].lstrip().startswith(b"@") or b"lombok" in side.file.code[: side.body_start]:
        return False
    return b"private " in line or (line.startswith((b"        ", b"\t\t")) and b"static " not in line)


def _repeated_lines(change: Comparison, side: Side) -> list[int]:
    seen, found = set(), []
    for index, line in zip(side.changed, side.code_and_strings.split(b"\n")[1:], strict=False):
        line = line.lstrip()
        if len(line) >= _REPEATED_LINE_BYTES:
            if line in seen:
                found.append(index)
            seen.add(line)
    return found


def _repeated_strings(change: Comparison, side: Side) -> list[int]:
    repeats = Counter({text: count - 1 for text, count in side.strings.items() if count > 1 and len(text) > 6})
    text = side.code_and_strings
    return [
        index
        for string, count in repeats.most_common(_MAX_LOOKUPS)
        for index in [side.index_at(text, text.rfind(string))] * count
    ]


def _undocumented(change: Comparison, side: Side) -> list[int]:
    if b"public" not in side.tokens:
        return []
    declarations = lines_matching(side, side.code, rb"\n[ \t]*public ")
    return [index for index in declarations if not side.source_lines[index - 1].strip().startswith((b"@", b"*", b"/*"))]
