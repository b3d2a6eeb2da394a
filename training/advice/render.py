"""What a labeller is shown of a debt. It is terse, as a labeller's time goes by the character."""

import re

from satdgate.debt.advice.steps.phrases import short_name
from satdgate.java.members import subject_at
from satdgate.java.source import JavaFile
from satdgate.results import Debt
from training.advice.rows import Row

MARK = ">>"
_TEST_PATH = re.compile(r"(?:^|/)tests?/|Tests?\.java$")
_TEXT_WIDTH, _LINE_WIDTH = 260, 90


def ask_item(row: Row) -> str:
    lines, here = marked_lines(row)
    return "\n".join([heading(row), *lines[max(0, here - 1) : here + 3]])


def teacher_item(row: Row) -> str:
    """The method's header, and the lines around the comment."""
    lines, here = marked_lines(row)
    header = next((index for index, line in enumerate(lines) if line[0] not in "@>/"), 0)
    first = max(0, here - 4)
    last = max(here, header) + 9
    shown = [lines[header], f"... {first - header - 1}"] if first > header + 1 else lines[min(header, first) : first]
    shown += lines[first:last] + ([f"... {len(lines) - last}"] if last < len(lines) else [])
    return "\n".join([f"{row.text[:_TEXT_WIDTH]}{_test_mark(row)}", *shown]).replace("\n}", " }")


def heading(row: Row) -> str:
    file, debt = row.reopened()
    subject = subject_at(file, debt.offset)
    name = short_name(subject) if subject else ""
    where = name if row.kind == "method" else f"{row.kind} {name}"
    return f"{row.text[:_TEXT_WIDTH]}\n@ {where}{_test_mark(row)}"


def marked_lines(row: Row) -> tuple[list[str], int]:
    """The subject's lines of code, with a mark for the comment and any code disabled in it; and the mark's index."""
    file, debt = row.reopened()
    comment = next(each for each in file.comments if each.start == debt.offset)
    disabled = [
        f"// {line}"[:_LINE_WIDTH] for line in comment.lines if line.endswith((";", "{")) and line not in row.text
    ]
    above, below = code_lines(file.code[: comment.start]), code_lines(file.code[comment.end :])
    if row.before.startswith(("class ", "enum ")) and above:
        above, below = above[1:], below[:-1]
    trails = file.source[: comment.start].rpartition(b"\n")[2].strip()
    return [*above, f"{MARK} (end of the line above)" if trails else MARK, *disabled[:3], *below], len(above)


def code_lines(code: bytes) -> list[str]:
    text = code.translate(bytes.maketrans(b"\x01\x02", b"  ")).decode(errors="replace")
    return [" ".join(line.split())[:_LINE_WIDTH] for line in text.split("\n") if line.strip()]


def _test_mark(row: Row) -> str:
    return " [test]" if _TEST_PATH.search(row.path) else ""


def advice_item(file: JavaFile, debt: Debt, printed: list[str], reach: int = 9) -> str:
    """The lines around the comment, the subject's header, and every line that the advice cites."""
    cited = re.findall(r"\d+", " ".join(re.findall(r"lines? \d+(?:(?:-|, | and )\d+)*", " ".join(printed))))
    subject = subject_at(file, debt.offset)
    name = subject.node.child_by_field_name("name") if subject else None
    numbers = {
        *range(debt.line - reach // 2, debt.line + reach + 1),
        *map(int, cited),
        name.start_point[0] + 1 if name else 0,
    }
    shown = [
        f"{'>' if number == debt.line else ''}{number} {text[: 2 * _LINE_WIDTH if number == debt.line else 110]}"
        for number in sorted(numbers)
        if 0 < number <= len(file.lines) and (text := " ".join(file.lines[number - 1].split()))
    ]
    return "\n".join([debt.path.rpartition("/")[2], *shown, "PRINTED", *printed])
