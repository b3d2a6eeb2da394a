"""Hands sentences to a labeller: `python -m training.detector.samples`. Run again, it reads the answers.

`check` is a tenth of the labelled sentences, to measure agreement. With `--more N`, it draws the N unlabelled sentences
that the shipped network is least sure of, and adds their answers to labels.csv.
"""

import argparse
import csv
from collections.abc import Iterable
from pathlib import Path

from satdgate.debt.detector.untagged import shipped_model
from training.detector.data import mined
from training.detector.mining import LABELS, Passage, digest, labelled, read_labels
from training.labelling import answers, submit
from training.provenance import write_json

RUBRIC = Path(__file__).with_name("rubric.md")


def check() -> None:
    labels = read_labels(LABELS)
    drawn = sorted(labelled(mined().training), key=lambda passage: digest(passage.text))[: len(labels) // 10]
    pairs = [(labels[key], second) for key, second in _ask("check", drawn).items()]
    if decided := [first == second for first, second in pairs if 0.5 not in (first, second)]:
        same = sum(first == second for first, second in pairs) / len(pairs)
        figures = {
            "items": len(pairs),
            "same": round(same, 3),
            "same where both decide": round(sum(decided) / len(decided), 3),
        }
        write_json(RUBRIC.with_name("agreement.json"), figures)


def more(count: int) -> None:
    model, labels = shipped_model(), read_labels(LABELS)
    unlabelled = (each for each in mined().training if digest(each.text) not in labels)
    suspects = [each for each in unlabelled if model.is_suspect(each.text, each.is_javadoc)]
    suspects.sort(key=lambda passage: abs(model.read(passage.text, passage.is_javadoc) - 0.5))
    labels |= _ask(f"after-{len(labels)}", suspects[:count])
    with LABELS.open("w", newline="", encoding="utf-8") as output:
        rows = ((key, f"{label:g}") for key, label in sorted(labels.items()))
        csv.writer(output, lineterminator="\n").writerows([("digest", "debt"), *rows])


def _ask(sample: str, passages: Iterable[Passage]) -> dict[str, float]:
    submit("detector", sample, RUBRIC, {digest(each.text): "* " * each.is_javadoc + each.text for each in passages})
    return {key: float(fields[0]) for key, fields in answers("detector", sample).items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--more", type=int, metavar="N")
    wanted = parser.parse_args().more
    if wanted:
        more(wanted)
    else:
        check()
