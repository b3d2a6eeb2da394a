"""python -m training.conditions submit | collect | mistakes | evaluate"""

import argparse
import json
from pathlib import Path

from training.conditions import builds, labels
from training.conditions.evaluate import figures, readings, wrong_readings


def mistakes() -> None:
    """Of the tuning set only: the test set's are not to be learnt from."""
    for row in readings(labels.read("tuning")):
        if row.read != row.wanted:
            print(f"{row.label.repository}: wanted {row.wanted}, read {row.read}: {row.text}")


def evaluate() -> None:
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
    steps = {"submit": labels.submit, "collect": labels.collect, "mistakes": mistakes, "evaluate": evaluate}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=steps)
    steps[parser.parse_args().step]()
