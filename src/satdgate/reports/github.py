"""Workflow commands that make GitHub Actions annotate the lines of a change."""

from satdgate.reports import wording
from satdgate.reports.escaping import log_line
from satdgate.results import Result, Violation

MAX_PER_LEVEL = 10  # GitHub drops the rest of a step's annotations without a word

_MAX_MESSAGE = 4096
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\n": "%0A"})
_PROPERTY_ESCAPES = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def render(result: Result) -> str:
    annotations, plain_lines = [], []
    for level in wording.LEVELS:
        violations = [violation for violation in result.violations if violation.level == level]
        annotations += [_annotation(violation) for violation in violations[:MAX_PER_LEVEL]]
        if rest := violations[MAX_PER_LEVEL:]:
            plain_lines.append(f"{wording.counted(len(rest), f'more {level}')} not annotated: GitHub shows only ten")
    plain_lines += [f"skipped {line}" for line in wording.skipped_lines(result.analysis.skipped)]
    plain_lines += [*result.notes, wording.summary(result)]
    return "".join(f"{line}\n" for line in [*annotations, *map(log_line, plain_lines)])


def _annotation(violation: Violation) -> str:
    title = f"satdgate {violation.rule}" + (f" ({violation.check})" if violation.check else "")
    properties = {"file": violation.path, "line": violation.line, "title": title}
    listed = ",".join(
        f"{name}={log_line(str(value).translate(_PROPERTY_ESCAPES))}" for name, value in properties.items() if value
    )
    message = wording.shortened("\n".join(map(log_line, wording.explanation(violation))), _MAX_MESSAGE)
    return f"::{violation.level} {listed}::{message.translate(_MESSAGE_ESCAPES)}"
