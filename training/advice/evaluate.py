"""Measures the quantized network on projects it has never seen, through the product's own `advise`."""

import dataclasses
import random
import re
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from satdgate.debt.advice.advise import advise
from satdgate.debt.advice.model import NETWORK, SETTINGS, Model
from satdgate.results import STRATEGIES, Advice
from training.advice.dataset import Example, Split, labels
from training.advice.metrics import Matrix, calibration_error, mean_roc_auc, roc_auc_by_class, rounded
from training.advice.removals import Removal
from training.provenance import SEED

Advised = list[tuple[Removal, Advice]]


def evaluate(folder: Path, split: Split, float_probabilities: Matrix) -> dict[str, object]:
    model = Model(folder)
    advised, seconds = _advised(split.test, model)
    truth = labels(split.test)
    scores = np.array([[advice.probabilities[name] for name in STRATEGIES] for _, advice in advised])
    trained_on = {row.removal.words for row in split.train}
    unseen = np.array([row.removal.words not in trained_on for row in split.test])
    shown = [(removal, advice) for removal, advice in advised if advice.suggested]
    commonest = labels(split.train).mean(axis=0).argmax()
    return {
        "roc_auc": {
            "mean": mean_roc_auc(truth, scores),
            **roc_auc_by_class(truth, scores),
            "mean, float network": mean_roc_auc(truth, float_probabilities),
            "mean, without stock phrases seen in training": mean_roc_auc(truth[unseen], scores[unseen]),
            "mean, TF-IDF baseline": mean_roc_auc(truth, word_baseline(split.train, split.test)),
        },
        "calibration_error": calibration_error(truth, scores),
        "first_suggestion": {
            "shown": rounded(len(shown) / len(advised)),
            "right": _share_right(shown),
            "by_strategy": {
                name: {"shown": len(some), "right": _share_right(some)}
                for name in STRATEGIES
                if (some := [pair for pair in shown if pair[1].suggested[0] == name])
            },
            "commonest": STRATEGIES[commonest],
            "commonest_right": rounded(truth[:, commonest].mean()),
            "commonest_right_where_shown": rounded(np.mean([STRATEGIES[commonest] in r.strategies for r, _ in shown])),
        },
        "fall_in_probability_on_deleting": _word_deletion(shown, model),
        "line_changed_by_the_real_fix": _pointing(shown),
        "bytes": sum((folder / name).stat().st_size for name in (NETWORK, SETTINGS)),
        "cpu_ms_a_debt": round(1000 * seconds / len(advised), 2),
    }


def word_baseline(train: Sequence[Example], test: Sequence[Example]) -> Matrix:
    """Logistic regression on the words of the comment and the method."""
    texts = [[f"{row.removal.text} {row.removal.before}" for row in rows] for rows in (train, test)]
    words = TfidfVectorizer(min_df=3, sublinear_tf=True)
    regression = OneVsRestClassifier(LogisticRegression(solver="liblinear", random_state=SEED))
    return regression.fit(words.fit_transform(texts[0]), labels(train)).predict_proba(words.transform(texts[1]))


def _advised(rows: Sequence[Example], model: Model) -> tuple[Advised, float]:
    advised, seconds = [], 0.0
    for row in rows:
        file, debt = row.removal.reopened()
        _ = file.root, file.code, file.comments  # the engine has these before it asks for advice
        start = time.process_time()
        [advice] = advise(file, [debt], model)
        seconds += time.process_time() - start
        assert advice
        advised.append((row.removal, advice))
    return advised, seconds


def _share_right(shown: Advised) -> float:
    return rounded(np.mean([advice.suggested[0] in removal.strategies for removal, advice in shown]))


def _word_deletion(shown: Advised, model: Model) -> dict[str, float]:
    """Whether evidence tells the truth: deletes a word from the comment and asks again."""
    chance = random.Random(SEED)
    falls = []
    for removal, advice in shown:
        words = removal.text.split()
        named = [word for word in advice.evidence if word in words]
        others = [word for word in words[1:] if word not in named]
        if named and others:
            falls.append([_fall(removal, advice, word, model) for word in (named[0], chance.choice(others))])
    return dict(zip(("a word named as evidence", "another word"), map(rounded, np.mean(falls, axis=0)), strict=True))


def _fall(removal: Removal, advice: Advice, word: str, model: Model) -> float:
    file, debt = removal.reopened()
    text = " ".join(other for other in debt.text.split() if other != word)
    [again] = advise(file, [dataclasses.replace(debt, text=text)], model)
    assert again
    return advice.probabilities[advice.suggested[0]] - again.probabilities[advice.suggested[0]]


def _pointing(shown: Advised) -> dict[str, float]:
    """Of the next steps that say to change a line: how often that line is gone after the real fix."""
    outcomes = []
    for removal, advice in shown:
        step = re.match(r"(?:change|rework|replace) .* at line (\d+)", advice.next_step or "")
        if step and removal.after:
            kept = {"".join(line.split()) for line in removal.after.split("\n")}
            lines = ["".join(line.split()) for line in removal.before.split("\n")]
            code = [line for line in lines[1:] if line.strip("{}") and not line.startswith(("/", "*"))]
            outcomes.append((lines[int(step[1]) - 1] not in kept, np.mean([line not in kept for line in code])))
    return dict(zip(("the line named", "any line of the method"), map(rounded, np.mean(outcomes, axis=0)), strict=True))
