"""The labels: pointers into the corpus, with no source text."""

import csv
from pathlib import Path
from typing import NamedTuple

from training import corpus, labelling
from training.conditions.candidates import SPLITS, Candidate, sample

SIZE = 600
_HERE = Path(__file__).parent
_COLUMNS = ("repository", "commit", "path", "line", "stratum", "kind", "value", "second_kind")


class Label(NamedTuple):
    repository: str
    commit: str
    path: str
    line: int
    stratum: str
    kind: str
    value: str
    second_kind: str  # by another labeller, for a tenth of the test set


def submit() -> None:
    for split in SPLITS:
        labelling.submit("conditions", split, _HERE / "rubric.md", _pages(sample(split, SIZE)))
    labelling.submit(
        "conditions", "held-out-again", _HERE / "rubric.md", _pages(sample("held-out", SIZE)[: SIZE // 10])
    )


def collect() -> None:
    again = labelling.answers("conditions", "held-out-again")
    for split in SPLITS:
        with (_HERE / f"{split}.csv").open("w", newline="", encoding="utf-8") as file:
            rows = csv.writer(file, lineterminator="\n")
            rows.writerow(_COLUMNS)
            for pointer, (kind, value, *_) in sorted(labelling.answers("conditions", split).items()):
                rows.writerow([*pointer.split("\t"), kind, value, again.get(pointer, [""])[0]])


def read(split: str) -> list[Label]:
    with (_HERE / f"{split}.csv").open(newline="", encoding="utf-8") as file:
        return [Label(**{**row, "line": int(row["line"])}) for row in csv.DictReader(file)]


def _pages(candidates: list[Candidate]) -> dict[str, str]:
    return {each.pointer: f"[{corpus.source(each.repository).project}] {each.text}" for each in candidates}
