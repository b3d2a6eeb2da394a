"""Runs the product on each labelled comment's file, at its commit, and compares what it reads with the label."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from satdgate.changes.versions import Version
from satdgate.engine.file import scan_file
from satdgate.engine.settings import Settings
from satdgate.facts.builds import Builds
from satdgate.facts.milestones import decide
from satdgate.facts.snapshots import GitSnapshot
from satdgate.facts.version_order import java_level, release_numbers
from satdgate.java.source import JavaFile
from satdgate.results import Waits
from training import corpus
from training.conditions.candidates import LONGEST, passages
from training.conditions.labels import Label

Condition = tuple[str, object] | None  # its kind and its number


class Reading(NamedTuple):
    label: Label
    text: str
    wanted: Condition
    read: Condition
    baseline: Condition
    is_decided: bool  # the build says whether it is met, so it could give a finding


def readings(labels: list[Label]) -> Iterator[Reading]:
    for (name, commit), of_repository in groupby(labels, lambda label: label[:2]):
        with GitSnapshot(corpus.repository(name), commit) as snapshot:
            builds = Builds(snapshot)
            for label in of_repository:
                file = JavaFile(label.path, snapshot.read(label.path) or b"")
                text = next((text for line, _, text in passages(file) if line == label.line), "")[:LONGEST]
                waits = _read(file, label, text, builds)
                read = waits and _condition(waits.kind, waits.value)
                is_decided = waits is not None and waits.met is not None
                yield Reading(label, text, _condition(label.kind, label.value), read, _baseline(text), is_decided)


def figures(rows: list[Reading], reader: str = "read") -> dict[str, float]:
    """A reading is right only if both its kind and its number are."""
    found = [row for row in rows if getattr(row, reader)]
    right = sum(getattr(row, reader) == row.wanted for row in found)
    wanted = sum(row.wanted is not None for row in rows)
    return {
        "candidates": len(rows),
        "conditions": wanted,
        "read": len(found),
        "right": right,
        "precision": round(right / max(1, len(found)), 3),
        "recall": round(right / max(1, wanted), 3),
    }


def wrong_readings(rows: list[Reading]) -> dict[str, int]:
    """Counts only, so that the test set's comments stay unread."""
    counts: Counter[str] = Counter()
    for row in rows:
        if row.read and row.read != row.wanted:
            same_number = " with the same number" if row.wanted and row.wanted[1] == row.read[1] else ""
            counts[f"{row.label.kind} read as {row.read[0]}{same_number}"] += 1
    return dict(counts.most_common())


def _read(file: JavaFile, label: Label, shown: str, builds: Builds) -> Waits | None:
    """What the product reports. A condition from a part of the comment that the labeller was not shown is left out."""
    is_tagged = label.stratum in ("tagged", "ticket")
    for debt in scan_file(Settings(advice=False, readability=False), Version(file.path, file.source)).debts:
        line = debt.line if is_tagged else file.source.count(b"\n", 0, debt.offset) + 1
        if debt.waits and line == label.line and debt.waits.value in shown:
            return debt.waits if debt.waits.kind == "ticket" else decide(debt.waits, builds.of(file.path), file.path)
    return None


def _baseline(text: str) -> Condition:
    """The first dotted number after a preposition is the project's version."""
    match = re.search(r"(?i)\b(?:in|after|for|with|until) (?:version )?v?(\d+\.\d[\d.]*)", text)
    return _condition("version", match[1]) if match else None


def _condition(kind: str, value: str) -> Condition:
    """An `event` is no condition that a program could check."""
    numbers = re.findall(r"\d[\d.]*", value.partition("#issuecomment")[0])
    if kind in ("none", "event") or not numbers:
        return None
    if kind == "ticket":
        return kind, numbers[-1].strip(".")
    return kind, java_level(numbers[0]) if kind == "java" else (*release_numbers(numbers[0]), 0, 0)[:3]
