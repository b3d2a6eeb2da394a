"""python -m training.conditions submit | collect | mistakes | evaluate"""

import argparse
import json
from pathlib import Path

from training.conditions import labels
from training.conditions.builds import typical_builds
from training.conditions.evaluate import figures, readings


def _tuning_labels() -> list[labels.Label]:
    return [*labels.read("tuning"), *labels.read("more-tuning")]


def mistakes() -> None:
    """Of the tuning sets only: the test set's are not to be learnt from."""
    for row in readings(_tuning_labels()):
        if row.read != row.wanted:
            print(f"{row.label.repository}: wanted {row.wanted}, read {row.read}: {row.text}")


def evaluate() -> None:
    test = list(readings(labels.read("held-out")))
    twice = [row.label for row in test if row.label.second_kind]
    found = {
        name: [
            sum(getattr(build, fact) is not None for build in builds) * 2 > len(builds) for fact in ("version", "java")
        ]
        for name, builds in typical_builds()
    }
    report = {
        "test": {"projects": len({row.label.repository for row in test}), **figures(test)},
        "baseline": figures(test, "baseline"),
        "without tickets": figures([row for row in test if row.label.stratum != "ticket"]),
        "by stratum": {
            stratum: figures([row for row in test if row.label.stratum == stratum])
            for stratum in sorted({row.label.stratum for row in test})
        },
        "tuning": figures(list(readings(_tuning_labels()))),
        "labelled twice": {"items": len(twice), "same kind": sum(each.kind == each.second_kind for each in twice)},
        "builds": {
            "repositories": len(found),
            "version": sum(version for version, _ in found.values()),
            "java": sum(java for _, java in found.values()),
            "without a version": sorted(name for name, (version, _) in found.items() if not version),
        },
    }
    Path(__file__).with_name("figures.json").write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    steps = {"submit": labels.submit, "collect": labels.collect, "mistakes": mistakes, "evaluate": evaluate}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=steps)
    steps[parser.parse_args().step]()
