"""Whether the changed lines are laid out as the rest of their file is."""

from typing import NamedTuple

from satdgate.readability.comparison import Comparison
from satdgate.readability.sides import Side
from satdgate.readability.smells import Warning, lines_matching

_MIN_EVIDENCE = 3  # uses in the unchanged code before a habit counts as the file's convention


class Way(NamedTuple):
    sample: bytes  # counted in the unchanged code
    pattern: bytes  # finds it on changed lines
    noun: str  # for when it goes against the file


# Two ways to write one thing. The first is the usual one in Java, and holds unless the file prefers the other.
_HABITS = {
    "indent": (
        Way(b";\n  ", rb"\n +[^ \n]", "space-indented line| among tabs"),
        Way(b";\n\t", rb"\n *\t", "tab-indented line| among spaces"),
    ),
    "keyword": (
        Way(b"if (", rb"(?:if|for|while|catch) \(", "space| after a keyword (the file has none)"),
        Way(b"if(", rb"\b(?:if|for|while|catch)\(", "missing space| after a keyword"),
    ),
    "brace": (
        Way(b") {\n", rb"\) \{(?=\n)", "brace| at a line's end (the file's stand alone)"),
        Way(b"  {\n", rb"\n[ \t]*\{(?=\n)", "brace| on a line of its own"),
    ),
    "padding": (
        Way(b'("', rb'\([\w"]', "unpadded opening bracket| (the file pads them)"),
        Way(b'( "', rb"\( ", "space| after an opening bracket"),
    ),
}
_CRAMPED = rb'[,=][\w"]|=(?<=[\w\])]=)=? |\)\{|\}else|\+(?<=[\w"]\+)[\w"]'


def find(change: Comparison) -> list[Warning]:
    kinds = (
        ("misindented", "misindented line", _misindented, True),
        ("cramped", "missing space| between tokens", _cramped, True),
        ("blank_run", "surplus blank line", _blank_runs, False),
        ("trailing_space", "line| with trailing white space", _trailing_spaces, False),
    )
    return [_departures(change, name, *ways) for name, ways in _HABITS.items()] + [
        Warning(f"layout.{name}", noun, finder(change.old), finder(change.new), is_plain)
        for name, noun, finder, is_plain in kinds
    ]


def _departures(change: Comparison, name: str, usual: Way, other: Way) -> Warning:
    kept = change.kept_code
    other_count = kept.count(other.sample) + (kept.count(b"\t{\n") if name == "brace" else 0)
    wrong = usual if other_count >= _MIN_EVIDENCE and other_count > kept.count(usual.sample) else other
    old, new = (lines_matching(side, side.code, wrong.pattern) for side in change.sides)
    fewer, more = sorted((other_count, kept.count(usual.sample))) if len(old) != len(new) else (0, 0)
    return Warning(f"layout.{name}", wrong.noun, old, new, is_plain=more >= max(_MIN_EVIDENCE, 3 * fewer))


def _cramped(side: Side) -> list[int]:
    return lines_matching(side, side.code, _CRAMPED)


def _trailing_spaces(side: Side) -> list[int]:
    return [index for index in side.changed if side.source_lines[index].endswith((b" ", b"\t"))]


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
