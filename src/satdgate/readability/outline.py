"""Facts that say in outline what a change did: to comments, to whole members, to imports and to lines of code."""

import re
from collections.abc import Iterator

from satdgate.readability.comparison import Comparison
from satdgate.readability.complexity import called
from satdgate.readability.lines import PROSE, classified, prose_lines
from satdgate.readability.measures import SERIOUS, Fact, Measures, counted, more_or_fewer
from satdgate.readability.sides import Side

_DEBT_TAG = re.compile(rb"TODO|FIXME|HACK|XXX")
DEPRECATED = "token.Deprecated"
_DELETION = ("lines.code", "lines.logical", "behaviour.tokens", "behaviour.surplus_share")
_LAYOUT = ("lines.layout_share", "lines.layout_hunks", "lines.shifted_share", "behaviour.churn_share")
_REWRITING = ("lines.code_changed", "lines.rewrite_share", "lines.wording_share", "edits.repetition")


def facts(change: Comparison, measures: Measures) -> Iterator[Fact]:
    for name in PROSE:
        yield from _prose(change, measures, name)
    removed, added = change.members.removed, change.members.added
    if len(removed) > len(added):
        more = f" (and {len(removed) - 1} more)" if len(removed) > 1 else ""
        line = change.line_now(removed[0].line - 1)
        yield Fact(f"{called(removed[0])} removed{more}", line, ("members.method", "members.field", *_DELETION), 0)
        if _net(measures, DEPRECATED) < 0:
            yield Fact("deprecated code removed", line, (DEPRECATED, *_DELETION), 0)
    elif (net := _net(measures, "lines.code")) < 0:
        yield Fact(more_or_fewer(net, "line| of code"), _first_line(change, "code"), _DELETION, 0)
    if rewritten := measures.both["lines.code_changed"]:
        is_layout = measures.both["lines.layout_share"] > 0.5
        text = f"{counted(rewritten, 'line| of code')} {'laid out anew' if is_layout else 'rewritten'}"
        yield Fact(text, _first_line(change, "code"), _LAYOUT if is_layout else _REWRITING, 0)
    elif measures.both["lines.layout_hunks"]:
        yield Fact("code laid out anew", _first_line(change, "code"), _LAYOUT, 0)
    elif measures.both["behaviour.churn"] == 0 and measures.both["lines.shifted_share"]:
        yield Fact("code reordered", _first_line(change, "code"), _LAYOUT, 0)
    if _net(measures, "lines.doc") < 0 or _net(measures, "lines.comment") < 0:
        return  # what follows is too small to stand for a change that loses comments
    for name, noun in (("import", "imports"), ("annotation", "annotations"), ("blank", "blank lines")):
        if measures.both[f"lines.{name}_hunks"]:
            names = (f"lines.{name}", f"lines.{name}_changed", f"lines.{name}_share", f"lines.{name}_hunks")
            yield Fact(f"{noun} changed", _first_line(change, name), names, 0)


def _prose(change: Comparison, measures: Measures, name: str) -> Iterator[Fact]:
    """Only hunks without code count: a comment that comes or goes with its code is neither gain nor loss."""
    names = tuple(f"lines.{name}{suffix}" for suffix in ("", "_alone", "_changed", "_share", "_hunks"))
    net = _net(measures, f"lines.{name}_alone")
    if _DEBT_TAG.search(change.new.comments) or _DEBT_TAG.search(change.old.comments):
        return  # the ledger of debt speaks of these, and neither admitting nor silencing one clears anything up
    if net * _net(measures, f"lines.{name}") > 0:
        lines = {part.hunk: prose_lines(change, part, name) for part in classified(change)}
        hunk = (max if net > 0 else min)(lines, key=lambda hunk: len(lines[hunk][1]) - len(lines[hunk][0]))
        noun = "line| of Javadoc" if _is_javadoc(change.sides[net > 0], lines[hunk][net > 0][0]) else "comment line"
        lean = 1 if net > 0 else _harm_to_javadoc(change, measures) if name == "doc" else 0
        if lean:
            yield Fact(more_or_fewer(net, noun), change.line_of(hunk), (*names, "metrics.comment_words"), lean)
    elif measures.both[f"lines.{name}_hunks"] and measures.both[f"lines.{name}_changed"]:
        yield Fact("comments edited", _first_line(change, name), names, 0)


def _is_javadoc(side: Side, index: int) -> bool:
    """Whether a comment line is in Javadoc, which the margin of a plain block comment resembles."""
    above = (side.source_lines[at].lstrip() for at in range(index, -1, -1))
    return next((line for line in above if line and not line.startswith(b"*")), b"").startswith(b"/**")


def _harm_to_javadoc(change: Comparison, measures: Measures) -> int:
    """Tidying often trims or moves documentation, so only stripping it from declarations that stay is harm."""
    if measures.both["behaviour.in_test"] or change.old.comments.count(b"/*") <= change.new.comments.count(b"/*"):
        return 0
    stripped = sum(
        part.kind == "doc"
        and "doc" not in part.new
        and change.old.source_lines[part.hunk.old[part.old.index("doc")]].lstrip().startswith(b"/**")
        and not _overrides(change, part.hunk.new.stop)
        for part in classified(change)
    )
    return -min(stripped, 1 if any(change.surplus) else SERIOUS)


def _overrides(change: Comparison, index: int) -> bool:
    """Such a method inherits its Javadoc."""
    return any(b"@Override" in line for line in change.new.code_lines[max(0, index - 1) : index + 2])


def _net(measures: Measures, name: str) -> float:
    return measures.new[name] - measures.old[name]


def _first_line(change: Comparison, line_class: str) -> int:
    parts = classified(change)
    return change.line_of(next((part for part in parts if line_class in part.old + part.new), parts[0]).hunk)
