"""The committed labels: one file a sample, of pointers and scores."""

import csv
from pathlib import Path
from typing import NamedTuple

from training import labelling
from training.readability.changes import Pointer

TASK = "readability"
FOLDER = Path(__file__).with_name("labels")
_COLUMNS = ("repository", "commit", "path", "reversed", "score", "reason", "line")


class Label(NamedTuple):
    score: int  # from -2 to 2
    reason: str
    line: int | None  # blamed, on the new side


def samples() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.csv"))


def read(sample: str) -> dict[Pointer, Label]:
    with (FOLDER / f"{sample}.csv").open(newline="", encoding="utf-8") as file:
        return {
            Pointer(repository, commit, path, is_reversed == "1"): Label(
                int(score), reason, int(line) if line else None
            )
            for repository, commit, path, is_reversed, score, reason, line in list(csv.reader(file))[1:]
        }


def labelled_pointers() -> set[Pointer]:
    return {pointer for sample in samples() for pointer in read(sample)}


def key_of(pointer: Pointer) -> str:
    return "\t".join(map(str, pointer))


def collect(sample: str) -> None:
    """Writes the labeller's answers so far into the sample's file."""
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{sample}.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(_COLUMNS)
        for key, (score, reason, *rest) in labelling.answers(TASK, sample).items():
            *place, is_reversed = key.split("\t")
            line = rest[0] if rest and rest[0].isdigit() and int(score) < 0 else ""
            rows.writerow([*place, int(is_reversed == "True"), int(score), reason, line])
