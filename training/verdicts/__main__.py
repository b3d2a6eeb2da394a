"""`python -m training.verdicts draw|collect|measure`"""

import csv
import json
from collections import Counter
from pathlib import Path

import click

from training import labelling
from training.verdicts.pools import Pointer
from training.verdicts.sets import PARTS, SETS, draw

FOLDER = Path(__file__).parent
_POSITIVE = ("yes", "generated", "same")


@click.command()
@click.argument("step", type=click.Choice(["draw", "collect", "measure"]))
@click.argument("names", nargs=-1, type=click.Choice(list(SETS)))
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS)
@click.option("--mistakes", is_flag=True, help="Show each disagreement.")
def main(step: str, names: tuple[str, ...], parts: tuple[str, ...], mistakes: bool) -> None:
    """Draw samples for a labeller, collect its answers into labels/, or measure the product against those."""
    for name in names or SETS:
        for part in parts:
            if step == "draw":
                _submit(name, part)
            elif step == "collect":
                _collect(name, part)
            else:
                _measure(name, part, mistakes)


def _submit(name: str, part: str) -> None:
    items = {json.dumps(pointer): SETS[name].show(pointer) for pointer in draw(name, part)}
    rubric = FOLDER / "rubrics" / f"{name}.md"
    labelling.submit(name, part, rubric, items)
    labelling.submit(name, f"{part}-again", rubric, dict(list(items.items())[::10]))


def _collect(name: str, part: str) -> None:
    again = labelling.answers(name, f"{part}-again")
    with _labels(name, part).open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([*Pointer._fields, "label", "second_label"])
        for key, fields in labelling.answers(name, part).items():
            writer.writerow([*json.loads(key), " ".join(fields), " ".join(again.get(key, ()))])


def _measure(name: str, part: str, show_mistakes: bool) -> None:
    with _labels(name, part).open(newline="", encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    counts: list[Counter[tuple[bool, bool]]] = [Counter() for _ in rows[0][-2].split()]
    for repository, commit, path, line, old_path, old_line, label, _ in rows:
        pointer = Pointer(repository, commit, path, int(line), old_path, int(old_line))
        for count, truth, answer in zip(counts, label.split(), SETS[name].answer(pointer), strict=True):
            if truth != "unsure":
                count[truth in _POSITIVE, answer in _POSITIVE] += 1
                if show_mistakes and truth != answer:
                    print(f"--- labelled {truth}, answered {answer}\n{SETS[name].show(pointer)}")
    twice = [row[-2] == row[-1] for row in rows if row[-1]]
    print(f"{name}, {part}: {len(rows)} rows from {len({row[0] for row in rows})} repositories;", end=" ")
    print(f"two labellers agree on {sum(twice)} of {len(twice)}")
    for count in counts:
        print(f"  {_summary(count)}")


def _summary(count: Counter[tuple[bool, bool]]) -> str:
    """`count` is keyed by whether the label, and the product's answer, is positive."""
    hits, misses = count[True, True], count[True, False]
    false_alarms, rejections = count[False, True], count[False, False]
    return (
        f"right on {hits} of {hits + misses} positives, {rejections} of {rejections + false_alarms} negatives; "
        f"precision {hits / max(1, hits + false_alarms):.3f}, recall {hits / max(1, hits + misses):.3f}"
    )


def _labels(name: str, part: str) -> Path:
    return FOLDER / "labels" / f"{name}-{part}.csv"


main()
