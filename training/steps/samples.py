"""Draws the steps that a labeller judges: `python -m training.steps.samples`.

First come all the candidates of some debts. Then, as lines are judged more kindly side by side, the best candidate
of others, alone and as it would be printed. Run again, it copies the answers so far to `labels/`.
A pointer's line is followed by the finders that were judged.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from satdgate.debt.advice.advise import read
from satdgate.debt.advice.cases import cases
from satdgate.debt.advice.steps import candidates
from satdgate.debt.advice.steps.choice import rated
from satdgate.debt.advice.steps.references import References
from satdgate.debt.advice.steps.scene import Scene, topics_of
from satdgate.engine.settings import Settings
from satdgate.reports.advice import advice_lines
from satdgate.results import Advice
from training.advice.dataset import draw, in_part
from training.advice.mine import open_debts
from training.advice.render import advice_item
from training.advice.rows import Row
from training.corpus import sources
from training.labelling import submit
from training.labels import keep
from training.steps.whole_files import in_their_files

LABELS = Path(__file__).with_name("labels")
# Each sample's part, and its place in that part's random order.
SAMPLES = {
    "validation": ("validation", slice(800)),
    "train": ("train", slice(4400)),
    "validation-alone": ("validation", slice(1500)),
    "train-alone": ("train", slice(4400, 10_400)),
}
_REACH = 7


def scenes(sample: str) -> Iterator[tuple[Row, Scene, dict[str, float], dict[str, str]]]:
    """Each debt with the probabilities of its asks, and its candidates."""
    part, places = SAMPLES[sample]
    rows = draw(in_part(open_debts(sources()), part), places.stop)[places]
    for row, file, debt, debts in in_their_files(rows, Settings(advice=False, readability=False)):
        case = next(cases(file, [debt]))
        if case.place:
            asks, scene = read(case), Scene(debt, case.place, References(file), topics_of(debts))
            yield row, scene, asks, candidates(scene, max(asks, key=asks.__getitem__))


def _pointer(row: Row, finders: Iterable[str]) -> str:
    return row.pointer.replace(f" {row.line} ", f" {row.line}:{'+'.join(finders)} ", 1)


def _items(sample: str) -> Iterator[tuple[str, str]]:
    for row, scene, asks, steps in scenes(sample):
        debt = scene.debt
        if steps and sample.endswith("-alone"):
            _, finder = max(rated(scene, asks, steps))
            debt.advice = (debt.advice or Advice({}, (), (), None))._replace(next_step=steps[finder])
            yield _pointer(row, [finder]), advice_item(scene.file, debt, advice_lines(debt))
        elif steps:
            yield _pointer(row, steps), advice_item(scene.file, debt, list(steps.values()), _REACH)


def main(samples: Iterable[str] = SAMPLES) -> None:
    for sample in samples:
        rubric = "usefulness.md" if sample.endswith("-alone") else "candidates.md"
        submit("steps", sample, LABELS / rubric, dict(_items(sample)))
        keep("steps", sample, LABELS)


if __name__ == "__main__":
    main()
