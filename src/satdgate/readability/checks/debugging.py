"""What debugging leaves behind."""

from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, Smell, find_smells
from satdgate.readability.file_diff import FileDiff

_CHECK = "debug-leftover"
PRINT = Kind("console_print", _CHECK, "remove it, or use the logger", "{count} removed", "print| to the console")
TRACE = Kind("stack_trace", _CHECK, "log the exception, or pass it on", "{count} removed", "call| of printStackTrace")
FIXED = Kind("fixed_condition", _CHECK, "delete the branch that cannot run", "{count} removed", "constant condition")
LOUD = Kind("marker_text", _CHECK, "remove it, or say what happened", "", "debugging marker| in a message")
_FIXED_CONDITIONS = (
    rb"if ?\( ?(?:true|false) ?(?:\)|&&|\|\||[=!]= ?(?:true|false))",
    rb"&& ?false\b(?! ?[=!]=)",
    rb"\|\| ?true\b(?! ?[=!]=)",
)
_SMELLS = (
    Smell(PRINT, (rb"System\.(?:out|err)\.print",)),
    Smell(TRACE, (rb"\.printStackTrace\(\)", rb"Thread\.dumpStack")),
    Smell(FIXED, _FIXED_CONDITIONS, is_quoted=True),
    Smell(LOUD, (rb'\("[^"\n]{0,30}?(?:>>>|\*\*\*|###|!!!|====|----|@@@|XXX|xxx|DEBUG|[Hh][Ee][Rr][Ee]!)',), "source"),
)
KINDS = tuple(smell.kind for smell in _SMELLS)


def check(diff: FileDiff) -> Iterator[Flaw]:
    flaws = find_smells(diff, *_SMELLS)
    excuse = _habit_of_printing(diff) if any(flaw.kind is PRINT for flaw in flaws) else 0
    for flaw in flaws:
        if flaw.kind is PRINT:
            yield flaw._replace(excuse=excuse)
        elif flaw.kind is not LOUD or diff.new.code_lines[flaw.line_index].strip():
            yield flaw


def _habit_of_printing(diff: FileDiff) -> int:
    """A program that prints for a living has a main method, or many other prints."""
    others = diff.old.code.count(b"System.out.") + diff.old.code.count(b"System.err.")
    return others + 10 * (b"void main(" in diff.new.code)
