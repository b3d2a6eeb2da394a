"""Has printed advice judged blind: `python -m training.steps.usefulness ROUND`.

The debts are drawn at random from all those of the projects that no model has seen, repeats included, and each round
draws others. 200 pieces of advice are judged, and so is every debt that is called vague. Run again, it copies the
answers to `labels/` and writes the figures.
"""

import random
import sys
from collections import Counter
from pathlib import Path

from satdgate.debt.advice.steps.choice import FOLDER
from satdgate.engine.settings import Settings
from satdgate.reports.advice import advice_lines
from training.advice.mine import open_debts
from training.advice.render import advice_item, ask_item
from training.advice.samples import ASKS_RUBRIC
from training.corpus import sources
from training.labelling import submit
from training.labels import keep, kept
from training.provenance import write_json
from training.steps.samples import LABELS
from training.steps.whole_files import in_their_files

_DRAWN, _JUDGED = 1500, 200


def main(sample: str) -> None:
    rows = random.Random(sample).sample(open_debts(sources("unseen")), _DRAWN)
    advised, vague, debts = {}, {}, []
    for row, file, debt, _ in in_their_files(rows, Settings(readability=False)):
        debts.append(debt)
        if printed := advice_lines(debt):
            advised[row.pointer] = advice_item(file, debt, printed)
        if debt.is_vague:
            vague[row.pointer] = ask_item(row)
    judged = [row.pointer for row in rows if row.pointer in advised][:_JUDGED]
    figures = {
        "round": sample,
        "debts": len(debts),
        "bare tags and IDE stubs": sum(debt.is_noise for debt in debts),
        "with advice printed": len(advised),
        "advice judged": _judged("usefulness", sample, LABELS / "usefulness.md", {key: advised[key] for key in judged}),
        "asks of the vague": _judged("vague", sample, ASKS_RUBRIC, vague),
    }
    print(figures)
    write_json(FOLDER / "usefulness.json", figures)


def _judged(task: str, sample: str, rubric: Path, items: dict[str, str]) -> Counter[str]:
    submit(task, sample, rubric, items)
    keep(task, sample, LABELS)
    return Counter(fields[0] for fields in kept(task, sample, LABELS).values())


if __name__ == "__main__":
    main(sys.argv[1])
