"""Recognises files that a tool wrote."""

import re

from satdgate.java.members import top_level
from satdgate.java.source import JavaFile

_HINT = re.compile(rb"[Gg]enerat|GENERAT")
_ORIGIN = re.compile(
    r"""
      @generated\b
    | ^\W*(?:\w+\.java\W+)?(?:code\ |file\ )?(?:auto(?:matically)?[- ]?|machine[- ])?generated\b
      (?!\ (?:method|constructor|catch|ids?|keys?|values?)\b)
    | \bthis\ (?:source\ |java\ )?(?:file|class|code|source|interface)\ (?:is|was|has\ been)
      \ (?:an?\ )?(?:auto(?:matically)?[- ]?|machine[- ])?generated\b
    """,
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_KEEP_OUT = re.compile(
    r"\b(?:do\s+not|don't|never|not\s+be)\s+(?:manually\s+|hand[- ])?(?:edit|modif|change)"
    r"|will\s+be\s+(?:lost|overwritten)",
    re.IGNORECASE,
)
_ANNOTATION = re.compile(rb"@(?:[\w.]+\.)?Generated\b")


def is_generated(file: JavaFile) -> bool:
    """Whether a header says so, or the first type is annotated `@Generated`."""
    brace = file.source.find(b"{", file.header_end)
    if not _HINT.search(file.source, 0, brace if brace >= 0 else len(file.source)) and b"Generated" not in file.source:
        return False
    return _has_header(file) or _has_annotation(file)


def _has_header(file: JavaFile) -> bool:
    brace = file.code.find(b"{")
    for comment in file.comments:
        if comment.start > brace >= 0:
            break
        text = "\n".join(comment.lines)
        # A class's Javadoc may speak of generated things, so below the top of the file it must also warn off edits.
        if comment.start < file.header_end and _ORIGIN.search(text):
            return True
        if "generated" in text.lower() and _KEEP_OUT.search(text):
            return True
    return False


def _has_annotation(file: JavaFile) -> bool:
    if not _ANNOTATION.search(file.code):
        return False
    types = top_level(file)
    modifiers = types[0].node.child(0) if types else None
    return bool(modifiers and _ANNOTATION.search(file.code, modifiers.start_byte, modifiers.end_byte))
