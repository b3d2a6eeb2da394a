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
        for part in (part for part in parts if SETS[name].sizes[PARTS.index(part)]):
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
    with (FOLDER / "labels" / f"{name}-{part}.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([*Pointer._fields, "label", "second_label"])
        for key, fields in labelling.answers(name, part).items():
            writer.writerow([*json.loads(key), " ".join(fields), " ".join(again.get(key, ()))])


def _measure(name: str, part: str, show_mistakes: bool) -> None:
    with (FOLDER / "labels" / f"{name}-{part}.csv").open(newline="", encoding="utf-8") as file:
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
        hits, false_alarms, misses, rejections = (count[key] for key in ((1, 1), (0, 1), (1, 0), (0, 0)))
        print(f"  right on {hits} of {hits + misses} positives,", end=" ")
        print(
            f"{rejections} of {rejections + false_alarms} negatives;",
            end=" ",
        )
        print(f"precision {hits / max(1, hits + false_alarms):.3f}, recall {hits / max(1, hits + misses):.3f}")


main()
