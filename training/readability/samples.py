"""Draws a sample for the labeller, or collects its answers: `python -m training.readability.samples draw|collect NAME`.

A round is chosen by the model that is in models/readability at the time, so only its labels' pointers repeat it.
"""

import argparse
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from training import labelling
from training.corpus import Source, sources
from training.readability import labels
from training.readability.changes import Change, find, random_changes
from training.readability.projects import test_sources, training_sources
from training.readability.rare_kinds import (
    draw_dead_methods,
    draw_layout,
    draw_single_purpose,
    draw_undone_repairs,
    draw_validated,
)
from training.readability.rendering import render
from training.readability.rounds import draw_copies, draw_from_pool, draw_round

SMALL, USUAL, LARGE = range(1, 4), range(4, 201), range(201, 601)  # lines added and removed


def _at_random(origins: Iterable[Source], count: int, sizes: range = USUAL) -> Iterator[Change]:
    for origin in origins:
        yield from islice((change for change in random_changes(origin.name) if change.size in sizes), count)


def _histories() -> list[Source]:
    return [origin for origin in training_sources() if origin in sources("history")]


def _draw(name: str) -> Iterable[Change]:
    if name.endswith("-again"):
        return find(list(labels.read(name.removesuffix("-again")))[::10])
    if name.startswith("round-"):
        return draw_round(name)
    if name == "copies":
        return draw_copies()
    if name == "single-purpose":
        return draw_single_purpose()
    if name == "random-2":
        return draw_from_pool(2400, USUAL)
    if name.startswith("undone"):
        return draw_undone_repairs()
    if name == "layout":
        return draw_layout()
    if name == "dead-methods":
        return draw_dead_methods()
    if name == "published":
        return draw_validated()
    if name == "test-2":
        return _at_random(sources("unseen"), 80)
    if name == "test":
        return _at_random(test_sources(), 100)
    count, sizes = {"random": (28, USUAL), "small": (4, SMALL), "large": (2, LARGE)}[name]
    return _at_random(_histories(), count, sizes)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.readability.samples", description=__doc__)
    parser.add_argument("action", choices=("draw", "collect"))
    parser.add_argument("name", help="a file's name in labels/, round-N, or one of these with -again")
    arguments = parser.parse_args()
    if arguments.action == "collect":
        labels.collect(arguments.name)
    else:
        items = {labels.key_of(change.pointer): render(change) for change in _draw(arguments.name)}
        labelling.submit(labels.TASK, arguments.name, Path(__file__).with_name("rubric.md"), items)
        print(f"{len(items)} changes, {sum(map(len, items.values()))} characters")


if __name__ == "__main__":
    main()
