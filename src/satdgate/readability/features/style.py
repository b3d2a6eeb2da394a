"""Habits of spelling, spacing and documenting. Their net change tells a tidying from its reversal."""

from itertools import pairwise
from typing import NamedTuple

from satdgate.readability.file_diff import FileDiff
from satdgate.readability.revision import Revision

# fmt: off
_IN_CODE = {
    "spaced_comma": b", ", "spaced_assign": b" = ", "spaced_if": b"if (", "spaced_brace": b") {",
    "padded_bracket": b"( ", "diamond": b"<>", "cuddled_else": b"} else", "empty_call": b"()", "double_bracket": b"((",
    "resources": b"try (", "for_each": b" : ", "lone_brace": b" {\n",
    "wrapped_list": b",\n", "wrapped_chain": b"\n.", "console": b"System.",
}
_IN_COMMENTS = {
    "javadoc": b"/**", "line_comment": b"//", "spaced_comment": b"// ", "inline_tag": b"{@", "param": b"@param",
    "return": b"@return", "author": b"@author", "markup": b"<", "sentence": b".\n", "bare_star": b"\n*\n",
    "licence": b"icense", "article": b" the ",
}
# fmt: on
MARK_NAMES = (*(f"code_{name}" for name in _IN_CODE), *(f"comment_{name}" for name in _IN_COMMENTS))
_MAX_IMPORTS = 30


class Style(NamedTuple):
    deepest_margin: int
    mean_margin: float
    most_brackets_in_a_line: int
    most_statements_in_a_line: int
    tokens_a_line: float
    tabs: int
    trailing_spaces: int
    moved_into_whole_methods: int  # lines, as when a method is extracted
    wildcard_imports: int
    unused_imports: int
    imports_out_of_order: int
    import_groups: int
    static_imports: int
    import_bytes: int


def count_marks(revision: Revision) -> list[int]:
    """One for each of `MARK_NAMES`."""
    return [
        *map(revision.changed_code.count, _IN_CODE.values()),
        *map(revision.changed_comments.count, _IN_COMMENTS.values()),
    ]


def measure(diff: FileDiff) -> Style:
    """Of the new version."""
    new = diff.new
    lines = list(filter(None, new.changed_code.split(b"\n")))
    written = [new.code_lines[index].expandtabs(4) for index in diff.written]
    margins = [len(line) - len(line.lstrip()) for line in written]
    whole = [method for method, was in diff.methods.items() if was is None]
    imported = [name for _, name in new.matches(rb"\nimport [\w. ]+\.([\w*]+);", text="source")]
    header = new.code[: new.code.find(b"{")] if imported or b"\nimport " in diff.old.changed_source else b""
    imports = [line for line in header.split(b"\n") if line.startswith(b"import ")]
    return Style(
        deepest_margin=max(margins, default=0),
        mean_margin=sum(margins) / (len(margins) or 1),
        most_brackets_in_a_line=max([line.count(b"(") for line in written], default=0),
        most_statements_in_a_line=max([line.count(b";") for line in lines if not line.startswith(b"for")], default=0),
        tokens_a_line=new.tokens.total() / (len(lines) or 1),
        tabs=new.changed_source.count(b"\t"),
        trailing_spaces=new.changed_source.count(b" \n") + new.changed_source.count(b"\t\n"),
        moved_into_whole_methods=sum(
            index not in diff.written and b";" in new.code_lines[index] for method in whole for index in method.lines
        ),
        wildcard_imports=imported.count(b"*"),
        unused_imports=sum(new.file.source.count(name) == 1 for name in imported[:_MAX_IMPORTS]),
        imports_out_of_order=sum(one > other for one, other in pairwise(imports)),
        import_groups=header.count(b"\n\nimport "),
        static_imports=header.count(b"\nimport static "),
        import_bytes=sum(map(len, imports)),
    )
