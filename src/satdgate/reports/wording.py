"""The phrases and counts that several formats share. Nothing here is escaped yet."""

from collections import Counter

from satdgate.policy import rule
from satdgate.results import Debt, Readability, Result, Skipped, Violation

LEVELS = tuple(level for level in rule.LEVELS if level != "off")

FIXES = {
    "method-call": "add or change a method call",
    "conditional": "add or change a condition",
    "try-catch": "add or change exception handling",
    "signature": "change the method's signature",
    "return": "change what is returned",
    "other": "a larger rewrite of the method",
}
_NAMED_PER_REASON = 3


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3].rstrip() + "..."


def file_name(path: str) -> str:
    return path.rpartition("/")[2]


def place(path: str, line: int | None) -> str:
    return f"{path}:{line}" if line else path


def likely_fix(debt: Debt) -> str | None:
    """The advice that is confident enough to show."""
    advice = debt.advice
    if not advice or not advice.suggested:
        return None
    first, *others = (f"{FIXES[name]} ({advice.probabilities[name]:.0%})" for name in advice.suggested)
    if advice.evidence:
        first += ", from " + ", ".join(f'"{word}"' for word in advice.evidence)
    return "; also ".join([first, *others])


def advice_lines(debt: Debt | None) -> list[str]:
    if not debt or not debt.advice or not (fix := likely_fix(debt)):
        return []
    next_step = debt.advice.next_step
    return [f"likely fix: {fix}", *([f"next step: {next_step}"] if next_step else [])]


def help_lines(violation: Violation) -> list[str]:
    return [f"help: {violation.help}"] if violation.help else []


def explanation(violation: Violation) -> list[str]:
    """A violation in full, for readers that show the rule and the place by themselves."""
    comment = [f"comment: {shortened(violation.debt.text, 500)}"] if violation.debt else []
    return [violation.message, *comment, *help_lines(violation), *advice_lines(violation.debt)]


def reasons(readability: Readability) -> str:
    return ("; " if any("," in reason for reason in readability.reasons) else ", ").join(readability.reasons)


def skipped_lines(skipped: list[Skipped]) -> list[str]:
    """One line for each cause, which names its files or, where they are many, counts them."""
    paths_by_reason: dict[str, list[str]] = {}
    for file in skipped:
        paths_by_reason.setdefault(file.reason, []).append(file.path)
    return [
        f"{', '.join(paths) if len(paths) <= _NAMED_PER_REASON else counted(len(paths), 'file')}: {reason}"
        for reason, paths in paths_by_reason.items()
    ]


def counts(result: Result) -> dict[str, int]:
    levels = Counter[str](violation.level for violation in result.violations)
    statuses = Counter[str](debt.status for debt in result.analysis.debts)
    return {
        **{f"{level}s": levels[level] for level in LEVELS},
        **{status: statuses[status] for status in ("added", "paid", "silenced", "deleted")},
        "suppressed": len(result.suppressed),
        "files": len(result.analysis.files),
        "skipped": len(result.analysis.skipped),
    }


def summary(result: Result) -> str:
    """Such as `1 error, 1 warning · debt +1 -1 · 3 files`. Silencing takes nothing off the debt."""
    analysis, count = result.analysis, counts(result)
    findings = [counted(count[f"{level}s"], level) for level in LEVELS if count[f"{level}s"]] or ["no findings"]
    if result.suppressed:
        findings.append(f"{count['suppressed']:,} suppressed")
    if analysis.is_scan:
        debt = counted(len(analysis.debts), "open debt")
    else:
        debt = f"debt +{count['added']} -{count['paid'] + count['deleted']}"
    parts = [", ".join(findings), debt, counted(count["files"], "file")]
    if {file.readability.verdict for file in analysis.files if file.readability} == {"neutral"}:
        parts.append("readability neutral")
    return " · ".join(parts)
