"""Lines whose indentation hides the structure, or is not of the file's kind."""

import re
from collections.abc import Iterator
from itertools import islice

from satdgate.readability.checks.flaw import Flaw, Kind, by_method
from satdgate.readability.file_diff import FileDiff, surplus
from satdgate.readability.revision import MASK, Revision

_CHECK = "broken-layout"
MISINDENTED = Kind("misindented", _CHECK, "indent it to match its block", "{count} put right", "misindented line")
UNEVEN = Kind("uneven_step", _CHECK, "indent it as the file does", "", "line| indented by an unusual step")
FLUSH = Kind("flush_continuation", _CHECK, "indent it further than the line above", "", "unindented continuation line")
COMMENT = Kind("misindented_comment", _CHECK, "line it up with the code", "", "misindented comment")
TABS = Kind("tabs_among_spaces", _CHECK, "indent with spaces", "", "tab-indented line| in a file that uses spaces")
SPACES = Kind("spaces_among_tabs", _CHECK, "indent with tabs", "", "space-indented line| in a file that uses tabs")
KINDS = (MISINDENTED, UNEVEN, FLUSH, COMMENT, TABS, SPACES)

_STEP_IN = re.compile(rb"\{\n( +)\w")
_STEPS_SAMPLED = 7
_LABELS = (b"case ", b"default:", b"default ", b"switch")
_ENDS_OF_EXPRESSIONS = (b"})", b"},", b"};", b"}}", b"}.", b")", b".")
_STATEMENT_ENDINGS = {b";", b"{", b"}", b":"}
_CLOSING = ord("}")
_TAB_WIDTHS = (4, 8)

Occurrences = dict[Kind, list[tuple[int, bytes]]]


def check(diff: FileDiff) -> Iterator[Flaw]:
    new = diff.new
    found = _out_of_line(new)
    earlier = _out_of_line(diff.old) if any(found.values()) else found
    for kind, lines in found.items():
        if lines:
            yield from by_method(diff, kind, surplus(lines, earlier[kind]))
    if b"\t" in new.code:
        habit = diff.old.code or new.code
        tabs, spaces = habit.count(b";\n\t"), habit.count(b";\n ")
        kind, pattern = (TABS, rb"\n *\t+ *[^\s/*]") if spaces >= tabs else (SPACES, rb"\n  +[^\s/*]")
        indented = [
            match for match in diff.introduced(pattern, text="source") if _is_indented_code(new.code_lines[match[0]])
        ]
        for flaw in by_method(diff, kind, indented):
            yield flaw._replace(excuse=min(tabs, spaces) / (tabs + spaces + 1))


def _is_indented_code(line: bytes) -> bool:
    """As against a comment, or a line of a text block."""
    return line[:1].isspace() and not line.isspace()


def _out_of_line(revision: Revision) -> Occurrences:
    """The line after an edit is looked at too: a new `if` may have been put around it."""
    found: Occurrences = {MISINDENTED: [], UNEVEN: [], FLUSH: [], COMMENT: []}
    lines = revision.code_lines
    unit = _usual_step(revision.code)
    for edit in filter(None, revision.edits):
        above = revision.code_line_above(edit.start)
        head = b" " if above is None else lines[revision.statement_start(above)]
        head_margin = len(_margin(head))
        ending = b":" if above is None else lines[above].rstrip()[-1:]
        kind = None
        for index, line in enumerate(lines[edit.start : edit.stop + 1], edit.start):
            text = line.strip()
            if not text:
                if line and index < edit.stop and _is_stray_comment(revision, index):
                    found[COMMENT].append((index, revision.comment_on(index)))
                continue
            margin = len(line) - len(line.lstrip())
            if ending in _STATEMENT_ENDINGS:
                step = (ending == b"{") - (text[0] == _CLOSING)
                is_in_line = margin - head_margin == step * (unit or 1) and line[0] == head[0]  # as nearly all are
                # A line that only returns from a misindented one is not at fault.
                is_excused = is_in_line or ending == b":" or kind is not None
                kind = None if is_excused else _statement_fault(head, ending, line, step, unit)
                head, head_margin = line, margin
            else:
                is_in_line = margin > head_margin and line[0] == head[0]
                kind = None if is_in_line else _continuation_fault(head, ending, line)
            if kind and not revision.source_lines[index].lstrip().startswith(b"/*"):
                found[kind].append((index, text))
            ending = text[-1:]
    return found


def _usual_step(code: bytes) -> int:
    """The spaces by which the file's first blocks are indented; 0 if it has none."""
    steps = []
    for block in islice(_STEP_IN.finditer(code), _STEPS_SAMPLED):
        steps.append(len(block[1]) - len(_margin(code[code.rfind(b"\n", 0, block.start()) + 1 : block.end()])))
    return max(0, max(steps, key=steps.count, default=0))


def _statement_fault(head: bytes, ending: bytes, line: bytes, step: int, unit: int) -> Kind | None:
    """`head` is the first line of the statement before, and `ending` its last character. `step` is the levels due."""
    head_text, text = head.lstrip(), line.lstrip()
    if text.startswith((*_LABELS, b")", b",", b".", b";")) or head_text.startswith((*_LABELS, *_ENDS_OF_EXPRESSIONS)):
        return None
    if head_text.startswith((b"for", b"try")) and ending == b";" and head.count(b"(") > head.count(b")"):
        return None  # the head of the loop goes on
    if ending == b"{" and not head_text[:1].isalpha() and head_text[:1] not in b"@{}":
        return None
    shifts = _shifts(head, line)
    if all((shift > 0) - (shift < 0) != step for shift in shifts):
        return MISINDENTED
    is_plain = unit and head_text.rstrip().endswith(ending) and b"\t" not in _margin(head) + _margin(line)
    return UNEVEN if is_plain and abs(shifts[0]) != unit and (step > 0 or shifts[0] % unit) else None


def _continuation_fault(head: bytes, ending: bytes, line: bytes) -> Kind | None:
    head_text, text = head.lstrip(), line.lstrip()
    if text.startswith((b"}", b")", b"{", b'"', MASK)) or head_text.startswith((b"@", b"}")):
        return None
    furthest = max(_shifts(head, line))
    if furthest < 0:
        return MISINDENTED
    is_continued = head.count(b"(") > head.count(b")") or text.startswith((b".", b"&&", b"||", b"+")) or ending in b"=+"
    return FLUSH if not furthest and is_continued else None


def _is_stray_comment(revision: Revision, index: int) -> bool:
    """Whether a comment opens at another margin than both the code below it and the code above."""
    line = revision.source_lines[index]
    if not line.lstrip().startswith((b"/*", b"// ")) or line.startswith(b"//") or b"satdgate:" in line:
        return False
    below = next(filter(bytes.strip, revision.code_lines[index + 1 : index + 30]), b"}")
    if below.lstrip().startswith(b"}") or _margin(below) == _margin(line) or 0 in _shifts(below, line):
        return False
    above = revision.code_line_above(index)
    return above is not None and 0 not in _shifts(revision.code_lines[above], line)


def _margin(line: bytes) -> bytes:
    return line[: len(line) - len(line.lstrip())]


def _shifts(first: bytes, second: bytes) -> list[int]:
    """How much further in the second line is, for each usual width of a tab."""
    one, other = _margin(first), _margin(second)
    return [len(other.expandtabs(width)) - len(one.expandtabs(width)) for width in _TAB_WIDTHS]
