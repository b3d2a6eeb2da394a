"""Whether a change made a file easier or harder to read, and where."""

from collections.abc import Sequence
from functools import cache

from satdgate.inference.folders import MODELS
from satdgate.java.source import JavaFile
from satdgate.readability.checks.duplication import DOUBLED, REPEATED
from satdgate.readability.checks.flaw import Flaw
from satdgate.readability.checks.nesting import DEEPER
from satdgate.readability.features.change_row import measure
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.findings import choose_findings
from satdgate.readability.gains import describe_gains
from satdgate.readability.model import Model
from satdgate.results import Readability, ReadabilityFinding

UNCHANGED = Readability("neutral", 0.0, 0.0)
_GLARING_FROM = 0.15
_GLARING_DEPTH = 5


def judge_readability(before: JavaFile | None, after: JavaFile, tags: Sequence[str]) -> Readability:
    """`before` is None for a new file. Comments with one of the `tags` are debts, not explanations."""
    return UNCHANGED if before and before.source == after.source else judge_with(_shipped(), before, after, tags)


def judge_with(model: Model, before: JavaFile | None, after: JavaFile, tags: Sequence[str]) -> Readability:
    diff = FileDiff.between(before, after, tags)
    if not diff.hunks:
        return UNCHANGED
    reversal = diff.reversed()
    measures = measure(diff, reversal)
    flaws, repairs = measures.forwards.flaws, measures.backwards.flaws
    objections, reverse_objections = model.objections(measures.forwards), model.objections(measures.backwards)
    improved, worsened, tidying = model.probabilities(measures.row(objections, reverse_objections))

    result = Readability("neutral", improved, worsened, tidying=tidying)
    if flaws and worsened >= (_GLARING_FROM if _is_glaring(diff, flaws) else model.calibration.worsened_from):
        findings = choose_findings(diff, flaws, objections)
        return result._replace(verdict="worsened", reasons=tuple(map(_reason, findings)), findings=findings)
    if improved >= model.calibration.improved_from and not diff.is_new_file:
        revert = model.probabilities(measures.reversed().row(reverse_objections, objections))
        if improved > revert.improved:  # a change and its revert cannot both be improvements
            gains = describe_gains(reversal, repairs, reverse_objections, flaws)
            return result._replace(verdict="improved", reasons=gains, gains=gains)
    return result


def _is_glaring(diff: FileDiff, flaws: list[Flaw]) -> bool:
    """The change is mostly a copy, or buries code much deeper. Most objections to these are strong ones."""
    copied = sum(flaw.size for flaw in flaws if flaw.kind in (DOUBLED, REPEATED))
    return 2 * copied >= len(diff.written) > 0 or any(
        flaw.kind is DEEPER and flaw.size >= _GLARING_DEPTH and 0 < flaw.before < flaw.size - 1 for flaw in flaws
    )


def _reason(finding: ReadabilityFinding) -> str:
    return f"{finding.message}{f' in {finding.subject}' if finding.subject else ''}, line {finding.line}"


@cache
def _shipped() -> Model:
    return Model(MODELS / "readability")
