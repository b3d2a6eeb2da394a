"""The style warnings that need the rest of the file: unused, repeated and undocumented things."""

import re
from collections import Counter

from satdgate.readability.comparison import Comparison
from satdgate.readability.sides import Side
from satdgate.readability.smells import Warning, lines_matching

_IMPORT = re.compile(rb"\.(\w+);")
_DECLARATION = re.compile(
    rb"\n[ \t]*(?!public|protected|return|throw|else|break|continue|case)(?:[\w<>\[\],.?]+ )+(\w+) ?[=;]"
)
_MAX_LOOKUPS = 100
_REPEATED_LINE_BYTES = 30


def find(change: Comparison) -> list[Warning]:
    kinds = (
        ("unused_import", "unused import", _unused_imports, True),
        ("unused_variable", "unused variable", _unused_variables, True),
        ("repeated_line", "repeated line", _repeated_lines, False),
        ("repeated_string", "repeated string literal", _repeated_strings, False),
        ("undocumented", "public declaration| without Javadoc", _undocumented, False),
    )
    return [
        Warning(f"style.{name}", noun, finder(change, change.old), finder(change, change.new), is_plain)
        for name, noun, finder, is_plain in kinds
    ]


def _unused_imports(change: Comparison, side: Side) -> list[int]:
    """Those on changed lines, and those whose last use the other version has."""
    other = change.new if side is change.old else change.old
    source, code, changed = side.file.source, side.file.code, set(side.changed)
    unused = set(_IMPORT.findall(code, 0, side.body_start)).difference(change.kept_vocabulary, side.tokens)
    found = []
    for name in sorted(unused)[:_MAX_LOOKUPS]:
        index = code.count(b"\n", 0, code.find(b"." + name + b";"))
        is_import = side.code_lines[index].startswith(b"import")
        if is_import and (index in changed or name in other.tokens):
            # A use in Javadoc counts.
            if not any(mark + name in source for mark in (b"@link ", b"@see ", b"@throws ", b"@linkplain ")):
                found.append(index)
    return sorted(found)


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
