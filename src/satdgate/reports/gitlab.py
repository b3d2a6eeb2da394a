"""GitLab's Code Quality report."""

from satdgate.reports import wording
from satdgate.reports.anchors import anchored
from satdgate.reports.escaping import json_document, visible
from satdgate.results import Result

_SEVERITIES = {"error": "major", "warning": "minor", "notice": "info"}


def render(result: Result) -> str:
    return json_document(
        [
            {
                "description": visible(" · ".join(wording.explanation(violation))),
                "check_name": violation.rule,
                "fingerprint": anchor.fingerprint,
                "severity": _SEVERITIES[violation.level],
                "location": {"path": visible(anchor.path), "lines": {"begin": anchor.line}},
            }
            for violation, anchor in anchored(result.violations)
        ]
    )
