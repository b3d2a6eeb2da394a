"""A place and a lasting identity for every violation, which code-scanning services insist on."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from satdgate.policy.model import POLICY_FILE
from satdgate.results import Violation


class Anchor(NamedTuple):
    path: str
    line: int
    fingerprint: str  # unique in a report, and unchanged when lines shift


def anchored(violations: list[Violation]) -> Iterator[tuple[Violation, Anchor]]:
    seen = Counter[tuple[str, ...]]()
    for violation in violations:
        # Rules that judge the whole change are off by default, so the policy file is where they come from.
        path = violation.path or POLICY_FILE
        identity = _identity(violation, path)
        seen[identity] += 1
        fingerprint = sha256(ascii((identity, seen[identity])).encode()).hexdigest()[:32]
        yield violation, Anchor(path, violation.line or 1, fingerprint)


def _identity(violation: Violation, path: str) -> tuple[str, ...]:
    if violation.debt:
        return violation.rule, violation.debt.id
    if violation.check:  # one of several readability findings in the file
        return violation.rule, path, violation.check, violation.subject or "", "".join((violation.source or "").split())
    return violation.rule, path
