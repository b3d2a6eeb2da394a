"""The labels: pointers into the corpus, with no source text."""

import csv
from pathlib import Path
from typing import NamedTuple

from training import corpus, labelling
from training.conditions.candidates import USES, Candidate, sample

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


def submit(split: str) -> None:
    """A round of candidates that have no label yet. A tenth of them goes to a second labeller as well."""
    labels = read(split)
    drawn = sample(split, {(label.repository, label.path, label.line) for label in labels})
    name, rubric = _round_name(split), _HERE / "rubric.md"
    labelling.submit("conditions", name, rubric, _pages(drawn))
    labelling.submit("conditions", f"{name}-again", rubric, _pages(drawn[: len(drawn) // 10]))


def collect(split: str) -> None:
    """Adds the answers of that round to the split's file."""
    labels = read(split)
    name = _round_name(split)
    again = labelling.answers("conditions", f"{name}-again")
    for pointer, (kind, value, *_) in labelling.answers("conditions", name).items():
        repository, commit, path, line, stratum = pointer.split("\t")
        labels.append(Label(repository, commit, path, int(line), stratum, kind, value, again.get(pointer, [""])[0]))
    with (_HERE / f"{split}.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([Label._fields, *sorted(labels)])


def read(split: str) -> list[Label]:
    with (_HERE / f"{split}.csv").open(newline="", encoding="utf-8") as file:
        return [Label(**{**row, "line": int(row["line"])}) for row in csv.DictReader(file)]


def _pages(candidates: list[Candidate]) -> dict[str, str]:
    return {each.pointer: f"[{corpus.source(each.repository).project}] {each.text}" for each in candidates}


def _round_name(split: str) -> str:
    """It changes whenever a round is collected."""
    return f"{split}-after-{sum(len(read(each)) for each in USES)}"
