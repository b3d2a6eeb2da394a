"""Debt that carries no tag, and the kind of any debt."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from satdgate.debt.detector.model import Model, Reading
from satdgate.debt.detector.passages import passages, quotation
from satdgate.debt.remarks import without_directives
from satdgate.inference.folders import MODELS
from satdgate.java.comments import Comment

_REMEMBERED_COMMENTS = 8192
_GAP = re.compile(r"\s*")


class Untagged(NamedTuple):
    comment: Comment
    line: int
    text: str
    confidence: float
    kind: str


class Admission(NamedTuple):
    """Adjoining passages of a comment that admit debt. The surest of them gives the confidence and the kind."""

    row: int  # counted from the comment's first line
    text: str
    confidence: float
    kind: str


def find_untagged(comments: Sequence[Comment]) -> list[Untagged]:
    return [
        Untagged(comment, comment.line + row, text, confidence, kind)
        for comment in comments
        for row, text, confidence, kind in _remembered_admissions(comment.raw)
    ]


def kinds(texts: Sequence[str]) -> list[str]:
    return [shipped_model().read(text, is_javadoc=False).kind for text in texts]


def admissions(comment: Comment, model: Model) -> Iterator[Admission]:
    text = without_directives("\n".join(comment.lines))
    row = counted = 0
    for start, end, reading in _admitting_spans(text, comment.style == "javadoc", model):
        row += text.count("\n", counted, start)
        counted = start
        yield Admission(row, quotation(text[start:end]), round(reading.debt, 2), reading.kind)


def _admitting_spans(text: str, is_javadoc: bool, model: Model) -> list[tuple[int, int, Reading]]:
    spans: list[tuple[int, int, Reading]] = []
    for start, passage in passages(text):
        if model.is_suspect(passage, is_javadoc):
            reading = model.read(passage, is_javadoc)
            if reading.debt >= model.threshold:
                end = start + len(passage)
                if spans and _GAP.fullmatch(text, spans[-1][1], start):
                    first, _, earlier = spans[-1]
                    spans[-1] = (first, end, max(earlier, reading))
                else:
                    spans.append((start, end, reading))
    return spans


@cache
def shipped_model() -> Model:
    return Model(MODELS / "detector")


@lru_cache(maxsize=_REMEMBERED_COMMENTS)
def _remembered_admissions(raw: bytes) -> tuple[Admission, ...]:
    """Both sides of a change share most of their comments, and most files share a licence header."""
    return tuple(admissions(Comment(raw, 0, 0), shipped_model()))
