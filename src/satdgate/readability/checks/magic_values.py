"""Literals whose meaning the reader has to guess."""

from collections import Counter
from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, Smell, by_method, quoted
from satdgate.readability.file_diff import FileDiff

_CHECK = "magic-value"
NUMBER = Kind("magic_number", _CHECK, "name it with a constant", "{count} fewer", "unexplained number")
INLINED = Kind("inlined_constant", _CHECK, "keep the constant", "{count} given a name", "literal")
REPEATED = Kind("repeated_string", _CHECK, "name it with a constant")
BARE = Kind("bare_arguments", _CHECK, "name the arguments, or add an overload", "", "call| with a row of bare literals")
PATH = Kind("local_path", _CHECK, "take it from the configuration", "", "hard-coded local path")
COMPARED = Kind("compared_string", _CHECK, "name it with a constant or an enum", "", "comparison| with a bare string")
KINDS = (COMPARED, NUMBER, INLINED, REPEATED, BARE, PATH)

_SMELLS = (
    Smell(
        NUMBER,
        b"",
        # Constants, assertions and annotations explain their numbers, and 0, 1 and 2 need no name.
        rb"\n(?:[^\n=]*(?:static final |final static |assert)|[ \t]*(?:@|[\w ]*[A-Z_]{3}\w* ?[=(]))[^\n]*"
        rb"|(?<![\w.$])(?![0-2](?:\.0)?[lLfFdD]?(?![\w.]))(\d[\w.]*)",
        is_quoted=True,
    ),
    Smell(COMPARED, b".equals", rb'"\.equals|\.equals(?:IgnoreCase)?\("'),
    Smell(BARE, b",", rb"[(,] ?(?:(?:null|true|false|-?\d+), ?){1,9}(?:null|true|false)\b"),
    Smell(PATH, b'"', rb'"(?:/home/|/Users/|/tmp/|[C-Fc-f]:[\\/])', "source"),
)
_STRING = rb'\n[ \t]*(?:[/*@]|import )[^\n]*|("(?:[^"\\\n]|\\.)*")'
_CONSTANT = rb'final [\w.]+ +([A-Z][A-Z_\d]+ *= *(?:-?\d[\w.]*|"[^"\n]*"));'
_MIN_STRING_BYTES, _MIN_REPEATS = 6, 3
_MAX_LOOKUPS = 40


def check(diff: FileDiff) -> Iterator[Flaw]:
    for smell in _SMELLS:
        yield from smell.find(diff)
    for flaw in by_method(diff, INLINED, list(_inlined_constants(diff)), is_quoted=True):
        yield flaw._replace(message=f"{flaw.message}, where a constant stood")
    yield from _repeated_strings(diff)


def _inlined_constants(diff: FileDiff) -> Iterator[tuple[int, bytes]]:
    new = diff.new
    for _, declaration in diff.old.matches(_CONSTANT, "source", b"final ")[:_MAX_LOOKUPS]:
        name, _, value = (part.strip() for part in declaration.partition(b"="))
        if name not in new.code and value in new.changed_source:
            for index in sorted(diff.written):
                if value in new.source_lines[index] and name in diff.old.code_lines[diff.old_index(index)]:
                    yield index, value


def _repeated_strings(diff: FileDiff) -> Iterator[Flaw]:
    strings = [found for found in diff.new.matches(_STRING, "source", b'"') if len(found[1]) >= _MIN_STRING_BYTES]
    for text, added in Counter(text for _, text in strings).most_common(3):
        now, before = diff.new.file.source.count(text), diff.old.file.source.count(text)
        if now >= _MIN_REPEATS and now > before:
            index = next(index for index, other in strings if other == text)
            yield Flaw(REPEATED, index, f"{quoted([text])} is spelt out {now} times", now, before, added * len(text))
            return
