"""Draws the training debts whose ask the teacher is least sure of: `python -m training.advice.doubts`.

Their labels overrule the teacher. Run again, it copies the answers so far to `labels/`.
"""

import numpy as np
from scipy.special import softmax

from satdgate.results import ASKS
from training.advice.examples import asks_of, mined_examples
from training.advice.reader import readings
from training.advice.render import ask_item
from training.advice.samples import ASKS_RUBRIC, LABELS
from training.labelling import submit
from training.labels import keep

SIZE = 9000
_COMMON = [ASKS.index("restructure"), ASKS.index("implement")]


def main() -> None:
    examples, known = mined_examples(), asks_of("train")
    read = readings(examples)
    taught = {each.row.words for each in examples.train if each.row.pointer in known}
    pool = list({each.row.words: each for each in examples.train if each.row.words not in taught}.values())
    chances = softmax(read.logits[[read.rows[each.prompt] for each in pool], : len(ASKS)], axis=1)
    order = np.argsort(chances.max(axis=1) + 0.3 * chances[:, _COMMON].sum(axis=1))  # rare asks first
    drawn = [pool[index].row for index in order[:SIZE]]
    submit("asks", "doubts", ASKS_RUBRIC, {row.pointer: ask_item(row) for row in drawn})
    keep("asks", "doubts", LABELS)


if __name__ == "__main__":
    main()
