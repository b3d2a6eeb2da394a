"""Draws the candidate steps that a labeller judges: `python -m training.steps.samples`.

Run again, it copies the answers so far to `labels/`. A pointer's line is followed by the finders that were judged.
"""

from collections.abc import Iterator
from pathlib import Path

from satdgate.debt.advice.cases import cases
from satdgate.debt.advice.steps import candidates
from satdgate.debt.advice.steps.references import References
from satdgate.debt.advice.steps.scene import Scene, topics_of
from satdgate.engine.settings import Settings
from training.advice.examples import asks_of
from training.advice.mine import open_debts
from training.advice.render import advice_item
from training.advice.rows import Row
from training.corpus import sources
from training.labelling import submit
from training.labels import keep
from training.steps.scenes import in_their_files

LABELS = Path(__file__).with_name("labels")
SAMPLES = ("validation", "train")
_REACH = 7


def labelled_scenes(sample: str) -> Iterator[tuple[Row, Scene, str]]:
    """The open debts whose ask was labelled, each with that ask."""
    asks = asks_of(sample)
    rows = list({row.pointer: row for row in open_debts(sources()) if row.pointer in asks}.values())
    for row, file, debt, debts in in_their_files(rows, Settings(advice=False, readability=False)):
        if site := next(cases(file, [debt])).site:
            yield row, Scene(debt, site, References(file), topics_of(debts)), asks[row.pointer]


def main() -> None:
    for sample in SAMPLES:
        items = {}
        for row, scene, ask in labelled_scenes(sample):
            if steps := candidates(scene, ask):
                pointer = row.pointer.replace(f" {row.line} ", f" {row.line}:{'+'.join(steps)} ", 1)
                items[pointer] = advice_item(scene.file, scene.debt, list(steps.values()), _REACH)
        submit("steps", sample, LABELS / "candidates.md", items)
        keep("steps", sample, LABELS)


if __name__ == "__main__":
    main()
