"""Lines that are crammed, cramped or too long."""

import re
from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, by_method
from satdgate.readability.file_diff import FileDiff, surplus
from satdgate.readability.revision import MAX_LINE_BYTES, Revision

_CHECK = "broken-layout"
_FORMAT = "format it like the code around it"
CROWDED = Kind("crowded_line", _CHECK, "put each statement on its own line", "{count} unpacked", "crammed statement")
CRAMPED = Kind("cramped", _CHECK, _FORMAT, "", "missing space")
LONG = Kind("long_line", "long-line", "wrap it, or name a part of it", "{count} shortened", "line| over 120 columns")
BRACE = Kind("lone_brace", _CHECK, _FORMAT, "", "brace| on a line of its own")
KINDS = (BRACE, CROWDED, CRAMPED, LONG)

_CROWDED = (rb";(?=[ }]*\w[^\n;]*;)", rb"\{(?= ?(?:if|for|while) ?\()")
_HAS_ITS_OWN_SEMICOLONS = rb"(?:for|try) ?\([^{]*\{?\s*$|case |default:"
_CRAMPED = (
    rb',[\w"]',
    rb'=(?:[\w"]|(?<=[\w\])]=)=? )',
    rb'\+(?<=[\w"]\+)[\w"]',
    rb"\{(?:(?<=\)\{)|(?<=else\{))",
    rb"\}else",
    rb"if\((?<=\Wif\()",
)
_CRAMPED_SAMPLES = (b"if(", b"){", b"for(")  # the rest of the file is searched for these
_LONG_LINE = rb"\n(?=.{121})(?!import|.*satdgate:)(.+)"
_USUAL_WIDTH = 120
_MOSTLY = 3


def check(diff: FileDiff) -> Iterator[Flaw]:
    if diff.new.has_changed_code:
        if crowded := _crowded(diff.new):
            yield from by_method(diff, CROWDED, surplus(crowded, _crowded(diff.old)))
        yield from _cramped(diff)
        yield from _lone_braces(diff)
    yield from _long_lines(diff)


def _crowded(revision: Revision) -> list[tuple[int, bytes]]:
    return [
        (index, mark)
        for index, mark in revision.matches(*_CROWDED)
        if not re.search(_HAS_ITS_OWN_SEMICOLONS, revision.code_lines[index][:MAX_LINE_BYTES])
    ]


def _cramped(diff: FileDiff) -> Iterator[Flaw]:
    if found := diff.introduced(*_CRAMPED):
        precedents = sum(map(diff.old.code.count, _CRAMPED_SAMPLES))
        yield from (flaw._replace(excuse=precedents) for flaw in by_method(diff, CRAMPED, found))


def _lone_braces(diff: FileDiff) -> Iterator[Flaw]:
    if found := diff.introduced(rb"\n\{(?=\n)"):
        old = diff.old.code
        if old.count(b") {\n") > _MOSTLY * (old.count(b"  {\n") + old.count(b"\t{\n")):
            yield from by_method(diff, BRACE, found)


def _long_lines(diff: FileDiff) -> Iterator[Flaw]:
    if found := diff.introduced(_LONG_LINE, text="source"):
        precedents = sum(len(line) > _USUAL_WIDTH for line in diff.old.source_lines)
        longest_first = sorted(found, key=lambda line: -len(line[1]))
        for flaw in by_method(diff, LONG, longest_first):
            width = len(diff.new.source_lines[flaw.line_index].decode())
            if width > _USUAL_WIDTH:
                others = f", and {flaw.size - 1} more over {_USUAL_WIDTH}" if flaw.size > 1 else ""
                yield flaw._replace(message=f"a line of {width} columns{others}", excuse=precedents, evidence=width)
