"""Rebuilds models/readability from the committed labels, and measures it."""

import argparse
from pathlib import Path

from satdgate.inference.folders import MODELS
from satdgate.readability.model import Model
from training.provenance import record, write_json
from training.readability import figures
from training.readability.dataset import training_examples
from training.readability.paper_task import cross_validate
from training.readability.projects import test_sources
from training.readability.recipe import train
from training.readability.reference import record_answers


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.readability", description=__doc__)
    parser.add_argument("--output", type=Path, default=MODELS / "readability", help="the model's folder")
    folder = parser.parse_args().output
    folder.mkdir(parents=True, exist_ok=True)
    examples = training_examples()
    train(examples, folder)
    rows = [(*example.pointer, example.sample, example.label) for example in examples]
    record(folder, {"file changes": rows}, [example.pointer.repository for example in examples], ["lightgbm"])
    model = Model(folder)
    if folder == MODELS / "readability":
        record_answers(model)
    measured = {
        **{sample: figures.against_labels(model, sample) for sample in ("test", "test-2")},
        "random commits of the test projects": figures.on_whole_commits(model, test_sources()),
        "two labelling runs": {sample: figures.agreement(sample) for sample in ("test", "round-1")},
        "the paper's task": cross_validate(examples),
    }
    write_json(folder / "figures.json", measured)


if __name__ == "__main__":
    main()
