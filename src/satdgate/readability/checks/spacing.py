"""Lines that are crammed, cramped or too long."""

from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, Smell, by_method, find_smells
from satdgate.readability.file_diff import FileDiff

_CHECK = "broken-layout"
_FORMAT = "format it like the code around it"
CROWDED = Kind("crowded_line", _CHECK, "put each statement on its own line", "{count} unpacked", "crammed statement")
CRAMPED = Kind("cramped", _CHECK, _FORMAT, "", "missing space")
BLANK = Kind("blank_run", _CHECK, "delete them", "", "run| of blank lines")
STRAY = Kind("stray_punctuation", _CHECK, _FORMAT, "", "stray space| or semicolon")
BRACELESS = Kind("braceless", _CHECK, "add the braces", "", "statement| without braces")
LONG = Kind("long_line", "long-line", "wrap it, or name a part of it", "{count} shortened", "line| over 120 columns")
BRACE = Kind("lone_brace", _CHECK, _FORMAT, "", "brace| on a line of its own")
KINDS = (BRACE, CROWDED, CRAMPED, BLANK, STRAY, BRACELESS, LONG)

_CROWDED = Smell(
    CROWDED, b";", rb"for ?\([^\n{]*|try ?\([^\n{]*|case .*|(;(?=[ }]*\w[^\n;]*;)|\{(?= ?(?:if|for|while) ?\())"
)
# With a sample of the other way to write it, which the rest of the file is searched for.
_HABITS = (
    (
        Smell(CRAMPED, b"", rb',[\w"]|=[\w"]|=(?<=[\w\])]=)=? |\)\{|\}else|else\{|\+(?<=[\w"]\+)[\w"]|f(?<=\Wif)\('),
        (b"if(", b"){", b"for("),
    ),
    (Smell(STRAY, b"", rb";;\n| (?<=[\w)] )[;,]"), (b" ;",)),
    (Smell(BRACELESS, b"if", rb"\n[ \t]*(?:if|for|while) ?\([^\n{]*(?:;|\)(?=\n[ \t]*\w))(?=\n)"), (b")\n",)),
)
_LONG_LINE = rb"\n(?=.{121})(?!import|.*satdgate:)(.+)"
_USUAL_WIDTH = 120
_MOSTLY = 3


def check(diff: FileDiff) -> Iterator[Flaw]:
    new = diff.new
    yield from find_smells(diff, _CROWDED)
    for smell, samples in _HABITS:
        if flaws := find_smells(diff, smell):
            precedents = sum(map(diff.old.code.count, samples))
            yield from (flaw._replace(excuse=precedents) for flaw in flaws)
    if b"  {\n" in new.changed_code or b"\t{\n" in new.changed_code:
        old = diff.old.code
        if old.count(b") {\n") > _MOSTLY * (old.count(b"  {\n") + old.count(b"\t{\n")):
            yield from by_method(diff, BRACE, diff.introduced(rb"\n[ \t]*\{(?=\n)"))
    if blank_runs := _blank_runs(diff):
        yield from by_method(diff, BLANK, blank_runs)
    if long_lines := diff.introduced(_LONG_LINE, "source"):
        precedents = sum(len(line) > _USUAL_WIDTH for line in diff.old.source_lines)
        longest_first = sorted(long_lines, key=lambda found: -len(found[1]))
        for flaw in by_method(diff, LONG, longest_first):
            width = len(new.source_lines[flaw.line_index].decode())
            if width > _USUAL_WIDTH:
                others = f", and {flaw.size - 1} more over {_USUAL_WIDTH}" * (flaw.size > 1)
                yield flaw._replace(message=f"a line of {width} columns{others}", excuse=precedents, evidence=width)


def _blank_runs(diff: FileDiff) -> list[tuple[int, bytes]]:
    lines = diff.new.source_lines
    blank = [
        index
        for index in diff.new.changed
        if not lines[index].strip()
        and not (lines[index - 1].strip() and b"".join(lines[index + 1 : index + 2]).strip())
    ]
    starts = {
        start
        for index in blank
        for start in range(max(1, index - 2), index + 1)
        if lines[start - 1].strip() and start + 3 < len(lines) and not b"".join(lines[start : start + 3]).strip()
    }
    return [(start, b"") for start in sorted(starts)]
