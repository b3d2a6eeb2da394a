"""Rebuilds models/detector and its figures: `python -m training.detector`."""

import json
import tempfile
from pathlib import Path

import keras
import numpy as np
from scipy.special import expit

from satdgate.debt.detector.features import UNKNOWN, tokens
from satdgate.debt.detector.model import Model
from satdgate.inference.folders import MODELS
from training import provenance
from training.cache import cached
from training.detector import benchmark, evaluate, lessons, mining
from training.detector.data import mined
from training.detector.distillation import teaching
from training.detector.folder import write_model
from training.detector.precision import finding_figures
from training.detector.screen import Screen, fit_screen
from training.detector.student import Student

FOLDER = MODELS / "detector"
FLOAT_PREDICTIONS = Path(__file__).parents[2] / "tests" / "detector" / "float_predictions.json"

_THRESHOLD = 0.65
_SUSPECT_SHARE = 0.08
_MINED_RATE, _PUBLISHED_RATE = 4e-3, 1.5e-3


def main() -> None:
    _record_float_predictions(_train(FOLDER, held_out=None))
    projects = [*mining.TRAINING, *mining.VALIDATION, *mining.TEST]
    provenance.record(
        FOLDER,
        {
            "mined": mined().training,
            "model-labelled": mining.labelled(mined().training).items(),
            "slang": mining.labelled(mined().training, mining.SLANG).items(),
            "comments": ((row.comment.raw, row.is_debt) for row in benchmark.comments()),
        },
        [*(mining.source_of(project).name for project in projects), "Naplues/MAT"],
        ["keras", "scikit-learn", "tensorflow-cpu", "torch", "transformers"],
    )
    figures = {"findings": finding_figures(Model(FOLDER)), **_held_out_figures()}
    provenance.write_json(FOLDER / "figures.json", json.loads(json.dumps(figures), parse_float=_rounded))
    print(f"wrote {FOLDER}")


def _train(folder: Path, held_out: str | None) -> keras.Model:
    student = _new_student()
    student.model.set_weights(cached("detector/student", _learn_mined_text))
    student.learn(lessons.published_course(held_out), _PUBLISHED_RATE)
    network = student.shipped()
    write_model(folder, network, teaching().vocabulary, cached("detector/screen", _learn_screen), _THRESHOLD)
    return network


def _new_student() -> Student:
    return Student(teaching().vocabulary, teaching().word_vectors)


def _learn_screen() -> Screen:
    screen = fit_screen(lessons.screen_examples(), flexibility=0.15)
    return screen.letting_through(_SUSPECT_SHARE, mined().validation)


def _learn_mined_text() -> list[np.ndarray]:
    """No published project has a part in this, so every held-out run can start from it."""
    student = _new_student()
    student.learn(lessons.mined_course(), _MINED_RATE)
    return student.model.get_weights()


def _held_out_figures() -> dict[str, object]:
    detection = {}
    for project in (*benchmark.MALDONADO, *benchmark.GUO):
        with tempfile.TemporaryDirectory() as folder:
            _train(Path(folder), held_out=project)
            model = Model(Path(folder))
        detection[project] = evaluate.detection(model, project)
        print(project, detection[project], flush=True)
    groups = {"maldonado": benchmark.MALDONADO, "guo": benchmark.GUO}
    groups |= {f"{name}_untuned": set(group) - set(benchmark.TUNED_ON) for name, group in groups.items()}
    means = {name: evaluate.means([detection[project] for project in group]) for name, group in groups.items()}
    return {"means": means, "projects": detection}


def _record_float_predictions(network: keras.Model) -> None:
    """For the test that compares the quantized network with this one."""
    vocabulary, predictions = teaching().vocabulary, {}
    for text in json.loads(FLOAT_PREDICTIONS.read_text(encoding="utf-8")):
        ids = [vocabulary.index(token if token in vocabulary else UNKNOWN) for token in tokens(text, is_javadoc=False)]
        predictions[text] = _rounded(expit(network(np.array([ids])).numpy().item()))
    provenance.write_json(FLOAT_PREDICTIONS, predictions)


def _rounded(number: str | float) -> float:
    return round(float(number), 3)


if __name__ == "__main__":
    main()
