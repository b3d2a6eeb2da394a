"""Private methods and variables that nothing in the file uses."""

import re
from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, Smell, by_method, find_smells
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.names import name_in

_CHECK = "unused-code"
VARIABLE = Kind("unused_variable", _CHECK, "delete it", "{count} removed", "unused variable")
METHOD = Kind("unused_method", _CHECK, "delete it", "{count} removed", "unused private method")
EMPTY = Kind("empty_branch", _CHECK, "delete it, or turn the condition round", "{count} removed", "empty block")
KINDS = (VARIABLE, METHOD, EMPTY)

_HEADS = (rb"else", rb"finally", rb"if ?\([^\n]*\)", rb"for ?\([^\n]*\)")
_EMPTY_BLOCK = Smell(EMPTY, tuple(rb"%b ?\{[ \t]*\n{0,3}\}" % head for head in _HEADS))
_MODIFIER = re.compile(rb"(?:private|protected|public|static) ")
_USED_UNSEEN = re.compile(rb"serial|_|ignored|unused|(?:read|write)(?:Object|Resolve|Replace)")
_MAX_LOOKUPS = 200


def check(diff: FileDiff) -> Iterator[Flaw]:
    new = diff.new
    unused: dict[Kind, list[tuple[int, bytes]]] = {VARIABLE: [], METHOD: []}
    for index, declaration in new.declarations[:_MAX_LOOKUPS]:
        if declaration.endswith((b"=", b";")):
            kind = VARIABLE
        elif declaration.endswith(b"(") and b"private " in new.code_lines[index]:
            kind = METHOD
        else:
            continue
        name = name_in(declaration)
        # Nearly every name is used within a few lines, where this search ends.
        if new.code.find(name, new.line_offsets[index + 1]) < 0 and _is_unused(diff, index, name):
            unused[kind].append((index, name))
    for kind, found in unused.items():
        if found:
            yield from by_method(diff, kind, found, is_quoted=True)
    for flaw in find_smells(diff, _EMPTY_BLOCK):
        lines = new.source_lines[flaw.line_index : flaw.line_index + 5]
        if b"".join(lines).partition(b"{")[2].lstrip().startswith(b"}"):  # with no comment, and no unchanged line
            yield flaw


def _is_unused(diff: FileDiff, index: int, name: bytes) -> bool:
    new, method = diff.new, diff.method_at(index)
    if new.code_lines[index].lstrip().startswith((b"for", b"try")):
        return False
    is_local = method is not None and index > method.lines.start and not _MODIFIER.search(new.code_lines[index])
    if not is_local:
        if b"private " not in new.code_lines[index]:
            return False
        head = b" ".join(new.code_lines[new.statement_start(index) : index + 1])
        if b"@" in head or b"lombok" in new.code:  # a framework may use it
            return False
    if new.code.count(name) != 1 or diff.old.code.count(name) == 1:
        return False
    is_quoted = b'"%b' % name in new.file.source  # for reflection
    return not is_quoted and not _USED_UNSEEN.match(name)
