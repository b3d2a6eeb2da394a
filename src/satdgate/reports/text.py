"""What a person sees: compiler-style findings, then the other outcomes, then one line of totals."""

from collections.abc import Iterator
from itertools import takewhile

from satdgate.reports import wording
from satdgate.reports.advice import advice_lines
from satdgate.reports.outcomes import outcomes
from satdgate.reports.terminal import Line, labelled, printed
from satdgate.results import Debt, Result, Violation

_SOURCE_WIDTH, _MAX_SOURCE_LINES = 200, 3
_MAX_CLEARER_FILES = 3  # praise must not push the findings off the screen


def render(result: Result, *, colour: bool = False) -> str:
    outcome_lines, notes = list(_outcomes(result)), [labelled("note", note) for note in result.notes]
    is_eventful = result.violations or result.suppressed or outcome_lines or result.analysis.is_scan
    is_surprising = any(file.reason != "excluded" for file in result.analysis.skipped)
    if not result.is_narrowed and (is_eventful or is_surprising):
        others = [*outcome_lines, *_skipped_files(result), *notes]
        paragraphs = [*_findings(result.violations), others, [("", wording.summary(result))]]
    else:
        paragraphs = [*_findings(result.violations), notes]
    return "\n".join("".join(printed(line, colour) for line in paragraph) for paragraph in paragraphs if paragraph)


def _findings(violations: list[Violation]) -> Iterator[list[Line]]:
    advised: set[str] = set()
    for violation in violations:
        debt, details = violation.debt, []
        if violation.path:
            details.append(wording.place(violation.path, violation.line) + _within(violation))
        if debt:
            details += _source(debt)
        elif violation.source and violation.line:
            details.append(_numbered(violation.line, wording.shortened(violation.source, _SOURCE_WIDTH)))
        details += wording.help_lines(violation)
        if debt and debt.id not in advised:
            advised.add(debt.id)
            details += advice_lines(debt)
        heading = (f"{violation.level}[{violation.rule}]", f" {violation.message}")
        yield [heading, *(("", f"  {detail}") for detail in details)]


def _within(violation: Violation) -> str:
    subject = wording.subject_of(violation)
    return f"  in {subject}" if subject and (violation.debt or subject not in violation.message) else ""


def _numbered(number: int, line: str) -> str:
    return f"{number} | {line.expandtabs(4).rstrip()}"


def _source(debt: Debt) -> Iterator[str]:
    """The debt's line, and the next few if its sentence runs on."""
    lines = debt.excerpt.lines[debt.line - debt.excerpt.first_line :] if debt.excerpt else ()
    if not lines or len(lines[0]) > _SOURCE_WIDTH:  # cutting a very long line could cut off the comment itself
        lines = (wording.shortened(debt.text, _SOURCE_WIDTH),)
    wrapped = takewhile(lambda line: _is_part_of(debt.text, line), lines[1:_MAX_SOURCE_LINES])
    for number, line in enumerate([lines[0], *wrapped], debt.line):
        yield _numbered(number, line)


def _is_part_of(text: str, line: str) -> bool:
    first_words = line.lstrip(" \t/*").split()[:2]
    return line.lstrip().startswith(("//", "*")) and bool(first_words) and " ".join(first_words) in text


def _outcomes(result: Result) -> Iterator[Line]:
    clearer_files = 0
    for item in outcomes(result):
        clearer_files += item.label == "clearer"
        if item.label != "clearer" or clearer_files <= _MAX_CLEARER_FILES:
            yield labelled(item.label, item.text)
            yield from (labelled("", detail) for detail in item.details)
    if clearer_files > _MAX_CLEARER_FILES:
        yield labelled("clearer", f"and {wording.counted(clearer_files - _MAX_CLEARER_FILES, 'more file')}")


def _skipped_files(result: Result) -> Iterator[Line]:
    shown = {violation.path for violation in result.violations if violation.rule == "unread-file"}
    for line in wording.skipped_lines([file for file in result.analysis.skipped if file.path not in shown]):
        yield labelled("skipped", line)
