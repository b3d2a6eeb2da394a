"""Has 200 random pieces of printed advice judged blind: `python -m training.steps.usefulness ROUND`.

The debts are drawn from all those of the test projects, repeats included. Each round draws others. Run again, it
copies the answers to `labels/` and writes the figures.
"""

import random
import sys
from collections import Counter

from satdgate.debt.advice.steps.choice import FOLDER
from satdgate.engine.settings import Settings
from satdgate.reports.advice import advice_lines
from training.advice.dataset import in_part
from training.advice.mine import open_debts
from training.advice.render import advice_item
from training.corpus import sources
from training.labelling import submit
from training.labels import keep, kept
from training.provenance import write_json
from training.steps.samples import LABELS
from training.steps.scenes import in_their_files

_DRAWN, _JUDGED = 600, 200


def main(sample: str) -> None:
    rows = random.Random(sample).sample(in_part(open_debts(sources()), "test"), _DRAWN)
    items, found = {}, 0
    for row, file, debt, _ in in_their_files(rows, Settings(readability=False)):
        found += 1
        if printed := advice_lines(debt):
            items[row.pointer] = advice_item(file, debt, printed)
    judged = [row.pointer for row in rows if row.pointer in items][:_JUDGED]
    submit("usefulness", sample, LABELS / "usefulness.md", {pointer: items[pointer] for pointer in judged})
    keep("usefulness", sample, LABELS)
    verdicts = Counter(fields[0] for fields in kept("usefulness", sample, LABELS).values())
    figures = {"round": sample, "debts": found, "with advice printed": len(items), "judged": verdicts}
    print(figures)
    write_json(FOLDER / "usefulness.json", figures)


if __name__ == "__main__":
    main(sys.argv[1])
