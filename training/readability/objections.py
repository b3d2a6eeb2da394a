"""The forest that tells how likely a reviewer is to blame one flaw."""

from collections.abc import Sequence

import lightgbm
import numpy as np
from scipy.special import expit

from satdgate.readability.checks.flaw import Flaw
from satdgate.readability.features.flaw_row import NEAR, FlawRow
from training.readability import forests
from training.readability.dataset import Example, folds
from training.readability.labels import Label

_RISING = ("size", "step", "evidence", "size_of_its_kind", "share_of_written", "method_complexity_step")
_FALLING = ("excuse",)
PARAMETERS = {
    "num_leaves": 24,
    "num_iterations": 70,
    "learning_rate": 0.115,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.6,
    "lambda_l2": 10,
    "max_bin": 63,
    "min_data_per_group": 10,
    "cat_smooth": 5,
    "cat_l2": 5,
    "monotone_constraints": [(name in _RISING) - (name in _FALLING) for name in FlawRow._fields],
}
# The reasons that a labeller gives for what each check finds.
REASONS = {
    "commented-out-code": ("dead-code", "comments"),
    "debug-leftover": ("dead-code", "idiom"),
    "unused-code": ("dead-code",),
    "deep-nesting": ("nesting", "structure"),
    "complex-method": ("nesting", "length", "structure", "condition"),
    "long-method": ("length", "structure"),
    "many-parameters": ("length", "structure"),
    "duplicate-block": ("duplication",),
    "broken-layout": ("layout",),
    "long-line": ("layout", "length", "condition"),
    "tangled-condition": ("condition", "idiom"),
    "dense-expression": ("condition", "idiom", "structure", "length"),
    "magic-value": ("magic", "duplication"),
    "cryptic-name": ("names",),
    "lost-comment": ("comments",),
    "empty-comment": ("comments", "dead-code"),
    "clumsy-idiom": ("idiom",),
}


def is_near(line: int, label: Label) -> bool:
    return label.line is not None and abs(line - label.line) <= NEAR


def _target(flaw: Flaw, label: Label) -> float:
    """The right place and the right reason each earn part of the credit."""
    has_reason = label.score < 0 and label.reason in REASONS[flaw.kind.check]
    if is_near(flaw.line_index + 1, label):
        return 1.0 if has_reason else 0.45
    return 0.15 if has_reason else 0.0


def train(examples: Sequence[Example]) -> tuple[lightgbm.Booster, list[np.ndarray]]:
    """Also gives the objections of each first look, in turn, from a forest that has not seen its project."""
    taught = []
    for example, fold in zip(examples, folds(examples), strict=True):
        look, back = example.first_looks
        for flaw, row in zip(look.flaws, look.flaw_rows, strict=True):
            taught.append((row, _target(flaw, example.label) if example.label else 0, example.weight, fold))
        taught += [(row, 0, 0, fold) for row in back.flaw_rows]
    rows = forests.Rows(*(np.array(column, float) for column in zip(*taught, strict=True)))
    forest, unseen = forests.fit_by_fold(rows, FlawRow._fields, PARAMETERS)
    ends = np.cumsum([len(look.flaws) for example in examples for look in example.first_looks])
    return forest, np.split(expit(unseen), ends[:-1])
