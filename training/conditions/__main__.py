"""python -m training.conditions submit SPLIT | collect SPLIT | mistakes | evaluate"""

import argparse
import json
from pathlib import Path

from training.conditions import builds, labels
from training.conditions.candidates import USES
from training.conditions.evaluate import figures, readings, wrong_readings


def mistakes() -> None:
    """Of the tuning set only: the test set's are not to be learnt from."""
    for row in readings(labels.read("tuning")):
        if row.read != row.wanted:
            print(f"{row.label.repository}: wanted {row.wanted}, read {row.read}: {row.text}")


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
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True)
    for step in (labels.submit, labels.collect, mistakes, evaluate):
        command = steps.add_parser(step.__name__, help=step.__doc__)
        command.set_defaults(step=step)
        if step in (labels.submit, labels.collect):
            command.add_argument("split", choices=USES)
    arguments = vars(parser.parse_args())
    arguments.pop("step")(**arguments)
