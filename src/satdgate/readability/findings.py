"""From flaws, with the model's objection to each, to the findings that people see."""

from collections.abc import Iterator, Sequence

from satdgate.java.suppressions import ignored_rules
from satdgate.readability.check_names import OF_WHOLE_METHODS
from satdgate.readability.checks.flaw import DEEP_FROM, Flaw
from satdgate.readability.checks.method_size import COMPLEX
from satdgate.readability.checks.nesting import DEEPER
from satdgate.readability.file_diff import FileDiff
from satdgate.results import ReadabilityFinding

_MAX_FINDINGS = 5
_WORTH_SHOWING = 0.25  # the objection that a finding after the first needs


def choose_findings(diff: FileDiff, flaws: list[Flaw], objections: Sequence[float]) -> tuple[ReadabilityFinding, ...]:
    """Worst first. A line gets one finding; a method, one from each check, and one from those that judge it whole."""
    ranked = sorted(zip(objections, flaws, strict=True), key=lambda pair: -pair[0])
    findings: list[ReadabilityFinding] = []
    said: set[object] = set()
    for objection, flaw in ranked:
        if findings and (objection < _WORTH_SHOWING or len(findings) == _MAX_FINDINGS):
            break
        method, check = diff.method_at(flaw.line_index), flaw.kind.check
        topic = ("whole" if check in OF_WHOLE_METHODS else check, method)
        if topic not in said and flaw.line_index not in said:
            said |= {topic, flaw.line_index}
            shown = _cause_of(flaw, flaws)
            findings.append(
                ReadabilityFinding(
                    check=shown.kind.check,
                    line=shown.line_index + 1,
                    subject=method.label if method else None,
                    message=shown.message,
                    remedy=shown.kind.remedy,
                    source=diff.new.source_lines[shown.line_index].decode(),
                    is_ignored=_is_ignored(diff, shown, flaws),
                )
            )
    return tuple(findings)


def _cause_of(flaw: Flaw, flaws: list[Flaw]) -> Flaw:
    """Complexity that comes with much deeper nesting is better told as nesting, which the reader can see."""
    if flaw.kind is COMPLEX:
        for other in flaws:
            if (
                other.kind is DEEPER
                and other.line_index == flaw.line_index
                and other.size > max(DEEP_FROM, other.before + 1)
            ):
                return other
    return flaw


def _is_ignored(diff: FileDiff, flaw: Flaw, flaws: list[Flaw]) -> bool:
    if b"ignore[" not in diff.new.file.source:
        return False
    comments = (diff.new.comment_on(index) for index in _lines_beside(diff, flaw, flaws))
    return flaw.kind.check in ignored_rules(b" ".join(comments).decode())


def _lines_beside(diff: FileDiff, flaw: Flaw, flaws: list[Flaw]) -> Iterator[int]:
    """Every line that the flaw is offered at counts, as a new comment may change which of them the model picks."""
    method = diff.method_at(flaw.line_index)
    places = [flaw.line_index]
    if method and flaw.kind.check in OF_WHOLE_METHODS:
        yield from method.lines
        places = [method.lines.start]
    else:
        places += [
            other.line_index
            for other in flaws
            if other.kind == flaw.kind and other.size == flaw.size and diff.method_at(other.line_index) is method
        ]
    for index in places:
        above = diff.new.code_line_above(diff.new.statement_start(index))
        yield from range(0 if above is None else above + 1, index + 1)
