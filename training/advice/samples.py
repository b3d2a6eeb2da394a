"""Draws the debts whose ask, and likely strategies, a labeller gives.

`python -m training.advice.samples` hands them out. Run again, it copies the answers so far to `labels/`.
"""

from pathlib import Path

from training.advice.dataset import draw, in_part
from training.advice.mine import changed_debts, open_debts
from training.advice.render import ask_item, teacher_item
from training.corpus import sources
from training.labelling import submit
from training.labels import keep

LABELS = Path(__file__).with_name("labels")
ASKS_RUBRIC = LABELS / "asks.md"
ASK_SAMPLES = {"test": 1200, "validation": 800, "train": 4400}
TEACHER_SAMPLE = 6000


def submit_asks() -> None:
    rows = open_debts(sources())
    for part, size in ASK_SAMPLES.items():
        drawn = draw(in_part(rows, part), size)
        submit("asks", part, ASKS_RUBRIC, {row.pointer: ask_item(row) for row in drawn})
        if part == "test":
            submit("asks", "test-again", ASKS_RUBRIC, {row.pointer: ask_item(row) for row in drawn[:640]})


def submit_teacher() -> None:
    paid = [row for row in in_part(changed_debts(sources()), "train") if row.outcome == "paid" and row.kind == "method"]
    drawn = draw(paid, TEACHER_SAMPLE)
    submit("teacher", "train", LABELS / "teacher.md", {row.pointer: teacher_item(row) for row in drawn})
    submit("teacher", "train-again", LABELS / "teacher.md", {row.pointer: teacher_item(row) for row in drawn[:600]})


if __name__ == "__main__":
    submit_asks()
    submit_teacher()
    for sample in (*ASK_SAMPLES, "test-again"):
        keep("asks", sample, LABELS)
    for sample in ("train", "train-again"):
        keep("teacher", sample, LABELS)
