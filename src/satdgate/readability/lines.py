"""Lines added, removed, changed and equal, by class; and what kind of difference each hunk is."""

from collections import Counter
from collections.abc import Iterator

from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import Fact, Measures, counted
from satdgate.readability.sides import Hunk, Side, words

_CLASSES = ("code", "brace", "annotation", "import", "comment", "doc", "header", "blank")
_LAYOUT = b" \t\f"
_NOT_PUNCTUATION = bytes(byte for byte in range(256) if byte > 127 or chr(byte).isalnum() or chr(byte) in "_$")


def measure(change: Comparison, measures: Measures) -> None:
    old_header, new_header = (_header_lines(side) for side in change.sides)
    kinds: Counter[str] = Counter()
    for hunk in change.hunks:
        was, now = _classes(change.old, hunk.old, old_header), _classes(change.new, hunk.new, new_header)
        for name in _CLASSES:
            removed, added = was.count(name), now.count(name)
            if removed or added:
                rewritten = min(removed, added)
                measures.both[f"lines.{name}_changed"] += rewritten
                measures.old[f"lines.{name}"] += removed - rewritten
                measures.new[f"lines.{name}"] += added - rewritten
        kinds[_kind(change, hunk, {*was, *now})] += 1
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


def facts(change: Comparison, measures: Measures) -> Iterator[Fact]:
    for name, noun in (("doc", "line| of Javadoc"), ("comment", "comment line")):
        yield from _comment_facts(change, measures, name, noun)
    first_code = next((hunk for hunk in change.hunks if _has_code(change, hunk)), change.hunks[0])
    line = change.line_now(first_code.old.start)
    if net := measures.old["lines.logical"] - measures.new["lines.logical"]:
        if net > 0:
            yield Fact(counted(net, "statement|") + " fewer", line, ("lines.logical", "lines.code", "lines.all"), 0)
    if rewritten := measures.both["lines.code_changed"]:
        verb = "laid out anew" if measures.both["lines.layout_share"] > 0.5 else "rewritten"
        names = ("lines.code_changed", "lines.layout_share", "lines.layout_hunks")
        yield Fact(f"{counted(rewritten, 'line| of code')} {verb}", line, names, 0)


def _comment_facts(change: Comparison, measures: Measures, name: str, noun: str) -> Iterator[Fact]:
    """Only hunks of comments alone count: a comment that comes or goes with its code is neither gain nor loss."""
    headers = [_header_lines(side) for side in change.sides]
    gains = {}
    for hunk in change.hunks:
        if not _has_code(change, hunk):
            was, now = (
                sum(
                    kind == name and _is_prose(side, index)
                    for index, kind in zip(at, _classes(side, at, header), strict=True)
                )
                for side, at, header in zip(change.sides, hunk, headers, strict=True)
            )
            if was or now:
                gains[hunk] = now - was
    if not gains:
        return
    net = sum(gains.values())
    hunk = (max if net > 0 else min)(gains, key=lambda hunk: gains[hunk])
    names = (f"lines.{name}", f"lines.{name}_changed", f"lines.{name}_share", f"lines.{name}_hunks")
    line = change.line_now(hunk.old.start)
    if net * (measures.new[names[0]] - measures.old[names[0]]) > 0:
        text = f"{counted(abs(net), noun)} {'added' if net > 0 else 'removed'}"
        yield Fact(text, line, (*names, "metrics.comment_words"), 1 if net > 0 else -1)
    else:
        yield Fact(f"{'Javadoc' if name == 'doc' else 'comments'} reworded", line, names, 0)


def _is_prose(side: Side, index: int) -> bool:
    text = side.source_lines[index].strip(b" \t/*")
    return len(text.split()) > 1 and not text.endswith((b";", b"{", b"}"))


def _has_code(change: Comparison, hunk: Hunk) -> bool:
    lines = (side.code_lines[index].strip() for side, at in zip(change.sides, hunk, strict=True) for index in at)
    return any(line and not line.startswith((b"import ", b"package ", b"@")) for line in lines)
