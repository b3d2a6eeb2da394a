"""Keeps a labeller's answers in the repository, as pointers with no source text."""

import csv
from pathlib import Path

from training.labelling import answers


def keep(task: str, sample: str, folder: Path) -> None:
    """Copies the answers given so far from the cache."""
    with (folder / f"{task}-{sample}.csv").open("w", newline="", encoding="utf-8") as output:
        writer = csv.writer(output, lineterminator="\n")
        writer.writerow(["repository", "commit", "line", "path", "label"])
        writer.writerows(
            [*pointer.split(" ", 3), " ".join(fields)] for pointer, fields in answers(task, sample).items()
        )


def kept(task: str, sample: str, folder: Path) -> dict[str, list[str]]:
    """The fields of each answer, by pointer."""
    with (folder / f"{task}-{sample}.csv").open(newline="", encoding="utf-8") as rows:
        return {" ".join(row[:4]): row[4].split() for row in list(csv.reader(rows))[1:]}


def agreement(task: str, sample: str, folder: Path) -> dict[str, float]:
    """How often a second labeller gave the same first field."""
    first, second = kept(task, sample, folder), kept(task, f"{sample}-again", folder)
    same = [first[pointer][0] == fields[0] for pointer, fields in second.items() if pointer in first]
    return {"items": len(same), "same": round(sum(same) / max(len(same), 1), 3)}
