"""A step summary or a pull request comment, in GitHub's and GitLab's Markdown."""

import re
from collections.abc import Iterator

from satdgate.reports import wording
from satdgate.reports.advice import advice_lines
from satdgate.reports.escaping import log_line
from satdgate.reports.outcomes import outcomes
from satdgate.results import Result, Violation

_SECTION_SIZE = 20_000  # so that three sections fit the 65,536 characters of a comment
_LINE_SIZE = 400
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$!]|:(?=\S)|(?<=www)\.")
# Mentions and references are found after Markdown's own escapes are gone; a zero-width space stops them.
_REFERENCE = re.compile(r"[@#](?=\w)|!(?=\d)")


def render(result: Result) -> str:
    notes = [f"- **note** {prose(note)}" for note in result.notes]
    skipped = [f"- **skipped** {prose(line)}" for line in wording.skipped_lines(result.analysis.skipped)]
    blocks = [
        f"## satdgate {'passed' if result.passed else 'failed'}",
        wording.summary(result),
        *_section("Findings", [_finding(violation) for violation in result.violations]),
        *_section("Open debt" if result.analysis.is_scan else "Also in this change", list(_outcomes(result))),
        *_section("Notes", notes + skipped),
    ]
    return "\n\n".join(blocks) + "\n"


def _section(title: str, items: list[str]) -> Iterator[str]:
    if not items:
        return
    shown, size = [], 0
    for item in items:
        if (size := size + len(item) + 1) > _SECTION_SIZE:
            break
        shown.append(item)
    yield f"### {title}"
    yield "\n".join(shown)
    if len(items) > len(shown):
        yield f"And {len(items) - len(shown):,} more. The JUnit, JSON and HTML reports list them all."


def _finding(violation: Violation) -> str:
    debt, details = violation.debt, []
    if violation.path:
        subject = wording.subject_of(violation)
        within = f" in {code(subject)}" if subject else ""
        details.append(code(wording.place(violation.path, violation.line)) + within)
    if quoted := (debt.text if debt else violation.source or "").strip():
        details.append(code(quoted))
    details += map(prose, [*wording.help_lines(violation), *advice_lines(debt)])
    return list_item(f"**{violation.level}** `{violation.rule}` {prose(violation.message)}", details)


def _outcomes(result: Result) -> Iterator[str]:
    for item in outcomes(result):
        place, advice = item.details[:1], item.details[1:]
        yield list_item(f"**{item.label}** {prose(item.text)}", [*map(code, place), *map(prose, advice)])


def list_item(heading: str, details: list[str]) -> str:
    return "\n  - ".join([f"- {heading}", *details])


def prose(text: str) -> str:
    spaced = _REFERENCE.sub("\\g<0>\u200b", wording.shortened(log_line(text), _LINE_SIZE))
    escaped = _MARKUP.sub(r"\\\g<0>", spaced.lstrip())
    return re.sub(r"\A(\d*)([#+=.)-])", r"\1\\\2", escaped)  # at a line's start, these open a heading or a list


def code(text: str) -> str:
    text = wording.shortened(log_line(text), _LINE_SIZE)
    if "`" not in text:
        return f"`{text}`"
    fence = max(re.findall("`+", text), key=len) + "`"
    return f"{fence} {text} {fence}"
