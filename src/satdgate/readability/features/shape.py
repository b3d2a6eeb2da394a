"""The size and the shape of the code that was written, and of the methods that hold it."""

from typing import NamedTuple

from satdgate.readability.file_diff import FileDiff


class Shape(NamedTuple):
    changed_lines: int
    written_lines: int
    written_bytes: int
    widest_code: int
    mean_width: float
    deepest_margin: int
    mean_margin: float
    most_brackets_in_a_line: int
    trailing_spaces: int
    wildcard_imports: int
    unused_imports: int
    whole_methods: int  # that the other version lacks
    whole_private_methods: int
    whole_method_lines: int
    moved_into_whole_methods: int  # lines, as when a method is extracted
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


_MAX_IMPORTS = 30


def measure(diff: FileDiff) -> Shape:
    """Of the new version."""
    new = diff.new
    written = [new.code_lines[index].rstrip().expandtabs(4) for index in diff.written]
    widths = [len(line.lstrip()) for line in written]
    margins = [len(line) - width for line, width in zip(written, widths, strict=True)]
    whole = [method for method, was in diff.methods.items() if was is None]
    edited = [(method, was) for method, was in diff.methods.items() if was]
    imported = [name for _, name in new.matches(rb"\nimport [\w. ]+\.([\w*]+);", "source")]
    return Shape(
        changed_lines=len(new.changed),
        written_lines=len(written),
        written_bytes=sum(widths),
        widest_code=max(widths, default=0),
        mean_width=sum(widths) / (len(widths) or 1),
        deepest_margin=max(margins, default=0),
        mean_margin=sum(margins) / (len(margins) or 1),
        most_brackets_in_a_line=max((line.count(b"(") for line in written), default=0),
        trailing_spaces=new.changed_source.count(b" \n") + new.changed_source.count(b"\t\n"),
        wildcard_imports=imported.count(b"*"),
        unused_imports=sum(new.file.source.count(name) == 1 for name in imported[:_MAX_IMPORTS]),
        whole_methods=len(whole),
        whole_private_methods=sum(b"private " in method.head for method in whole),
        whole_method_lines=sum(len(method.code_lines) for method in whole),
        moved_into_whole_methods=sum(
            index not in diff.written and b";" in new.code_lines[index] for method in whole for index in method.lines
        ),
        whole_complexity=sum(method.flow.complexity for method in whole),
        edited_methods=len(edited),
        edited_complexity=sum(method.flow.complexity for method, _ in edited),
        edited_lines=sum(len(method.code_lines) for method, _ in edited),
        peak_complexity=max((method.flow.complexity for method in diff.methods), default=0),
        peak_nesting=max((method.flow.nesting for method in diff.methods), default=0),
        peak_length=max((len(method.code_lines) for method in diff.methods), default=0),
        complexity_step=max((now.flow.complexity - was.flow.complexity for now, was in edited), default=0),
        nesting_step=max((now.flow.nesting - was.flow.nesting for now, was in edited), default=0),
        length_step=max((len(now.code_lines) - len(was.code_lines) for now, was in edited), default=0),
    )
