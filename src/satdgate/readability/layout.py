"""Whether the changed lines are laid out as the rest of their file is."""

from typing import NamedTuple

from satdgate.readability.comparison import Comparison
from satdgate.readability.sides import Side
from satdgate.readability.smells import Warning, lines_matching

_MIN_EVIDENCE = 3  # uses in the unchanged code before a habit counts as the file's convention


class Habit(NamedTuple):
    """Two ways to write one thing. The first is the usual one in Java, and holds unless the file prefers the other."""

    name: str
    usual: bytes
    usual_pattern: bytes
    usual_noun: str
    other: bytes
    other_pattern: bytes
    other_noun: str


_HABITS = (
    Habit(
        "indent",
        b"\n  ",
        rb"\n +[^ \n]",
        "space-indented line| among tabs",
        b"\n\t",
        rb"\n *\t",
        "tab-indented line| among spaces",
    ),
    Habit(
        "keyword",
        b"if (",
        rb"\b(?:if|for|while) \(",
        "space| after a keyword, unlike the rest",
        b"if(",
        rb"(?:if|for|while|catch)\(",
        "missing space| after a keyword",
    ),
    Habit(
        "brace",
        b") {",
        rb"\) \{\n",
        "brace| at a line's end, unlike the rest",
        b" {\n",
        rb"\n[ \t]*\{(?=\n)",
        "brace| on its own line, unlike the rest",
    ),
    Habit(
        "padding",
        b"(",
        rb"\([\w\"]",
        "unpadded parenthesis| unlike the rest",
        b"( ",
        rb"\( ",
        "space| inside a parenthesis",
    ),
)
_SLIPS = (
    (
        "cramped",
        "missing space| around an operator or comma",
        "code",
        rb",[\w\"]|=(?<=[\w\])]=)|=[\w\"(]|\)\{|\}else|\+(?<=[\w\"]\+)[\w\"]",
    ),
    ("trailing_space", "line| with trailing white space", "source", rb"\n(?<=[ \t]\n)"),
)


def find(change: Comparison) -> list[Warning]:
    found = [_departures(change, habit) for habit in _HABITS]
    found.append(_each_side(change, "misindented", "misindented line", [_misindented(side) for side in change.sides]))
    found.append(
        _each_side(change, "blank_run", "surplus blank line", [_blank_runs(side) for side in change.sides], False)
    )
    cramped = [lines_matching(side, side.code, _SLIPS[0][3]) for side in change.sides]
    found.append(_each_side(change, "cramped", _SLIPS[0][1], cramped))
    trailing = [
        [index for index in side.changed if side.source_lines[index].endswith((b" ", b"\t"))] for side in change.sides
    ]
    found.append(_each_side(change, "trailing_space", _SLIPS[1][1], trailing, False))
    return found


def _each_side(change: Comparison, name: str, noun: str, lines: list[list[int]], is_plain: bool = True) -> Warning:
    return Warning(f"layout.{name}", noun, lines[0], lines[1], is_plain)


def _departures(change: Comparison, habit: Habit) -> Warning:
    kept = change.kept_code
    if habit.name == "brace":
        usual, other = kept.count(b") {\n"), kept.count(b"  {\n") + kept.count(b"\t{\n")
    elif habit.name == "indent":
        # Blanked comments look like space-indented lines, so count the source.
        source = change.new.file.source
        usual = source.count(b"\n  ") - change.new.source.count(b"\n  ")
        other = source.count(b"\n\t") - change.new.source.count(b"\n\t")
    else:
        other = kept.count(habit.other)
        usual = other and kept.count(habit.usual) - (other if habit.name == "padding" else 0)
    prefers_other = other >= _MIN_EVIDENCE and other > usual
    pattern, noun = (
        (habit.usual_pattern, habit.usual_noun) if prefers_other else (habit.other_pattern, habit.other_noun)
    )
    lines = [lines_matching(side, side.code, pattern) for side in change.sides]
    return _each_side(change, habit.name, noun, lines, max(usual, other) >= _MIN_EVIDENCE)


def _misindented(side: Side) -> list[int]:
    """Statements that do not line up with the one before, or are not indented below the brace that opens them."""
    found = []
    lines = side.code_lines
    for index in side.changed:
        line, above = lines[index], lines[index - 1].rstrip()
        text = line.lstrip()
        if text[:1].isalpha() and above.endswith((b";", b"{")) and not text.startswith((b"case", b"default", b"else")):
            step = _indent(line) - _indent(above)
            if above.endswith(b"{"):
                wrong = step <= 0 and _is_whole(above)
            else:
                wrong = step != 0 and _is_whole(above) and lines[index - 2].rstrip().endswith((b";", b"{", b"}"))
            if wrong:
                found.append(index)
    return found


def _is_whole(line: bytes) -> bool:
    """Whether a line is not the tail of a wrapped statement."""
    text = line.lstrip()
    return (
        text[:1].isalpha()
        and line.count(b"(") == line.count(b")")
        and not text.startswith((b"throws", b"implements", b"extends", b"case", b"for"))
    )


def _indent(line: bytes) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _blank_runs(side: Side) -> list[int]:
    lines = side.source_lines
    return [index for index in side.changed if index and not lines[index].strip() and not lines[index - 1].strip()]
