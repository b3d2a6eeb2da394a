from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Option, Rule, Setting
from satdgate.readability.check_names import CHECK_NAMES
from satdgate.results import ReadabilityFinding


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for file in facts.files:
        judged = file.readability
        if judged and judged.verdict == "worsened" and judged.worsened >= setting["min-confidence"]:
            for finding in judged.findings:
                if finding.check not in setting["skip-checks"]:
                    yield Finding(
                        f"harder to read: {finding.message}",
                        _help(finding, setting),
                        path=file.path,
                        line=finding.line,
                        check=finding.check,
                        subject=finding.subject,
                        source=finding.source,
                        is_ignored=finding.is_ignored,
                    )


def _help(finding: ReadabilityFinding, setting: Setting) -> str:
    """The way round a finding is spelt out only where it blocks. A warning just names its check."""
    if setting["level"] == "error":
        return f"{finding.remedy}; to keep it, add '// satdgate: ignore[{finding.check}]'"
    return f"{finding.remedy} ({finding.check})"


RULE = Rule(
    id="readability-regression",
    level="warning",
    summary="No file becomes harder to read.",
    explanation=(
        "Fires on each finding in a changed or added file whose readability verdict is 'worsened'. Only what the "
        "change introduced or made worse counts. A comment with 'satdgate: ignore[CHECK]' on the finding's line, or "
        "just above it, suppresses that finding. This is a model's opinion."
    ),
    check=check,
    options=(
        Option("min-confidence", "probability", 0.0, "Drop verdicts that the model is less sure of."),
        Option("skip-checks", "choices", (), "Checks whose findings are not reported.", CHECK_NAMES, "check"),
    ),
    model="readability",
)
