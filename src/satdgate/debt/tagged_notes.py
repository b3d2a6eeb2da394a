"""Cuts a comment into one note for each tag."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from satdgate.debt.tags import Tag, TagFinder
from satdgate.java.comments import Comment
from satdgate.java.suppressions import DIRECTIVE, ignored_rules

MAX_TEXT = 1000
POINTER_WORDS = 4  # "tracked in", "see also", "for more details"

# Only whole pairs are markup: in `Builder<B>` and `Supplier<I>` the same letters are the writer's text.
_MARKUP = r"(?is)(?<!\w)<(b|i|em|strong)>(.{0,500}?)</\1>|<br ?/?>|</?li>"
_BLOCK_TAG = re.compile(r"\n@(?:param|return|throws|exception|author|since|version|deprecated|serial\w*)\b")
_CODE_LINE = re.compile(
    r"\n(?:[^\n]{0,200}?(?:[(=][^\n]{0,200};|\)[ \w]{0,80}\{|\w =)|[\w.]{1,80}\([^\n]{0,200}[(),])(?:\n|\Z|\s//)"
    r"|\n(?:\}|return\b[^\n]{0,200};|try\s?\{|@[A-Z]\w*(?:\(|\n|\Z))"
)
_PARAGRAPH_END = re.compile(r"\n[^\w\n]*(?:\n|\Z)|\n</?p>|\n@see\b|\nsatdgate:")
_NEW_SENTENCE = re.compile(r"(?<=[^\s.,:;?!-])\n([A-Z][a-z]+) ")
_BRACKETED = re.compile(r"\A\s?\([^)]*\)")
_IDE_STUB = re.compile(
    r"auto[- ]?generated (?:\w+ )?(?:stub|catch block)|add your handling code here|code application logic here"
    r"|to change (?:the )?(?:body of|template for this generated)|review the generated test code",
    re.IGNORECASE,
)
_TWO_MORE_WORDS = re.compile(r"\s\w+\s\w")
_ROOM_TO_SPARE = 12
_SENTENCE_START = re.compile(r"(?:.*(?:[.!?]\s|\n[^\w\n]*\n|//|\n(?=@))|)[^\w@]*", re.DOTALL)
_LOOK_BACK = 200


_UNFINISHED = r"(?i)(?:[,:(-]|\b(?:an?|the|and|or|but|to|of|in|on|for|with|by|is|are|be|that|when|once|see|if|as|we))\Z"
_GOES_ON = r"\W*(?:(?:and|but|or|which|because|so|that|to|of|for|with|instead|even|than|is|are|be)\b|[a-z]+[.,]\s)"
_ONLY_A_LINK = r"(?i)[^\w\n]*(?:see )?https?://\S+(?:\n|\Z)"
_FULL_LINE = 60


class Note(NamedTuple):
    """A tag, and the words that go with it."""

    line: int
    tag: str
    other_tags: tuple[str, ...]
    text: str  # on one line
    after_tag: str  # the rest of the tag's own line
    paragraph: str  # where a due date counts
    reach: str  # where a ticket counts: from the tag's line to the next tag
    tag_span: tuple[int, int]  # in `reach`
    above: str  # the lines of its paragraph that come before the tag's, unless they are another tag's
    ignored_rules: frozenset[str]


def tagged_notes(comment: Comment, finder: TagFinder) -> Iterator[Note]:
    text = "\n".join(comment.lines)
    if "<" in text:
        text = re.sub(_MARKUP, r"\2", text)
    lines = text.split("\n")
    groups = _group_by_debt(text, list(finder.find(text)))
    tags = [group[0] for group in groups]
    if not tags:
        return
    line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
    width = max(map(len, lines))
    shared_ignores = ignored_rules(" ".join(line for line in lines if DIRECTIVE.fullmatch(line)))
    claimed = 0
    for index, (start, next_start) in enumerate(pairwise([*(tag.start for tag in tags), len(text)])):
        tag = tags[index]
        row = bisect_right(line_starts, start) - 1
        end = _first(_BLOCK_TAG, text, tag.end, next_start)
        shares_its_line = index and tags[index - 1].start >= line_starts[row]
        reach_start = start if shares_its_line else line_starts[row]
        above = "" if index else text[max(0, reach_start - MAX_TEXT) : reach_start]
        paragraph = text[start : _paragraph_end(text, tag.end, min(end, start + MAX_TEXT))]
        own = _before_the_next_comment(paragraph, width)
        # "This is a HACK" and "wrong for nulls - FIXME" say nothing without the words before the tag.
        words = len(re.findall(r"\w+", own[tag.end - start :]))
        lead = _last_sentence(text[max(claimed, start - _LOOK_BACK) : start]) if words < (1 if tag.opens else 4) else ""
        claimed = start + len(paragraph)
        yield Note(
            line=comment.line + row,
            tag=tag.name,
            other_tags=tuple(dict.fromkeys(other.name for other in groups[index] if other.name != tag.name)),
            text=" ".join((lead + own).split()).rstrip(" /@"),
            after_tag=own[tag.end - start :].partition("\n")[0],
            paragraph=text[reach_start:start] + paragraph,
            reach=text[reach_start:end],
            tag_span=(start - reach_start, _end_of_chain(groups[index]) - reach_start),
            above=_last_paragraph(above),
            ignored_rules=shared_ignores | ignored_rules(text[reach_start:end]),
        )


def is_wrapped(line: str, following: str) -> bool:
    """Whether a sentence runs on from one line of a comment to the next."""
    if re.search(_UNFINISHED, line):
        return True
    return len(line) >= _FULL_LINE and not (line.endswith((".", "!", "?")) and following[:1].isupper())


def is_ide_stub(text: str) -> bool:
    return bool(_IDE_STUB.search(text))


def holds_code(comment: Comment) -> bool:
    return bool(_CODE_LINE.search("\n".join(["", *comment.lines[:50]])))


def _group_by_debt(text: str, tags: list[Tag]) -> list[list[Tag]]:
    """`TODO/FIXME: x` and `TODO drop this HACK` are one debt each."""
    groups = [[tag] for tag in tags[:1]]
    for previous, tag in pairwise(tags):
        between = text[previous.end : tag.start]
        in_a_new_paragraph = _paragraph_end(text, previous.end, tag.end) < tag.start
        # A formatter that joins lines leaves a list of TODOs in the middle of one.
        opens = tag.opens or (tag.name == previous.name and _TWO_MORE_WORDS.match(text, tag.end))
        is_apart = "\n" in between or any(map(str.isalnum, _BRACKETED.sub("", between)))
        if in_a_new_paragraph or (opens and is_apart and not _is_a_margin(between, text[tag.end : tag.end + 200])):
            groups.append([])
        groups[-1].append(tag)
    return groups


def _is_a_margin(between: str, after: str) -> bool:
    """Some people repeat the tag on each line of one wrapped sentence."""
    line, _, rest = between.partition("\n")
    if rest.strip() or len(line.split()) < 3:
        return False
    if re.match(_ONLY_A_LINK, after) and "http" not in line:
        return True
    if line.endswith((".", "!", "?", ":")):
        return False
    return bool(re.search(_UNFINISHED, line) or (len(line) >= _FULL_LINE and re.match(_GOES_ON, after)))


def _end_of_chain(group: list[Tag]) -> int:
    """Of `TODO/XXX`."""
    return group[1].end if len(group) > 1 and group[1].start == group[0].end + 1 else group[0].end


def _paragraph_end(text: str, start: int, end: int) -> int:
    for pattern in (_PARAGRAPH_END, _BLOCK_TAG, _CODE_LINE):
        end = _first(pattern, text, start, end)
    return end


def _before_the_next_comment(paragraph: str, width: int) -> str:
    """A capitalised line whose first word had room on the line above was not wrapped: it is another comment."""
    for match in _NEW_SENTENCE.finditer(paragraph):
        above = paragraph[: match.start()].rpartition("\n")[2]
        if " " in above and len(above) + len(match[1]) + _ROOM_TO_SPARE < width:
            return paragraph[: match.start()]
    return paragraph


def _first(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    match = pattern.search(text, start, end)
    return match.start() if match else end


def _last_paragraph(above: str) -> str:
    """The lines that lead up to a tag. Across a blank line, only a pointer such as "See LINK" leads to it."""
    if not above.strip():
        return ""
    *_, paragraph = re.split(r"\n\n|\n<p>|[;{]\n", above.rstrip("\n") + "\n")
    return paragraph if not above.endswith("\n\n") or len(paragraph.split()) <= POINTER_WORDS else ""


def _last_sentence(lead: str) -> str:
    start = _SENTENCE_START.match(lead, 0, len(lead.rstrip(" \n.!?-")))
    return lead[start.end() :] if start and any(map(str.isalnum, lead[start.end() :])) else ""
