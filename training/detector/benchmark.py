"""The published labels: which comments of fifteen projects admit debt, and of what kind."""

import re
from functools import cache
from typing import NamedTuple

from satdgate.debt.detector.passages import quotation
from satdgate.debt.tagged_notes import tagged_notes
from satdgate.java.comments import Comment
from training.detector.mining import TAGS, is_tagged
from training.tables import table

MALDONADO = ("Ant", "ArgoUML", "Columba", "EMF", "Hibernate", "JEdit", "JFreeChart", "JMeter", "JRuby", "SQuirrel")
GUO = ("Gradle", "Hive", "Poi", "SpringFramework", "Tomcat")
TUNED_ON = ("Ant", "Columba", "Hibernate", "JMeter", "SQuirrel", "Gradle", "Poi")  # held out to compare recipes


class Row(NamedTuple):
    project: str
    comment: Comment
    is_debt: bool
    is_tagged: bool  # as satdgate sees it


class KindRow(NamedTuple):
    project: str
    text: str  # as satdgate would quote it
    kind: str


@cache
def comments() -> list[Row]:
    rows = [(row["project"], _restored(row["comment"]), row["satd"] == "1") for row in table("comments")]
    return [Row(project, comment, is_debt, is_tagged(comment)) for project, comment, is_debt in rows]


@cache
def kinds() -> list[KindRow]:
    rows = {}
    for row in table("debt-kinds"):
        release = row["project"].lower().replace("sql12", "squirrel")
        project = next(name for name in MALDONADO if name.lower() in release)
        comment = _restored(row["comment"])
        note = next(tagged_notes(comment, TAGS), None)
        text = note.text if note else quotation("\n".join(comment.lines))
        rows[project, text] = KindRow(project, text, row["kind"])
    return list(rows.values())


def _restored(joined: str) -> Comment:
    """The tables join a comment's lines. Where its markers were kept, they show where the lines ended."""
    if joined.startswith("/*"):
        return Comment(re.sub(r"\s+(?=\*+(?:\s|/$))", "\n", joined).encode(), 0, 1)
    return Comment(re.sub(r"\s+(?=//)", "\n", "// " + joined.removeprefix("//")).encode(), 0, 1)
