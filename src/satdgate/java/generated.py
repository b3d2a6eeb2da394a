"""Recognises files that a tool wrote."""

import re

from satdgate.java.members import top_level
from satdgate.java.source import JavaFile

_BANNER = re.compile(
    r"@generated\b"
    r"|^[^\w\n]{0,80}(?:code |this (?:file|class|code) (?:is|was|has been) (?=auto|machine))?"
    r"(?:auto(?:matically)?[- ]?|machine[- ])?generated(?: (?:by|from|code|file)\b|[^\w\n]{0,80}$)",
    re.IGNORECASE | re.MULTILINE,
)
_SAYS_GENERATED = re.compile(
    r"(?:auto|machine|is|was|been|^[^\w\n]{0,80})(?:matically)?[-\s]{0,9}generated", re.IGNORECASE | re.MULTILINE
)
_KEEP_OUT = re.compile(
    r"\b(?:do\s+not|don't|never|not\s+be)\s+(?:manually\s+|hand[- ])?(?:edit|modif|change)"
    r"|will\s+be\s+(?:lost|overwritten)",
    re.IGNORECASE,
)
_ANNOTATION = re.compile(rb"@(?:[\w.]+\.)?Generated\b")
_MAX_HEADER = 5000


def is_generated(file: JavaFile) -> bool:
    """Whether a header says so, or the first type is annotated `@Generated`."""
    if b"enerated" not in file.source and b"GENERATED" not in file.source:
        return False
    return _has_header(file) or _has_annotation(file)


def _has_header(file: JavaFile) -> bool:
    brace = file.code.find(b"{")
    for comment in file.comments:
        if comment.start > brace >= 0:
            break
        text = "\n".join(comment.lines)[:_MAX_HEADER]
        # A class's Javadoc may speak of generated things, so below the top of the file it must also warn off edits.
        if comment.start < file.header_end and _BANNER.search(text):
            return True
        if _KEEP_OUT.search(text) and (_BANNER.search(text) or _SAYS_GENERATED.search(text)):
            return True
    return False


def _has_annotation(file: JavaFile) -> bool:
    if not _ANNOTATION.search(file.code):
        return False
    types = top_level(file)
    modifiers = types[0].node.child(0) if types else None
    if modifiers is None or modifiers.type != "modifiers":
        return False
    return bool(_ANNOTATION.search(file.code, modifiers.start_byte, modifiers.end_byte))
