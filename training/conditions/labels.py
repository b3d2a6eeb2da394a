"""The labels: pointers into the corpus, with no source text."""

import csv
from pathlib import Path
from typing import NamedTuple

from training import corpus, labelling
from training.conditions.candidates import SAMPLES, Candidate, sample

_LABELLED_TWICE = ("more-tuning", "held-out")  # a tenth of each
_TEST_USES = ("unseen", "conditions-test")
_HERE = Path(__file__).parent


class Label(NamedTuple):
    repository: str
    commit: str
    path: str
    line: int
    stratum: str
    kind: str
    value: str
    second_kind: str  # by another labeller, for some


def submit() -> None:
    for name in SAMPLES:
        labelling.submit("conditions", name, _HERE / "rubric.md", _pages(sample(name)))
    for name in _LABELLED_TWICE:
        labelling.submit(
            "conditions", f"{name}-again", _HERE / "rubric.md", _pages(sample(name)[: SAMPLES[name] // 10])
        )


def collect() -> None:
    """Writes test.csv, of the projects whose comments nobody read while writing the patterns, and tuning.csv."""
    again: dict[str, list[str]] = {}
    for name in _LABELLED_TWICE:
        again |= labelling.answers("conditions", f"{name}-again")
    rows = sorted(
        [*pointer.split("\t"), kind, value, again.get(pointer, [""])[0]]
        for name in SAMPLES
        for pointer, (kind, value, *_) in labelling.answers("conditions", name).items()
    )
    unread = {source.name for use in _TEST_USES for source in corpus.sources(use)}
    for split in ("tuning", "test"):
        with (_HERE / f"{split}.csv").open("w", newline="", encoding="utf-8") as file:
            chosen = (row for row in rows if (row[0] in unread) == (split == "test"))
            csv.writer(file, lineterminator="\n").writerows([Label._fields, *chosen])


def read(split: str) -> list[Label]:
    with (_HERE / f"{split}.csv").open(newline="", encoding="utf-8") as file:
        return [Label(**{**row, "line": int(row["line"])}) for row in csv.DictReader(file)]


def _pages(candidates: list[Candidate]) -> dict[str, str]:
    return {each.pointer: f"[{corpus.source(each.repository).project}] {each.text}" for each in candidates}
