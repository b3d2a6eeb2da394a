"""Habits of spelling, spacing and documenting. Their net change tells a tidying from its reversal."""

from itertools import pairwise
from typing import NamedTuple

from satdgate.java.identifiers import NAME_PART
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.names import is_cryptic
from satdgate.readability.revision import Revision

# fmt: off
_IN_CODE = {
    "tab": b"\t", "spaced_comma": b", ", "spaced_assign": b" = ", "spaced_if": b"if (", "spaced_brace": b") {",
    "padded_bracket": b"( ", "diamond": b"<>", "cuddled_else": b"} else", "empty_call": b"()", "double_bracket": b"((",
    "constant": b"static final", "underscore": b"_", "resources": b"try (", "for_each": b" : ", "lone_brace": b" {\n",
    "wrapped_list": b",\n", "wrapped_chain": b" .", "assertion": b"assert", "console": b"System.",
}
_IN_COMMENTS = {
    "javadoc": b"/**", "line_comment": b"//", "spaced_comment": b"// ", "inline_tag": b"{@", "param": b"@param",
    "return": b"@return", "author": b"@author", "markup": b"<", "sentence": b".\n", "bare_star": b"\n*\n",
    "semicolon": b";", "licence": b"icense", "article": b" the ",
}
# fmt: on
MARK_NAMES = (*(f"code_{name}" for name in _IN_CODE), *(f"comment_{name}" for name in _IN_COMMENTS))
_MAX_NAMES = 40
_VOWELS = frozenset("aeiouy")


class Style(NamedTuple):
    most_statements_in_a_line: int
    tokens_a_line: float
    imports_out_of_order: int
    import_groups: int
    static_imports: int
    import_bytes: int
    renamed_shortest: int
    renamed_cryptic: int
    renamed_clipped_words: int
    renamed_unconventional: int
    renamed_locals: int
    renamed_growth: float  # the mean share of its letters that a name gained


def count_marks(revision: Revision) -> list[int]:
    """One for each of `MARK_NAMES`."""
    return [
        *map(revision.changed_code.count, _IN_CODE.values()),
        *map(revision.changed_comments.count, _IN_COMMENTS.values()),
    ]


def measure(diff: FileDiff) -> Style:
    """Of the new version."""
    new = diff.new
    lines = [line for line in new.changed_code.split(b"\n") if line]
    has_new_imports = b"\nimport " in new.changed_source or b"\nimport " in diff.old.changed_source
    header = new.code[: new.code.find(b"{")] if has_new_imports else b""
    imports = [line for line in header.split(b"\n") if line.startswith(b"import ")]
    renames = diff.renames[:_MAX_NAMES]
    names = [rename.new.decode() for rename in renames]
    return Style(
        most_statements_in_a_line=max((line.count(b";") for line in lines if b"for" not in line[:40]), default=0),
        tokens_a_line=new.tokens.total() / (len(lines) or 1),
        imports_out_of_order=sum(one > other for one, other in pairwise(imports)),
        import_groups=header.count(b"\n\nimport "),
        static_imports=header.count(b"\nimport static "),
        import_bytes=sum(map(len, imports)),
        renamed_shortest=min(map(len, names), default=0),
        renamed_cryptic=sum(map(is_cryptic, names)),
        renamed_clipped_words=sum(map(_is_clipped, NAME_PART.findall(" ".join(names)))),
        renamed_unconventional=sum("_" in name and not name.isupper() for name in names),
        renamed_locals=sum(name[0].islower() and b"%b(" % name.encode() not in new.changed_code for name in names),
        renamed_growth=sum((len(now) - len(was)) / len(now + was) for was, now, _, _ in renames) / (len(renames) or 1),
    )


def _is_clipped(word: str) -> bool:
    return len(word) > 1 and (is_cryptic(word) or _VOWELS.isdisjoint(word.lower()))
