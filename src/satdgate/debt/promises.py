"""Removal promises: comments such as "@deprecated will be removed in 3.1", which are debt without a tag."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from satdgate.debt.conditions import read_condition
from satdgate.debt.conditions.tickets import TicketFinder
from satdgate.debt.debt_words import PROMISE_STEMS
from satdgate.java.comments import Comment
from satdgate.java.source import JavaFile
from satdgate.results import Waits

_STEMS = tuple(stem.encode() for stem in PROMISE_STEMS)
_LONGEST = 400
# Compiled on first use: most files have no comment with both a stem and a digit.
_PROMISE = r"""(?ix)
    \b(?:will|to|should|shall|must|can|cannot|could|may|might|would)\ (?:\w+\ ){0,2}?(?:be|get)\ (?:\w+\ ){0,2}?
        (?:removed?|deleted|dropped)\b
  | \b(?:for|pending)\ (?:removal|deletion)\b | \bremoval\ (?:in|is|planned|scheduled)\b
  | \b(?:to|will|is\ being|on\ being)\ removed\b
  | \b(?:we\ (?:can|should)|should\ we|please)\ (?:remove|delete|drop)\b
  | ^\W?(?:java\ )?\d[\d.]*[:\])]+\ (?:remove|delete|drop)\b
  | \b(?:once|when)\ (?:we\ drop|.{1,30}\ support\ is\ dropped)
  | \b(?:will|should)\ (?:go\ away|disappear)\b | ^@deprecated\b.*\bwill\b
  | \b(?:will|should|can|to)\ (?:remove|delete|drop)\ (?:this|it|these|them|in|from|earliest|after|once)\b
  | (?:^|[,;:(.-]\ ?|@deprecated\ |\b(?:and|please)\ )(?:remove|delete|drop)
        \ (?:(?:\w+\ ){1,2}(?:in\ v?\d|once|when\ we)|this|these|me|it|in|from\ v?\d|for|after|before|once|when
            |with|at|as\ soon)\b
"""
_PARAGRAPH = r"(?m)^(?!<p>$).+(?:\n(?!@|<p>).+)*"


class Promise(NamedTuple):
    comment: Comment
    line: int
    text: str
    waits: Waits


def find_promises(file: JavaFile, find_ticket: TicketFinder) -> Iterator[Promise]:
    """At most one a comment. A promise with no condition ("in a future release") cannot come due, and is left out."""
    last_end = None
    for comment in file.comments_with(_STEMS):
        if last_end and file.source[last_end : comment.start].strip() == b"@Deprecated":
            continue  # it repeats the promise above the annotation
        last_end = None
        if re.search(rb"\d", comment.raw) and (promise := _promise_in(comment, find_ticket)):
            last_end = comment.end
            yield promise


def _promise_in(comment: Comment, find_ticket: TicketFinder) -> Promise | None:
    whole = "\n".join(comment.lines)
    for paragraph in re.finditer(_PARAGRAPH, whole):
        text = paragraph.group().replace("\n", " ")
        if not re.search(r"\d", text):
            continue
        for sentence in re.finditer(r"\S.*?(?:[.!?](?= [^a-z\d])|\Z)", text):
            if re.search(_PROMISE, sentence.group()) and (waits := read_condition(sentence.group(), find_ticket)):
                # A deprecation's first words say what to use instead.
                start = 0 if text.startswith("@deprecated") and sentence.end() < _LONGEST else sentence.start()
                line = comment.line + whole.count("\n", 0, paragraph.start() + start)
                return Promise(comment, line, " ".join(text[start : sentence.end()].split())[:_LONGEST], waits)
    return None
