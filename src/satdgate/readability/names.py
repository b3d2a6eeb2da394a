"""The names that a change declares, and how telling they are."""

import re
from typing import Literal, NamedTuple

from satdgate.readability.revision import Revision

Role = Literal["variable", "member", "parameter", "method"]  # a `member` is a field with a modifier

_DECLARATION = (
    # A name that follows a type: any word, or closing bracket, but one that can come before an expression.
    rb" (?<=[\w>\]] )(?<!return )(?<!new )(?<!throw )(?<!else )(?<!case )(?<!assert )(?<!yield )(?<![ >-]> )"
    rb"(?<!super )(?<!throws )(?<!implements )(?<!extends )(?<!instanceof )(?<!break )(?<!continue )(?<!permits )"
    rb"(?<!public )(?<!private )(?<!protected )(?<!record )(?<!default )([A-Za-z_$][\w$]* ?(?:=(?!=)|[;,():]))"
)
_MEMBER = re.compile(rb"(?:private|protected|public|static) ")
_VAGUE = {"tmp", "temp", "foo", "bar", "baz", "obj", "val", "ret", "res", "arr", "aux", "flag", "stuff", "thing", "xxx"}
_SHORT_WORDS = {"id", "if", "do", "of", "to", "is", "on", "as", "at", "in", "io", "db", "ip", "os", "ok", "up", "by"}


class Declaration(NamedTuple):
    line_index: int
    name: bytes
    role: Role


def declarations(revision: Revision) -> list[Declaration]:
    """Those on the changed lines. The variables of loops and catches count as parameters."""
    found = []
    for index, text in revision.matches(_DECLARATION):
        line = revision.code_lines[index].lstrip()
        role: Role
        if text.endswith(b"("):
            role = "method"
        elif not text.endswith((b"=", b";")) or line.startswith((b"for", b"try")):
            role = "parameter"
        else:
            role = "member" if _MEMBER.search(line) else "variable"
        found.append(Declaration(index, text[:-1].rstrip(), role))
    return found


def is_cryptic(name: str) -> bool:
    """One or two letters, or a word that would fit anything, with or without a number."""
    stem = name.rstrip("0123456789").strip("_$").lower()
    return stem in _VAGUE or (len(stem) <= 2 and stem not in _SHORT_WORDS)
