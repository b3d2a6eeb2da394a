"""python -m training.conditions submit SPLIT | collect SPLIT | mistakes | evaluate"""

import json
from pathlib import Path

import click

from training.conditions import builds, labels
from training.conditions.candidates import USES
from training.conditions.evaluate import figures, readings, wrong_readings


@click.group()
def main() -> None:
    """Labels comments, and measures how well their conditions are read."""


@main.command()
@click.argument("split", type=click.Choice(list(USES)))
def submit(split: str) -> None:
    """Hands out a round of candidates that have no label yet."""
    labels.submit(split)


@main.command()
@click.argument("split", type=click.Choice(list(USES)))
def collect(split: str) -> None:
    """Keeps the answers of that round."""
    labels.collect(split)


@main.command()
def mistakes() -> None:
    """Of the tuning set only: the test set's are not to be learnt from."""
    for row in readings(labels.read("tuning")):
        if row.read != row.wanted:
            print(f"{row.label.repository}: wanted {row.wanted}, read {row.read}: {row.text}")


@main.command()
def evaluate() -> None:
    """Writes figures.json."""
    test = list(readings(labels.read("test")))
    twice = [label for split in ("tuning", "test") for label in labels.read(split) if label.second_kind]
    report = {
        "test": {"projects": len({row.label.repository for row in test}), **figures(test)},
        "wrong readings": wrong_readings(test),
        "decided by the build": figures([row for row in test if row.is_decided]),
        "baseline": figures(test, "baseline"),
        "without tickets": figures([row for row in test if row.label.stratum != "ticket"]),
        "by stratum": {
            stratum: figures([row for row in test if row.label.stratum == stratum])
            for stratum in sorted({row.label.stratum for row in test})
        },
        "tuning": figures(list(readings(labels.read("tuning")))),
        "labelled twice": {"items": len(twice), "same kind": sum(each.kind == each.second_kind for each in twice)},
        "builds, tuned on": builds.figures("history", "recent"),
        "builds, others": builds.figures("unseen", "conditions", "conditions-test"),
    }
    Path(__file__).with_name("figures.json").write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
