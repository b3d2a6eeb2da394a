"""Trains, calibrates and writes the shipped network."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import keras
import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from satdgate.debt.advice.cases import Case
from satdgate.debt.advice.model import NETWORK, SETTINGS
from satdgate.results import STRATEGIES
from training.advice import network
from training.advice.dataset import Example, Split, labels
from training.advice.metrics import Matrix, rounded
from training.advice.reference import RECORD, clue_digest, reference_cases
from training.advice.teacher import soft_labels
from training.export import export_tflite
from training.provenance import SEED, write_json

TEACHER_SHARE = 0.9  # of each target; the rest is the label
WANTED_PRECISION = 0.7  # of the first suggestion, on the validation projects


class Trained(NamedTuple):
    model: keras.Model
    vocabulary: dict[str, int]

    def probabilities(self, rows: Sequence[Example | Case]) -> Matrix:
        return expit(network.logits(self.model, network.inputs(rows, self.vocabulary)))


def train(rows: Sequence[Example]) -> Trained:
    keras.utils.set_random_seed(SEED)
    vocabulary = network.vocabulary(rows)
    model = network.build(len(vocabulary))
    data, truth = network.inputs(rows, vocabulary), labels(rows)
    targets = TEACHER_SHARE * soft_labels(data, truth, list(vocabulary)) + (1 - TEACHER_SHARE) * truth
    network.fit(model, data, targets)
    return Trained(model, vocabulary)


def ship(split: Split, folder: Path) -> Trained:
    trained = train(split.train)
    _calibrate(trained, split.validation)
    model = trained.model
    export_tflite(keras.Model(model.inputs, keras.ops.sigmoid(model.outputs[0])), folder / NETWORK)
    threshold = _threshold(labels(split.validation), trained.probabilities(split.validation))
    settings = {"strategies": STRATEGIES, "threshold": threshold, "clues": list(trained.vocabulary)}
    (folder / SETTINGS).write_text(json.dumps(settings, indent=0) + "\n", encoding="utf-8", newline="\n")
    write_json(folder / RECORD, _reference(trained))
    return trained


def _calibrate(trained: Trained, validation: Sequence[Example]) -> None:
    """Platt scaling for each strategy, folded into the output layer."""
    logits = network.logits(trained.model, network.inputs(validation, trained.vocabulary))
    fits = [
        LogisticRegression(C=100).fit(column[:, None], wanted)
        for column, wanted in zip(logits.T, labels(validation).T, strict=True)
    ]
    scale, shift = np.array([(fit.coef_[0, 0], fit.intercept_[0]) for fit in fits]).T
    output = trained.model.layers[-1]
    kernel, bias = output.get_weights()
    output.set_weights([kernel * scale, bias * scale + shift])


def _threshold(truth: Matrix, probabilities: Matrix) -> float:
    """The lowest confidence, from even odds up, at which the first suggestion is right often enough."""
    confidence = probabilities.max(axis=1)
    right = truth[np.arange(len(truth)), probabilities.argmax(axis=1)]
    steps = [step / 100 for step in range(50, 90) if (confidence >= step / 100).any()]
    return next((step for step in steps if right[confidence >= step].mean() >= WANTED_PRECISION), steps[-1])


def _reference(trained: Trained) -> list[dict[str, object]]:
    """For each sample debt, a digest of its clues and the float network's answer."""
    found = reference_cases()
    answers = trained.probabilities(found)
    return [
        {"text": case.debt.text, "clues": clue_digest(case), "float": [rounded(value) for value in answer]}
        for case, answer in zip(found, answers, strict=True)
    ]
