"""The card's figures on the test set, taken through the product's own code."""

from collections.abc import Iterable
from itertools import islice

import numpy as np
from sklearn.metrics import cohen_kappa_score, roc_auc_score

from satdgate.readability.checks.registry import find_flaws
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.model import Model
from satdgate.readability.verdict import judge_with
from satdgate.results import Readability
from training.corpus import Source
from training.readability import labels
from training.readability.changes import Change, files_of_random_commits, find
from training.readability.dataset import TAGS
from training.readability.objections import REASONS, is_near

_BINS = 10
_SURE = 0.85  # the `min-confidence` that the docs advise for blocking
_COMMITS_PER_PROJECT = 60


def judge(model: Model, change: Change) -> Readability:
    return judge_with(model, *change.files(), TAGS)


def lean(result: Readability) -> float:
    return result.improved - result.worsened


def against_labels(model: Model, sample: str) -> dict[str, object]:
    given = labels.read(sample)
    changes = list(find(given))
    results, truths = [judge(model, change) for change in changes], [given[change.pointer] for change in changes]
    score = np.array([label.score for label in truths])
    verdict = np.array([result.verdict for result in results])
    improved, worsened = np.array([(result.improved, result.worsened) for result in results]).T
    is_warned, is_praised = verdict == "worsened", np.array([bool(result.gains) for result in results])
    is_sure = is_warned & (worsened >= _SURE)
    is_new = np.array([change.before is None for change in changes])
    fair = [
        (result, label) for result, label in zip(results, truths, strict=True) if result.findings and label.score < 0
    ]
    net_lines = np.array([change.after.count(b"\n") - (change.before or b"").count(b"\n") for change in changes])
    net_checks = np.array([_net_checks(change) for change in changes])
    return {
        "changes": len(changes),
        "scores from -2 to 2": np.bincount(score + 2).tolist(),
        "model": {
            **_ranking(score, worsened, improved, is_warned, verdict == "improved"),
            "calibration error, worsened": _calibration_error(worsened, score < 0),
            "calibration error, improved": _calibration_error(improved, score > 0),
            "first finding within three lines": _count(is_near(one.findings[0].line, label) for one, label in fair),
            "any finding within three lines": _count(
                any(is_near(finding.line, label) for finding in one.findings) for one, label in fair
            ),
            "first finding has the labeller's reason": _count(
                label.reason in REASONS[one.findings[0].check] for one, label in fair
            ),
            f"from {_SURE}, warnings agreed with": _count(score[is_sure] < 0),
            f"from {_SURE}, clear regressions caught": _count(is_sure[score == -2]),
            "printed praise earned": _count(score[is_praised] > 0),
            "an improvement outscores its reversal": _count(
                lean(result) > lean(judge(model, change.reversed()))
                for change, result, label in zip(changes, results, truths, strict=True)
                if label.score > 0 and change.before
            ),
            "warnings on new files agreed with": _count(score[is_warned & is_new] < 0),
        },
        "checks only": _baseline(score, net_checks, is_warned.sum(), (verdict == "improved").sum()),
        "net lines": _baseline(score, net_lines, is_warned.sum(), (verdict == "improved").sum()),
    }


def on_whole_commits(model: Model, origins: Iterable[Source]) -> dict[str, object]:
    """Every added or edited file of random commits, whatever its size."""
    commits = (
        files for origin in origins for files in islice(files_of_random_commits(origin.name), _COMMITS_PER_PROJECT)
    )
    verdicts = [[judge(model, change).verdict for change in files] for files in commits]
    return {
        "files worsened": _count(verdict == "worsened" for commit in verdicts for verdict in commit),
        "commits with a warning": _count("worsened" in commit for commit in verdicts),
    }


def agreement(sample: str) -> dict[str, object]:
    first, again = labels.read(sample), labels.read(f"{sample}-again")
    pairs = [(first[pointer], label) for pointer, label in again.items()]
    scores = zip(*((one.score, other.score) for one, other in pairs), strict=True)
    return {
        "changes": len(pairs),
        "quadratic kappa": round(cohen_kappa_score(*scores, weights="quadratic"), 3),
        "negative scores repeated": _count(other.score < 0 for one, other in pairs if one.score < 0),
        "blame within three lines": _count(is_near(one.line, other) for one, other in pairs if one.line and other.line),
    }


def _net_checks(change: Change) -> int:
    """The number of checks that object to a change, less the number that object to its revert."""
    diff = FileDiff.between(*change.files(), TAGS)
    against, in_favour = ({flaw.kind.check for flaw in find_flaws(each)} for each in (diff, diff.reversal))
    return len(against) - len(in_favour)


def _baseline(score: np.ndarray, harm: np.ndarray, warnings: int, praises: int) -> dict[str, object]:
    """It gives as many verdicts of each kind as the model does."""
    rank = np.argsort(np.argsort(harm, kind="stable"))
    return _ranking(score, harm, -harm, rank >= len(rank) - warnings, rank < praises)


def _ranking(
    score: np.ndarray, harm: np.ndarray, gain: np.ndarray, is_worsened: np.ndarray, is_improved: np.ndarray
) -> dict[str, object]:
    return {
        "ROC-AUC, harder": round(roc_auc_score(score < 0, harm), 3),
        "ROC-AUC, easier": round(roc_auc_score(score > 0, gain), 3),
        "clear regressions caught": _count(is_worsened[score == -2]),
        "warnings agreed with": _count(score[is_worsened] < 0),
        "improved earned": _count(score[is_improved] > 0),
    }


def _calibration_error(probabilities: np.ndarray, truths: np.ndarray) -> float:
    """Expected calibration error, over bins of equal width."""
    bins = np.minimum((probabilities * _BINS).astype(int), _BINS - 1)
    return round(np.abs(np.bincount(bins, probabilities - truths)).sum() / len(truths), 3)


def _count(outcomes: Iterable[bool]) -> str:
    found = list(outcomes)
    return f"{sum(found)} of {len(found)}"
