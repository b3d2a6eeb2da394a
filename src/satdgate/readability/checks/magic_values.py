"""Literals whose meaning the reader has to guess."""

import re
from collections import Counter
from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, Smell, by_method, find_smells, quoted
from satdgate.readability.file_diff import FileDiff, surplus
from satdgate.readability.revision import MAX_LINE_BYTES, Revision

_CHECK = "magic-value"
NUMBER = Kind("magic_number", _CHECK, "name it with a constant", "{count} gone", "unexplained number")
INLINED = Kind("inlined_constant", _CHECK, "keep the constant", "{count} given a name", "literal")
REPEATED = Kind("repeated_string", _CHECK, "name it with a constant")
PATH = Kind("local_path", _CHECK, "take it from the configuration", "", "hard-coded local path")
COMPARED = Kind("compared_string", _CHECK, "name it with a constant or an enum", "", "comparison| with a bare string")
KINDS = (COMPARED, NUMBER, INLINED, REPEATED, PATH)

_SMELLS = (
    Smell(COMPARED, (rb'"\.equals', rb'\.equals(?:IgnoreCase)?\("')),
    Smell(PATH, (rb'"(?:/home/|/Users/|/tmp/|[C-Fc-f]:[\\/])',), "source"),
)
_NUMBER = rb"[0-9](?<![\w.$]\d)(?:(?<![0-2])|(?!(?:\.0)?[lLfFdD]?(?![\w.])))[\w.]*"  # 0, 1 and 2 need no name
_EXPLAINS_ITS_NUMBERS = re.compile(
    rb"static final |final static |assert|^\s*@|^[\s\dxXa-fA-FL.,{};-]+$|[A-Z_]{3}\w* ?(?:=[^=]|\()"
)
_STRING = re.compile(rb'"[^"\\\n]*(?:\\.[^"\\\n]*)*"')
_CONSTANT = rb'final [\w.]+ +([A-Z][A-Z_\d]+ *= *(?:-?\d[\w.]*|"[^"\n]*"));'
_MIN_STRING_BYTES, _MIN_REPEATS = 6, 3
_MAX_LOOKUPS = 40


def check(diff: FileDiff) -> Iterator[Flaw]:
    if numbers := _bare_numbers(diff.new):
        yield from by_method(diff, NUMBER, surplus(numbers, _bare_numbers(diff.old)), is_quoted=True)
    yield from find_smells(diff, *_SMELLS)
    for flaw in by_method(diff, INLINED, inlined_constants(diff), is_quoted=True):
        yield flaw._replace(message=flaw.message.replace(":", " in place of a named constant:", 1))
    yield from _repeated_strings(diff)


def _bare_numbers(revision: Revision) -> list[tuple[int, bytes]]:
    """Constants, assertions and annotations explain theirs, and a table's need no names."""
    numbers = revision.matches(_NUMBER)
    lines = {index for index, _ in numbers}
    explained = {index for index in lines if _EXPLAINS_ITS_NUMBERS.search(revision.code_lines[index][:MAX_LINE_BYTES])}
    return [number for number in numbers if number[0] not in explained]


def inlined_constants(diff: FileDiff) -> list[tuple[int, bytes]]:
    """The values that stand where a constant, which is now gone, was named."""
    new, found = diff.new, []
    for _, declaration in diff.old.matches(_CONSTANT, text="source")[:_MAX_LOOKUPS]:
        name, _, value = (part.strip() for part in declaration.partition(b"="))
        if name not in new.code and value in new.changed_source:
            for index in sorted(diff.written):
                was = diff.old.code_lines[diff.old_index(index)]
                # Its own declaration may only have got another name.
                if value in new.source_lines[index] and name in was and not re.search(_CONSTANT, was):
                    found.append((index, value))
    return found


def _repeated_strings(diff: FileDiff) -> Iterator[Flaw]:
    new = diff.new
    strings = [text for text in _STRING.findall(new.changed_source) if len(text) >= _MIN_STRING_BYTES]
    if not strings:
        return
    for text, added in Counter(strings).most_common(3):
        now = new.file.pieces.count(text)
        if now >= _MIN_REPEATS and now > (before := diff.old.file.pieces.count(text)):
            index = new.changed[new.changed_source.count(b"\n", 1, new.changed_source.find(text))]
            if b'"' in new.code_lines[index] and b"@" not in new.code_lines[index]:
                message = f"{quoted([text])} is spelt out {now} times"
                yield Flaw(REPEATED, index, message, now, before, added * len(text))
                return
