"""Distils both teachers into the network, calibrates it on the validation projects, and writes it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_softmax, softmax
from sklearn.linear_model import LogisticRegression

from satdgate.debt.addressed.score import Scorer
from satdgate.debt.advice.advise import suggestions
from satdgate.debt.advice.model import FEATURES, NETWORK, SETTINGS, WORDS, Model, Thresholds, encode
from satdgate.inference.vocabulary import Vocabulary, checksums
from satdgate.results import ASKS, STRATEGIES
from training.advice import trees
from training.advice.examples import Example, Examples, applied, asks_of, case_of, guessed_strategies, is_paid_in_method
from training.advice.metrics import rounded
from training.advice.network import Student, Targets
from training.advice.reader import Readings
from training.advice.reference import RECORD, digest, reference_cases
from training.advice.rows import Row
from training.cache import cached
from training.export import export_tflite
from training.feature_tables import Floats, vocabulary
from training.provenance import write_json

_LEAST_PROJECTS = 6
_GUESS_SHARE = 0.25
_FIX_SHARE, _LABEL_SHARE, _LABEL_WEIGHT = 0.15, 0.7, 2.0  # of a target; the rest is its teacher's
# The shares to be right on the validation projects.
_ASK_PRECISION, _VAGUE_PRECISION, _STRATEGY_PRECISION = 0.815, 0.9, 0.7


def is_addressed(row: Row) -> bool:
    edit = row.edited()
    verdict = Scorer()(*edit) if edit else None
    return verdict is not None and not verdict[1]


def train(examples: Examples, readings: Readings) -> Student:
    rows = examples.train
    features = vocabulary(
        [each.encoded.features for each in rows], [each.row.project for each in rows], _LEAST_PROJECTS
    )
    words = Vocabulary(np.unique(checksums(readings.words)))
    vectors = np.zeros((len(words), readings.word_vectors.shape[1]), np.float32)
    vectors[words.ids(checksums(readings.words))] = readings.word_vectors
    student = Student(words, vectors, features)
    strategies, weights = cached("advice/strategies", lambda: _strategy_targets(examples, features, readings))
    read = [readings.rows[each.prompt] for each in rows]
    asks, ask_weights = softmax(readings.logits[read, : len(ASKS)], axis=1), np.ones(len(rows), np.float32)
    labels = asks_of("train") | asks_of("doubts")
    for index, each in enumerate(rows):
        if ask := labels.get(each.row.pointer):
            asks[index] *= 1 - _LABEL_SHARE
            asks[index, ASKS.index(ask)] += _LABEL_SHARE
            ask_weights[index] = _LABEL_WEIGHT
    student.learn(
        [each.encoded for each in rows], Targets(asks, ask_weights, strategies, weights, readings.hints[read])
    )
    return student


def _strategy_targets(examples: Examples, features: Vocabulary, readings: Readings) -> tuple[Floats, Floats]:
    """Trees learn from the real fixes, others from the guessed ones, and both answer for every debt in a method."""
    rows = [each.row for each in examples.train]
    is_fix = np.array([is_paid_in_method(row) and is_addressed(row) for row in rows])
    table, truth = trees.table_of(examples.train, features, examples.features, readings), applied(rows)
    guesses = guessed_strategies()
    guessed = [index for index, row in enumerate(rows) if row.pointer in guesses]
    targets = (1 - _GUESS_SHARE) * trees.soft_labels(table[is_fix], truth[is_fix], table)
    targets += _GUESS_SHARE * trees.answers(
        table[guessed], np.array([guesses[rows[index].pointer] for index in guessed]).clip(0, 1), table
    )
    targets[is_fix] += _FIX_SHARE * (truth - targets)[is_fix]
    return targets, np.array([row.kind == "method" for row in rows], np.float32)


def ship(student: Student, validation: Sequence[Example], folder: Path) -> None:
    labels = asks_of("validation")
    labelled = [each for each in validation if each.row.pointer in labels]
    paid = [each for each in validation if is_paid_in_method(each.row)]
    asks = np.array([ASKS.index(labels[each.row.pointer]) for each in labelled])
    fixes = applied([each.row for each in paid])
    of_labelled, of_paid = (student.logits([each.encoded for each in some]) for some in (labelled, paid))
    _calibrate(student, of_labelled, asks, of_paid, fixes)
    export_tflite(student.shipped(), folder / NETWORK)
    (folder / WORDS).write_bytes(student.words.known.tobytes())
    (folder / FEATURES).write_bytes(student.features.known.tobytes())
    _write_settings(folder, Thresholds(1, 1, 1))  # so that the quantized network can be loaded, to set the real ones
    of_labelled, of_paid = (_answers(Model(folder), some) for some in (labelled, paid))
    _write_settings(folder, _thresholds(of_labelled[:, : len(ASKS)], asks, of_paid, fixes))
    found = reference_cases()
    answers = probabilities(student.logits(list(map(encode, found))))
    record = [
        {"text": case.debt.text, "inputs": digest(case), "float": " ".join(str(rounded(value)) for value in answer)}
        for case, answer in zip(found, answers, strict=True)
    ]
    write_json(folder / RECORD, record)


def _write_settings(folder: Path, thresholds: Thresholds) -> None:
    write_json(folder / SETTINGS, {"outputs": [*ASKS, *STRATEGIES], "thresholds": thresholds._asdict()})


def _answers(model: Model, rows: Sequence[Example]) -> Floats:
    read = (model.read(case_of(each.row)) for each in rows)
    return np.array([[*reading.asks.values(), *reading.strategies.values()] for reading in read])


def probabilities(logits: Floats) -> Floats:
    return np.hstack([softmax(logits[:, : len(ASKS)], axis=1), expit(logits[:, len(ASKS) :])])


def _calibrate(student: Student, of_labelled: Floats, asks: NDArray[np.int64], of_paid: Floats, fixes: Floats) -> None:
    """A temperature for the asks and Platt scaling for each strategy, folded into the output layer."""

    def loss(sharpness: float) -> float:
        return -log_softmax(sharpness * of_labelled[:, : len(ASKS)], axis=1)[np.arange(len(asks)), asks].mean()

    sharpness = minimize_scalar(loss, bounds=(0.3, 3), method="bounded").x
    columns = zip(of_paid[:, len(ASKS) :].T, fixes.T, strict=True)
    fits = [LogisticRegression(C=100).fit(column[:, None], wanted) for column, wanted in columns]
    scale, shift = np.array([(sharpness, 0)] * len(ASKS) + [(fit.coef_[0, 0], fit.intercept_[0]) for fit in fits]).T
    kernel, bias = student.output.get_weights()
    student.output.set_weights([kernel * scale, bias * scale + shift])


def _thresholds(of_labelled: Floats, asks: NDArray[np.int64], of_paid: Floats, fixes: Floats) -> Thresholds:
    unclear = ASKS.index("unclear")
    ask = _lowest(lambda least: (of_labelled.argmax(1) == asks)[of_labelled.max(1) >= least], _ASK_PRECISION)
    vague = _lowest(lambda least: (asks == unclear)[of_labelled[:, unclear] >= least], _VAGUE_PRECISION)

    def first_suggestions(least: float) -> list[bool]:
        verdicts = []
        for answer, fix in zip(of_paid, fixes, strict=True):
            told = ASKS[answer[: len(ASKS)].argmax()] if answer[: len(ASKS)].max() >= ask else None
            if suggested := suggestions(dict(zip(STRATEGIES, answer[len(ASKS) :], strict=True)), least, told):
                verdicts.append(fix[STRATEGIES.index(suggested[0])] > 0)
        return verdicts

    return Thresholds(ask, max(vague, ask), _lowest(first_suggestions, _STRATEGY_PRECISION))


def _lowest(verdicts: Callable[[float], Sequence[bool]], wanted: float) -> float:
    """The lowest probability, from even odds up, from which the network is right often enough."""
    return next((step / 100 for step in range(50, 90) if np.mean(verdicts(step / 100)) >= wanted), 0.9)
