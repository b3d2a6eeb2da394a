"""Private methods and variables that nothing in the file uses."""

import re
from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, Smell, by_method, find_smells
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.names import declarations

_CHECK = "unused-code"
VARIABLE = Kind("unused_variable", _CHECK, "delete it", "{count} removed", "unused variable")
METHOD = Kind("unused_method", _CHECK, "delete it", "{count} removed", "unused private method")
EMPTY = Kind("empty_branch", _CHECK, "delete it, or turn the condition round", "{count} removed", "empty block")
KINDS = (VARIABLE, METHOD, EMPTY)

_EMPTY_BLOCK = Smell(EMPTY, b"}", rb"(?:else|finally|if ?\([^\n]*\)|for ?\([^\n]*\)) ?\{[ \t]*(?:\n[ \t]*){0,3}\}")
_USED_UNSEEN = re.compile(rb"serial|_|ignored|unused|(?:read|write)(?:Object|Resolve|Replace)")
_MAX_LOOKUPS = 60


def check(diff: FileDiff) -> Iterator[Flaw]:
    new = diff.new
    unused: dict[Kind, list[tuple[int, bytes]]] = {VARIABLE: [], METHOD: []}
    lonely = [
        declared for declared in declarations(new) if declared.role != "parameter" and new.tokens[declared.name] == 1
    ]
    for index, name, role in lonely[:_MAX_LOOKUPS]:
        method = diff.method_at(index)
        is_local = role == "variable" and method is not None and index > method.lines.start
        if _is_unused(diff, index, name, is_local):
            unused[METHOD if role == "method" else VARIABLE].append((index, name))
    for kind, found in unused.items():
        if found:
            yield from by_method(diff, kind, found, is_quoted=True)
    for flaw in find_smells(diff, _EMPTY_BLOCK):
        lines = new.source_lines[flaw.line_index : flaw.line_index + 5]
        if b"".join(lines).partition(b"{")[2].lstrip().startswith(b"}"):  # with no comment, and no unchanged line
            yield flaw


def _is_unused(diff: FileDiff, index: int, name: bytes, is_local: bool) -> bool:
    new = diff.new
    if not is_local:
        if b"private " not in new.code_lines[index]:
            return False
        head = b" ".join(new.code_lines[new.statement_start(index) : index + 1])
        if b"@" in head or b"lombok" in new.code:  # a framework may use it
            return False
    is_quoted = b'"%b' % name in new.file.source  # for reflection
    return new.code.count(name) == 1 and diff.old.code.count(name) != 1 and not (is_quoted or _USED_UNSEEN.match(name))
