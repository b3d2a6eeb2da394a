"""Short quotations of the user's own code."""

from tree_sitter import Node

from satdgate.java.members import Member
from satdgate.java.source import JavaFile

_WIDTH = 48
_READ_AHEAD = 400
_LITERAL_SPACES = bytes.maketrans(b"\x01\x02", b"  ")  # JavaFile.code hides them


def shortened(text: str) -> str:
    text = " ".join(text.split()).rstrip(" ;{")
    return text if len(text) <= _WIDTH else f"{text[: _WIDTH - 3].rstrip()}..."


def quote(file: JavaFile, node: Node) -> str:
    """A statement on one line; of a compound one, only the part before its body."""
    body = node.child_by_field_name("body") or node.child_by_field_name("consequence")
    return _quote(file, node.start_byte, body.start_byte if body else node.end_byte)


def quote_signature(method: Member) -> str:
    node = method.node
    first = node.child_by_field_name("type") or node.child_by_field_name("name") or node
    return _quote(method.file, first.start_byte, method.body.start_byte if method.body else method.end)


def _quote(file: JavaFile, start: int, end: int) -> str:
    code = file.code[start : min(end, start + _READ_AHEAD)]
    return shortened(code.translate(_LITERAL_SPACES).decode(errors="ignore"))
