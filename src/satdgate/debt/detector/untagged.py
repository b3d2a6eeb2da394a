"""Debt that carries no tag."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from satdgate.debt.detector.model import Model
from satdgate.debt.detector.passages import passages, quotation
from satdgate.inference.folders import MODELS
from satdgate.java.comments import Comment
from satdgate.java.suppressions import without_directives

_REMEMBERED_COMMENTS = 8192
_GAP = re.compile(r"\s*")


class Untagged(NamedTuple):
    comment: Comment
    line: int
    text: str
    confidence: float


class Admission(NamedTuple):
    """Adjoining passages of a comment that admit debt. The surest of them gives the confidence."""

    row: int  # counted from the comment's first line
    text: str
    confidence: float


def find_untagged(comments: Sequence[Comment]) -> list[Untagged]:
    return [
        Untagged(comment, comment.line + row, text, confidence)
        for comment in comments
        for row, text, confidence in _remembered_admissions(comment.raw)
    ]


def admissions(comment: Comment, model: Model) -> Iterator[Admission]:
    text = without_directives("\n".join(comment.lines))
    row = counted = 0
    for start, end, confidence in _admitting_spans(text, comment.style == "javadoc", model):
        row += text.count("\n", counted, start)
        counted = start
        yield Admission(row, quotation(text[start:end]), round(confidence, 2))


def _admitting_spans(text: str, is_javadoc: bool, model: Model) -> list[tuple[int, int, float]]:
    spans: list[tuple[int, int, float]] = []
    for start, passage in passages(text):
        if model.is_suspect(passage, is_javadoc):
            confidence = model.read(passage, is_javadoc)
            if confidence >= model.threshold:
                end = start + len(passage)
                if spans and _GAP.fullmatch(text, spans[-1][1], start):
                    first, _, earlier = spans[-1]
                    spans[-1] = (first, end, max(earlier, confidence))
                else:
                    spans.append((start, end, confidence))
    return spans


@cache
def shipped_model() -> Model:
    return Model(MODELS / "detector")


@lru_cache(maxsize=_REMEMBERED_COMMENTS)
def _remembered_admissions(raw: bytes) -> tuple[Admission, ...]:
    """Both sides of a change share most of their comments, and most files share a licence header."""
    return tuple(admissions(Comment(raw, 0, 0), shipped_model()))
