"""The methods that a change touches, found by their braces."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property

from satdgate.readability.control_flow import ControlFlow, measure_flow
from satdgate.readability.revision import Revision, offsets_of

_OPENING = ord("{")
_ANNOTATION = re.compile(rb"@(?!interface\b)[\w.]+(?:\s*\((?:[^()]|\([^()]*\))*\))?")
_TYPE = re.compile(rb"(?:class|interface|enum|record)\s+([\w$\x80-\xff]+)")
_SIGNATURE = re.compile(rb"(?<![\w$\x80-\xff])([\w$\x80-\xff]+)(?![\w$\x80-\xff])\s*(?:=|\(([^()]*)\)[\w\s.,\[\]]*\Z)")
_TYPE_ARGUMENTS = re.compile(rb"<[^<>]*(?:<[^<>]*(?:<[^<>]*>[^<>]*)*>[^<>]*)*>")
_MAX_HEAD_BYTES = 3000
_MAX_LABEL = 300


class Method:
    """A method, a constructor, an initializer, or a field whose value has braces. Local classes are part of it."""

    def __init__(self, revision: Revision, owner: str, head: int, body: range, closers: dict[int, int]) -> None:
        self.revision = revision
        self.body = body  # offsets, with its braces
        self._closers = closers
        self.head = _without_annotations(revision.code[head : body.start]).lstrip()
        signature = _SIGNATURE.search(self.head)
        parameters = signature[2] if signature else None
        self.name = signature[1].decode(errors="replace") if signature else "<initializer>"
        self.label = f"{owner}{self.name}{'' if parameters is None else '()'}"
        self.parameters = [part for part in _TYPE_ARGUMENTS.sub(b"", parameters or b"").split(b",") if part.strip()]
        name_offset = body.start - len(self.head) + signature.start() if signature else body.start
        self.lines = range(self.line_at(name_offset), self.line_at(body.stop - 1) + 1)

    def line_at(self, offset: int) -> int:
        return bisect_right(self.revision.line_offsets, offset) - 1

    @cached_property
    def code(self) -> bytes:
        return self.revision.code[self.body.start : self.body.stop]

    @cached_property
    def code_lines(self) -> list[bytes]:
        """Those that are not blank, without their margins."""
        return list(filter(None, map(bytes.strip, self.code.split(b"\n"))))

    @cached_property
    def flow(self) -> ControlFlow:
        return measure_flow(self.revision.code, self.body, self._closers)


def touched_methods(revision: Revision) -> list[Method]:
    """An empty edit, which is a place where the other version has lines, touches a method too."""
    offsets, edits = revision.line_offsets, revision.edits
    starts, ends = [offsets[edit.start] for edit in edits], [offsets[edit.stop] for edit in edits]
    code, closers = revision.code, _closing_braces(revision.code)
    found = []
    type_bodies = [(0, len(code), "")]
    while type_bodies:
        start, end, owner = type_bodies.pop()
        head = start
        while head < ends[-1] and (opening := code.find(b"{", start, end)) >= 0:
            closing = closers.get(opening, end)
            head = max(head, code.rfind(b";", start, opening) + 1, opening - _MAX_HEAD_BYTES)
            start = closing + 1
            if code[start : start + 1] != b"\n" and _is_in_annotation(code[head:opening]):
                continue
            if bisect_right(ends, head) < bisect_left(starts, start):
                if named_type := _named_type(code[head:opening]):
                    type_bodies.append((opening + 1, closing, f"{owner}{named_type}."[-_MAX_LABEL:]))
                else:
                    found.append(Method(revision, owner, head, range(opening, start), closers))
            head = start
    return found


def _named_type(head: bytes) -> str:
    if head.rstrip().endswith(b")") and b"record" not in head:  # as most methods' heads do
        return ""
    for match in _TYPE.finditer(head):
        if head[match.start() - 1 : match.start()] in b" \t\n@":
            return match[1].decode()
    return ""


def _closing_braces(code: bytes) -> dict[int, int]:
    closers, open_braces = {}, []
    for after_brace in offsets_of(code.replace(b"}", b"{").split(b"{"))[1:-1]:
        if code[after_brace - 1] == _OPENING:
            open_braces.append(after_brace - 1)
        elif open_braces:
            closers[open_braces.pop()] = after_brace - 1
    return closers


def _is_in_annotation(head: bytes) -> bool:
    return head.count(b"(") > head.count(b")") and b"=" not in _without_annotations(head).partition(b"(")[0]


def _without_annotations(head: bytes) -> bytes:
    return _ANNOTATION.sub(lambda annotation: b" " * len(annotation[0]), head) if b"@" in head else head
