"""Whether a change made a file easier or harder to read, and where."""

from collections.abc import Sequence
from functools import cache

from satdgate.inference.folders import MODELS
from satdgate.java.source import JavaFile
from satdgate.readability.checks.duplication import DOUBLED, REPEATED
from satdgate.readability.checks.flaw import Flaw
from satdgate.readability.checks.nesting import DEEPER
from satdgate.readability.features.close_look import close_row, take_close_look
from satdgate.readability.features.first_look import FirstLook, look_back, take_first_look
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.findings import choose_findings
from satdgate.readability.gains import describe_gains
from satdgate.readability.model import Model, Probabilities
from satdgate.results import Readability, ReadabilityFinding, Verdict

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
    look = take_first_look(diff)
    flaws, objections = look.flaws, model.objections(look.flaw_rows)
    row = look.row(objections)
    chances = model.at_first_look(row)

    if flaws and chances.worsened >= (_GLARING_FROM if _is_glaring(diff, flaws) else model.calibration.worsened_from):
        findings = choose_findings(diff, flaws, objections)
        return _result("worsened", chances)._replace(reasons=tuple(map(_reason, findings)), findings=findings)
    if chances.improved < model.calibration.close_look_from or diff.is_new_file:
        return _result("neutral", chances)
    return _judge_closely(model, diff, look, row, chances)


def _judge_closely(
    model: Model, diff: FileDiff, look: FirstLook, row: list[float], chances: Probabilities
) -> Readability:
    """Whether a change that may be an improvement is one."""
    back = look_back(diff, look)
    objections = model.objections(back.flaw_rows)
    reverse_row, new, old = back.row(objections), take_close_look(diff), take_close_look(diff.reversal)
    improved = model.improved_at_close_look(close_row(row, reverse_row, new, old))
    result = _result("neutral", chances._replace(improved=improved))
    if result.improved < model.calibration.improved_from:
        return result
    if improved <= model.improved_at_close_look(close_row(reverse_row, row, old, new)):
        return result  # a change and its revert cannot both be improvements
    gains = describe_gains(diff.reversal, back.flaws, objections, look.flaws)
    return result._replace(verdict="improved", reasons=gains, gains=gains)


def _result(verdict: Verdict, chances: Probabilities) -> Readability:
    """A change cannot be both easier and harder to read."""
    return Readability(verdict, min(chances.improved, 1 - chances.worsened), chances.worsened, tidying=chances.tidying)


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
