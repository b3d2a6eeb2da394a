"""Cuts a comment into one remark for each tag."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from satdgate.debt.tags import Tag, TagFinder
from satdgate.java.comments import Comment

MAX_TEXT = 1000

_DIRECTIVE = re.compile(r"satdgate:\s*ignore\[([^\]]{0,500})\]", re.IGNORECASE)
_EMPHASIS = re.compile(r"</?(?:b|i|em|strong|br ?/?|li)>", re.IGNORECASE)
_BLOCK_TAG = re.compile(r"\n@(?:param|return|throws|exception|author|since|version|deprecated|serial\w*)\b")
_PARAGRAPH_END = re.compile(
    r"\n[^\w\n]*(?:\n|\Z)|\n</?p>|\n@see\b|\nsatdgate:"
    r"|\n[^\n]{0,200}?(?:[(=][^\n]{0,200};|\)\s?\{)(?:\n|\Z|\s//)|\n(?:\}|return\b[^\n]{0,200};|try\s?\{)"  # code
)
_SENTENCE_START = re.compile(r"(?:.*(?:[.!?]\s|\n[^\w\n]*\n|//)|)\W*", re.DOTALL)
_LOOK_BACK = 200


class Remark(NamedTuple):
    line: int
    tag: str
    text: str  # on one line
    after_tag: str  # the rest of the tag's own line
    reach: str  # where a ticket counts: from the tag's line to the next tag
    ignored_rules: frozenset[str]


def tagged_remarks(comment: Comment, finder: TagFinder) -> Iterator[Remark]:
    lines = [_EMPHASIS.sub("", line) for line in comment.lines]
    text = "\n".join(lines)
    tags = _debt_openers(text, list(finder.find(text)))
    if not tags:
        return
    line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
    shared_ignores = ignored_rules(" ".join(line for line in lines if _DIRECTIVE.fullmatch(line)))
    for index, (start, next_start) in enumerate(pairwise([*(tag.start for tag in tags), len(text)])):
        tag = tags[index]
        row = bisect_right(line_starts, start) - 1
        end = _first(_BLOCK_TAG, text, tag.end, next_start)
        shares_its_line = index and tags[index - 1].start >= line_starts[row]
        reach = text[start if shares_its_line else line_starts[row] : end]
        own_words = text[tag.end : _first(_PARAGRAPH_END, text, tag.end, min(end, start + MAX_TEXT))]
        # "This is a HACK" and "wrong for nulls - FIXME" say nothing without the words before the tag.
        needs_lead = index == 0 and not (tag.opens and any(map(str.isalnum, own_words)))
        lead = _sentence_before(text, start) if needs_lead else ""
        yield Remark(
            line=comment.line + row,
            tag=tag.name,
            text=" ".join((lead + text[start : tag.end] + own_words).split()).rstrip(" /@"),
            after_tag=own_words.partition("\n")[0],
            reach=f"{lead} {reach}".replace("\n", " "),
            ignored_rules=shared_ignores | ignored_rules(reach),
        )


def ignored_rules(text: str) -> frozenset[str]:
    """The rules that `satdgate: ignore[...]` names in this text."""
    return frozenset(rule for rules in _DIRECTIVE.findall(text) for rule in rules.lower().replace(",", " ").split())


def without_directives(text: str) -> str:
    return _DIRECTIVE.sub("", text)


def _debt_openers(text: str, tags: list[Tag]) -> list[Tag]:
    """`TODO/FIXME: x` and `TODO drop this HACK` are one debt each."""
    openers = tags[:1]
    for previous, tag in pairwise(tags):
        between = text[previous.end : tag.start]
        if tag.opens and ("\n" in between or any(map(str.isalnum, between))):
            openers.append(tag)
    return openers


def _first(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    match = pattern.search(text, start, end)
    return match.start() if match else end


def _sentence_before(text: str, position: int) -> str:
    lead = text[max(0, position - _LOOK_BACK) : position]
    start = _SENTENCE_START.match(lead, 0, len(lead.rstrip(" \n.!?-")))
    return lead[start.end() :] if start and any(map(str.isalnum, lead[start.end() :])) else ""
