"""The size of what was written, and the shape of the methods that hold it."""

from typing import NamedTuple

from satdgate.readability.file_diff import FileDiff

_DIGITS = b"23456789"
_NOT_MARKS = bytes(byte for byte in range(256) if byte not in b';({"_' + _DIGITS)


class Shape(NamedTuple):
    changed_lines: int
    written_lines: int
    code_bytes: int
    comment_bytes: int
    margin_bytes: int
    widest_code: int
    mean_width: float
    statements: int
    brackets: int
    blocks: int
    strings: int
    assertions: int
    constants: int
    underscores: int  # mostly in the names of constants
    digits: int
    commented_statements: int
    whole_methods: int  # that the other version lacks
    whole_private_methods: int
    whole_method_lines: int
    whole_complexity: int
    edited_methods: int
    edited_complexity: int
    edited_lines: int
    peak_complexity: int
    peak_nesting: int
    peak_length: int
    complexity_step: int
    nesting_step: int
    length_step: int


def measure(diff: FileDiff) -> Shape:
    """Of the new version."""
    new = diff.new
    code, newlines = new.changed_code, len(new.changed) + 1
    code_bytes = len(code) - newlines
    marks = code.translate(None, _NOT_MARKS)  # a tenth as long, and so quicker to count in
    whole = [method for method, was in diff.methods.items() if was is None]
    edited = [(method, was) for method, was in diff.methods.items() if was]
    return Shape(
        changed_lines=len(new.changed),
        written_lines=len(diff.written),
        code_bytes=code_bytes,
        comment_bytes=new.comment_bytes,
        margin_bytes=len(new.changed_source) - newlines - sum(map(len, new.changed_code_lines)) - new.comment_bytes,
        widest_code=max(map(len, new.changed_code_lines), default=0),
        mean_width=code_bytes / newlines,
        statements=marks.count(b";"),
        brackets=marks.count(b"("),
        blocks=marks.count(b"{"),
        strings=marks.count(b'"') // 2,
        assertions=code.count(b"assert"),
        constants=code.count(b"static final "),
        underscores=marks.count(b"_"),
        digits=len(marks) - len(marks.translate(None, _DIGITS)),
        commented_statements=new.changed_comments.count(b";"),
        whole_methods=len(whole),
        whole_private_methods=sum([b"private " in method.head for method in whole]),
        whole_method_lines=sum([len(method.code_lines) for method in whole]),
        whole_complexity=sum([method.flow.complexity for method in whole]),
        edited_methods=len(edited),
        edited_complexity=sum([method.flow.complexity for method, _ in edited]),
        edited_lines=sum([len(method.code_lines) for method, _ in edited]),
        peak_complexity=max([method.flow.complexity for method in diff.methods], default=0),
        peak_nesting=max([method.flow.nesting for method in diff.methods], default=0),
        peak_length=max([len(method.code_lines) for method in diff.methods], default=0),
        complexity_step=max([now.flow.complexity - was.flow.complexity for now, was in edited], default=0),
        nesting_step=max([now.flow.nesting - was.flow.nesting for now, was in edited], default=0),
        length_step=max([len(now.code_lines) - len(was.code_lines) for now, was in edited], default=0),
    )
