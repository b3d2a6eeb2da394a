"""The sample debts that tie the shipped network to the feature code. Imports no training library: tests use it."""

import hashlib
from pathlib import Path

from satdgate.debt.advice.cases import Case, cases
from satdgate.debt.extract import find_tagged
from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.java.source import JavaFile

RECORD = "reference.json"


def reference_cases() -> list[Case]:
    file = JavaFile("src/main/java/shop/Cart.java", Path(__file__).with_suffix(".java").read_bytes())
    return list(cases(file, [found.debt for found in find_tagged(file, DEFAULT_TAGS, None)]))


def digest(case: Case) -> str:
    features = sorted(f"{name} {weight:.3f}" for group in case.groups for name, weight in group.features.items())
    return hashlib.sha256("\n".join([*(token.text for token in case.tokens), *features]).encode()).hexdigest()[:16]
