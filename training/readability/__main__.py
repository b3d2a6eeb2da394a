"""Rebuilds models/readability: mines, measures, trains, and then cross-validates the whole recipe by project."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from satdgate.inference.folders import MODELS
from satdgate.readability.verdict import Judge
from training.provenance import record, write_json
from training.readability.ablation import ablation
from training.readability.dataset import Dataset, load
from training.readability.figures import Outcomes, capped, figures
from training.readability.intents import CLAIMING_READABILITY, UNSTATED
from training.readability.mining import HELD_OUT_PROJECTS, VALIDATED
from training.readability.plot import draw_summary
from training.readability.questions import is_ordinary
from training.readability.recipe import train
from training.readability.reference import record_answers

FOLDS = 3


def ship(data: Dataset, folder: Path) -> dict[str, object]:
    """Trains the model that is shipped, and measures it on the projects that it is never trained on."""
    is_held_out = np.isin(data.field("project"), HELD_OUT_PROJECTS)
    training, unseen = data.where(~is_held_out), data.where(is_held_out)
    draw_summary(folder / "shap.png", unseen, train(training, folder))
    record(folder, {"file changes": training.rows}, training.field("repository").tolist(), ["lightgbm", "boruta"])
    if folder == MODELS / "readability":
        record_answers(folder)
    is_positive, outcomes = np.isin(unseen.field("intent"), CLAIMING_READABILITY), Outcomes.empty(unseen)
    outcomes.fill(Judge(folder), unseen, is_positive | _is_other_work(unseen), is_positive)
    return figures(unseen, outcomes, is_positive)


def cross_validate(data: Dataset) -> dict[str, object]:
    """Each validated improvement is judged by a model that has not seen its project."""
    is_positive, repositories = data.field("intent") == VALIDATED, data.field("repository")
    is_judged = is_positive | (_is_other_work(data) & np.isin(repositories, repositories[is_positive]))
    folds, outcomes, forests = data.folds(FOLDS, salt="test"), Outcomes.empty(data), []
    for fold in range(FOLDS):
        with TemporaryDirectory() as folder:
            forests.append(train(data.where(folds != fold), Path(folder)))
            outcomes.fill(Judge(Path(folder)), data, is_judged & (folds == fold), is_positive)
    return {
        "validated": figures(data, outcomes, is_positive),
        "validated, capped by commit": figures(data, outcomes, capped(data, is_positive)),
        "ablation": ablation(data, folds, forests, is_positive),
    }


def _is_other_work(data: Dataset) -> np.ndarray:
    return is_ordinary(data) | (data.field("intent") == UNSTATED)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.readability", description=__doc__)
    parser.add_argument("--output", type=Path, default=MODELS / "readability", help="the model's folder")
    folder = parser.parse_args().output
    data = load()
    write_json(folder / "figures.json", {"held out": ship(data, folder), **cross_validate(data)})


if __name__ == "__main__":
    main()
