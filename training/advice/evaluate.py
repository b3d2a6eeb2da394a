"""Measures the quantized network on projects it has never seen, through the product's own code."""

import time
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier

from satdgate.debt.advice.advise import read
from satdgate.debt.advice.asks import KINDS
from satdgate.debt.advice.cases import cases
from satdgate.debt.extract import find_tagged
from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.java.source import JavaFile
from satdgate.results import ASKS, STRATEGIES, Debt
from training.advice.examples import Examples, applied, asks_of, guessed_strategies, is_paid_in_method
from training.advice.metrics import Matrix, calibration_error, mean_roc_auc, roc_auc_by_class, rounded
from training.advice.reader import Readings
from training.advice.rows import Row
from training.advice.samples import LABELS
from training.advice.train import is_addressed
from training.detector import benchmark
from training.labels import agreement
from training.provenance import SEED


def ask_figures(examples: Examples, readings: Readings) -> dict[str, object]:
    labels, taught = asks_of("test"), asks_of("train")
    tested = [each for each in examples.test if each.row.pointer in labels]
    truth = np.array([labels[each.row.pointer] for each in tested])
    debts, _ = _advised([each.row for each in tested])
    told, vague = np.array([debt.ask or "" for debt in debts]), np.array([debt.is_vague for debt in debts])
    teacher = np.array(ASKS)[readings.logits[[readings.rows[each.prompt] for each in tested], : len(ASKS)].argmax(1)]

    known = [each for each in examples.train if each.row.pointer in taught]
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    regression = LogisticRegression(C=10, max_iter=300)
    regression.fit(words.fit_transform(each.prompt for each in known), [taught[each.row.pointer] for each in known])
    guesses = regression.predict_proba(words.transform(each.prompt for each in tested))
    surest = np.argsort(-guesses.max(1))[: np.count_nonzero(told)]
    return {
        "debts": len(tested),
        "answered": _share(told != ""),
        "right": _share((told == truth)[told != ""]),
        "right, TF-IDF baseline answering as often": _share((regression.classes_[guesses.argmax(1)] == truth)[surest]),
        "right, always the commonest": _share(truth == Counter(taught.values()).most_common(1)[0][0]),
        "right, the teacher answering always": _share(teacher == truth),
        "labellers": agreement("asks", "test", LABELS),
        "labellers of the teacher's sample": agreement("teacher", "train", LABELS),
        "by ask": {
            ask: {"precision": _share(truth[told == ask] == ask), "recall": _share(told[truth == ask] == ask)}
            for ask in ASKS
        },
        "vague": {
            "flagged": int(vague.sum()),
            "precision": _share(truth[vague] == "unclear"),
            "recall": _share(vague[truth == "unclear"]),
            "share unclear": _share(truth == "unclear"),
        },
    }


def strategy_figures(examples: Examples) -> dict[str, object]:
    known = [each.row for each in examples.train if is_paid_in_method(each.row)]
    tested = [each.row for each in examples.test if is_paid_in_method(each.row)]
    debts, seconds = _advised(tested)
    advice = [debt.advice for debt in debts if debt.advice]
    truth = applied(tested)
    scores = np.array([[each.probabilities[name] for name in STRATEGIES] for each in advice])
    first = np.array([each.suggested[0] if each.suggested else "" for each in advice])
    right = np.array([name in row.strategies for name, row in zip(first, tested, strict=True)])
    addressed = np.array(list(map(is_addressed, tested)))
    commonest = applied(known).mean(axis=0).argmax()
    return {
        "removals": len(tested),
        "roc_auc": {
            "mean": mean_roc_auc(truth, scores),
            **roc_auc_by_class(truth, scores),
            "mean, without the unaddressed": mean_roc_auc(truth[addressed], scores[addressed]),
            "mean, TF-IDF baseline": mean_roc_auc(truth, _word_baseline(known, tested)),
        },
        "calibration_error": calibration_error(truth, scores),
        "first_suggestion": {
            "shown": _share(first != ""),
            "right": _share(right[first != ""]),
            "by_strategy": {
                name: {"shown": int((first == name).sum()), "right": _share(right[first == name])}
                for name in STRATEGIES
            },
            "commonest": STRATEGIES[commonest],
            "commonest_right": _share(truth[:, commonest]),
        },
        "cpu_ms_a_debt": round(1000 * seconds / len(tested), 2),
    }


def kind_figures() -> dict[str, object]:
    """Against Maldonado et al.'s kinds, from the comment alone. No model was trained on those."""
    published = benchmark.kinds()
    kinds = []
    for row in published:
        file = JavaFile("A.java", b"class A {\nvoid f() {\n//\nrun();\n}\n}")
        tag = next((tag for tag in DEFAULT_TAGS if row.text.upper().startswith(tag)), None)
        debt = Debt("", file.path, 3, tag, row.text, offset=file.comments[0].start)
        read(next(cases(file, [debt])))
        kinds.append(debt.kind or "")
    truth = [row.kind for row in published]
    return {
        name: {
            "accuracy": _share(np.array(truth) == told),
            "macro_f1": rounded(f1_score(truth, told, labels=list(KINDS), average="macro")),
        }
        for name, told in (("from the ask", kinds), ("always design", ["design"] * len(truth)))
    }


def guess_figures(examples: Examples) -> dict[str, object]:
    """How well the language model, which read the comment with its method, foresaw the training projects' fixes."""
    guesses = guessed_strategies()
    rows = [each.row for each in examples.train if each.row.pointer in guesses and is_paid_in_method(each.row)]
    return {
        "removals": len(rows),
        "roc_auc": mean_roc_auc(applied(rows), np.array([guesses[row.pointer] for row in rows])),
    }


def _word_baseline(known: Sequence[Row], tested: Sequence[Row]) -> Matrix:
    """Logistic regression on the words of the comment and the method."""
    texts = [[f"{row.text} {row.before}" for row in rows] for rows in (known, tested)]
    words = TfidfVectorizer(min_df=3, sublinear_tf=True)
    regression = OneVsRestClassifier(LogisticRegression(solver="liblinear", random_state=SEED))
    return regression.fit(words.fit_transform(texts[0]), applied(known)).predict_proba(words.transform(texts[1]))


def _advised(rows: Sequence[Row]) -> tuple[list[Debt], float]:
    debts, seconds = [], 0.0
    for row in rows:
        file, debt = row.reopened()
        tagged = (found.debt for found in find_tagged(file, DEFAULT_TAGS, None))
        debt = next((each for each in tagged if (each.offset, each.text) == (debt.offset, debt.text)), debt)
        with file:
            _ = file.root, file.code  # the engine has these before it asks for advice
            start = time.process_time()
            read(next(cases(file, [debt])))
            seconds += time.process_time() - start
        debts.append(debt)
    return debts, seconds


def _share(verdicts: Matrix) -> float | None:
    return rounded(np.mean(verdicts)) if len(verdicts) else None
