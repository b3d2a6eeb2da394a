"""Lines added, removed, changed and equal, by class; and what kind of difference each hunk is."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import Measures
from satdgate.readability.sides import Hunk, Side, words

_CLASSES = ("code", "brace", "annotation", "import", "comment", "doc", "header", "blank")
_IMPORTED_NAME = re.compile(rb"\nimport [\w. ]+\.(\w+);")
PROSE = ("doc", "comment")
_LAYOUT = b" \t\f"
_NOT_PUNCTUATION = bytes(byte for byte in range(256) if byte > 127 or chr(byte).isalnum() or chr(byte) in "_$")


class ClassifiedHunk(NamedTuple):
    hunk: Hunk
    old: list[str]  # the class of each line
    new: list[str]
    kind: str


@lru_cache(maxsize=1)
def classified(change: Comparison) -> list[ClassifiedHunk]:
    old_header, new_header = (_header_lines(side) for side in change.sides)
    found = []
    for hunk in change.hunks:
        was, now = _classes(change.old, hunk.old, old_header), _classes(change.new, hunk.new, new_header)
        found.append(ClassifiedHunk(hunk, was, now, _kind(change, hunk, {*was, *now})))
    return found


def prose_lines(change: Comparison, part: ClassifiedHunk, line_class: str) -> list[list[int]]:
    """On each side of a hunk that holds no code, the comment lines of one class that say something."""
    return [
        [index for index, name in zip(indexes, classes, strict=True) if name == line_class and _is_prose(side, index)]
        if part.kind in PROSE
        else []
        for side, indexes, classes in zip(change.sides, part.hunk, (part.old, part.new), strict=True)
    ]


def _is_prose(side: Side, index: int) -> bool:
    text = side.source_lines[index].strip(b" \t/*")
    return len(text.split()) > 1 and not text.endswith((b";", b"{", b"}"))


def measure(change: Comparison, measures: Measures) -> None:
    kinds: Counter[str] = Counter()
    for part in classified(change):
        kinds[part.kind] += 1
        for name in {*part.old, *part.new}:
            removed, added = part.old.count(name), part.new.count(name)
            rewritten = min(removed, added)
            measures.both[f"lines.{name}_changed"] += rewritten
            measures.old[f"lines.{name}"] += removed - rewritten
            measures.new[f"lines.{name}"] += added - rewritten
            if name in PROSE:
                for values, indexes in zip(measures.sides, prose_lines(change, part, name), strict=True):
                    values[f"lines.{name}_alone"] += len(indexes)
    hunks = len(change.hunks)
    measures.pair("lines.share_of_hunks", (kinds.pop(kind, 0) / hunks for kind in ("deletion", "insertion")))
    for kind, count in kinds.items():
        measures.both[f"lines.{kind}_hunks"] = count
        measures.both[f"lines.{kind}_share"] = count / hunks
    _measure_totals(change, measures)


def _measure_totals(change: Comparison, measures: Measures) -> None:
    old, new = change.sides
    touched = len(old.changed) + len(new.changed)
    equal = len(new.source_lines) - len(new.changed)
    was, now = (Counter(side.code_and_strings.translate(None, _LAYOUT).split()) for side in change.sides)
    shifted = 2 * (was & now).total()
    measures.pair("lines.all", (len(side.changed) for side in change.sides))
    measures.pair("lines.distinct", (len(was - now), len(now - was)))
    measures.pair("lines.logical", (side.tokens[b";"] for side in change.sides))
    if measures.both["lines.import_changed"]:
        names = [Counter(_IMPORTED_NAME.findall(side.source)) for side in change.sides]
        measures.both["lines.imports_relocated"] = (names[0] & names[1]).total()
    measures.both["lines.hunks"] = len(change.hunks)
    measures.both["lines.per_hunk"] = touched / len(change.hunks)
    measures.both["lines.touched"] = touched
    measures.both["lines.equal"] = equal
    measures.both["lines.touched_share"] = touched / (touched + 2 * equal)
    measures.both["lines.shifted_share"] = shifted / (was.total() + now.total() + 1)
    measures.both["lines.spread"] = (change.hunks[-1].new.stop - change.hunks[0].new.start - len(new.changed)) / (
        equal + 1
    )


def _header_lines(side: Side) -> int:
    return side.file.code.count(b"\n", 0, len(side.file.code) - len(side.file.code.lstrip()))


def _classes(side: Side, indexes: range, header_lines: int) -> list[str]:
    found = []
    for index in indexes:
        if code := side.code_lines[index].strip():
            if code.startswith((b"import ", b"package ")):
                found.append("import")
            else:
                found.append("annotation" if code[:1] == b"@" else "code" if code.strip(b"{}();, ") else "brace")
        elif comment := side.source_lines[index].lstrip():
            found.append(
                "header" if index < header_lines else "doc" if comment.startswith((b"*", b"/**")) else "comment"
            )
        else:
            found.append("blank")
    return found


def _kind(change: Comparison, hunk: Hunk, classes: set[str]) -> str:
    if "code" not in classes and "brace" not in classes:
        return next(name for name in _CLASSES if name in classes)
    was = b" ".join(change.old.code_lines[hunk.old.start : hunk.old.stop])
    now = b" ".join(change.new.code_lines[hunk.new.start : hunk.new.stop])
    bare_was, bare_now = was.translate(None, _LAYOUT), now.translate(None, _LAYOUT)
    if bare_was == bare_now:
        return "layout"
    if not bare_was or not bare_now:
        return "insertion" if bare_now else "deletion"
    if words(was) == words(now):
        return "punctuation"
    if bare_was.translate(None, _NOT_PUNCTUATION) == bare_now.translate(None, _NOT_PUNCTUATION):
        return "wording"
    return "rewrite"
