"""Roy et al.'s task: telling validated readability improvements from other changes of the same repositories."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import matthews_corrcoef, roc_auc_score

from satdgate.readability.model import Model
from satdgate.results import Readability
from training.readability import labels, mining
from training.readability.baseline import posnett_score
from training.readability.dataset import FOLDS, Example, fold_of
from training.readability.figures import judge, lean
from training.readability.recipe import train


def cross_validate(examples: Sequence[Example]) -> dict[str, object]:
    """Each change is judged by a whole model that was trained without its project."""
    improvements = mining.validated()
    changes = [*improvements, *mining.ordinary()]
    forwards: dict[int, Readability] = {}
    backwards: dict[int, Readability] = {}
    for fold in range(FOLDS):
        with TemporaryDirectory() as folder:
            train([example for example in examples if fold_of(example.pointer.project) != fold], Path(folder))
            model = Model(Path(folder))
        for position, change in enumerate(changes):
            if fold_of(change.pointer.project) == fold:
                forwards[position] = judge(model, change)
                if position < len(improvements):
                    backwards[position] = judge(model, change.reversed())

    results = [forwards[position] for position in range(len(changes))]
    truths = np.arange(len(changes)) < len(improvements)
    counts = Counter((change.pointer.repository, truth) for change, truth in zip(changes, truths, strict=True))
    # A repository's ordinary changes together weigh as much as its improvements.
    weights = [
        counts[change.pointer.repository, True] / counts[change.pointer.repository, truth]
        for change, truth in zip(changes, truths, strict=True)
    ]

    def figures(scores: Sequence[float], answers: Sequence[bool]) -> dict[str, float]:
        return {
            "MCC": round(matthews_corrcoef(truths, answers, sample_weight=weights), 3),
            "ROC-AUC": round(roc_auc_score(truths, scores, sample_weight=weights), 3),
        }

    posnett = [posnett_score(after) - posnett_score(before) for before, after in (each.files() for each in changes)]
    wins = [lean(forwards[position]) > lean(backwards[position]) for position in range(len(improvements))]
    scores = {pointer: label.score for pointer, label in labels.read("published").items()}
    agreed = [position for position, change in enumerate(improvements) if scores.get(change.pointer, 0) > 0]
    return {
        "improvements": len(improvements),
        "tidying": figures([one.tidying for one in results], [one.tidying >= 0.5 for one in results]),
        "verdict": figures([one.improved for one in results], [one.verdict == "improved" for one in results]),
        "Posnett's score": figures(posnett, [gain > 0 for gain in posnett]),
        "outscores its reversal": round(np.mean(wins), 3),
        "those that the labeller scored": {
            "changes": len(scores),
            "scored above 0": len(agreed),
            "of these, with the verdict": round(np.mean([forwards[at].verdict == "improved" for at in agreed]), 3),
            "of these, outscoring their reversal": round(np.mean([wins[at] for at in agreed]), 3),
        },
    }
