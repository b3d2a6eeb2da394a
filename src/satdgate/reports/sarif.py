"""SARIF 2.1.0, within the limits of GitHub code scanning."""

from urllib.parse import quote

from satdgate import __version__
from satdgate.reports import wording
from satdgate.reports.anchors import Anchor, anchored
from satdgate.reports.escaping import json_document, visible
from satdgate.results import Result, Violation

MAX_RESULTS = 25_000

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "notice": "note"}
# In a SARIF message, braces make placeholders and square brackets make links.
_LITERALS = str.maketrans({"{": "{{", "}": "}}", "[": r"\[", "]": r"\]", "\\": r"\\"})


def render(result: Result) -> str:
    violations = result.violations[:MAX_RESULTS]
    rules = [_rule(name, summary) for name, summary in result.rule_summaries.items()]
    notices = [*result.notes, *(f"skipped {file.path}: {file.reason}" for file in result.analysis.skipped)]
    if left_out := len(result.violations) - len(violations):
        notices.append(f"{wording.counted(left_out, 'finding')} left out, past the limit of {MAX_RESULTS:,}")
    run = {
        "tool": {"driver": {"name": "satdgate", "version": __version__, "rules": rules}},
        # No automationDetails: its id would override the category that the upload names.
        "invocations": [
            {
                "executionSuccessful": True,
                "toolExecutionNotifications": [{"level": "note", "message": _message([text])} for text in notices],
            }
        ],
        "results": [_result(violation, anchor) for violation, anchor in anchored(violations)],
    }
    return json_document({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str, summary: str) -> dict[str, object]:
    return {
        "id": name,
        "shortDescription": {"text": name.replace("-", " ").capitalize()},
        "fullDescription": _message([summary]),
        "help": _message([summary, f"For its options, run: satdgate rules {name}"]),
        "properties": {"tags": ["maintainability"]},
    }


def _result(violation: Violation, anchor: Anchor) -> dict[str, object]:
    location = {
        "artifactLocation": {"uri": quote(anchor.path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": anchor.line},
    }
    return {
        "ruleId": violation.rule,
        "level": _LEVELS[violation.level],
        "message": _message(wording.explanation(violation)),
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"satdgate/v1": anchor.fingerprint},
    }


def _message(lines: list[str]) -> dict[str, str]:
    return {"text": "\n".join(visible(line).translate(_LITERALS) for line in lines)}
