"""The phrases and counts that several formats share. Nothing here is escaped yet."""

from collections import Counter
from datetime import date

from satdgate.policy import rule
from satdgate.reports.advice import advice_lines
from satdgate.results import CheckedFile, Debt, Provenance, Result, Skipped, Violation, Waits

LEVELS = tuple(level for level in rule.LEVELS if level != "off")

_NAMED_PER_REASON = 3


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3].rstrip() + "..."


def file_name(path: str) -> str:
    return path.rpartition("/")[2]


def place(path: str, line: int | None) -> str:
    return f"{path}:{line}" if line else path


def age(since: date, today: date) -> str:
    """In whole years, months or days, as in `4 years old`."""
    months = (today.year - since.year) * 12 + today.month - since.month - (today.day < since.day)
    if months >= 12:
        return f"{counted(months // 12, 'year')} old"
    if months >= 1:
        return f"{counted(months, 'month')} old"
    return f"{counted((today - since).days, 'day')} old" if since < today else "added today"


def provenance(judged: Provenance | None, is_scan: bool) -> str:
    """Such as `shop/till · commit 1a2b3c4d5e against 9f8e7d6c5b`."""
    if not judged:
        return ""
    repository, commit, base = judged.repository, (judged.commit or "")[:10], (judged.base or "")[:10]
    if commit:
        return f"{repository} · commit {commit}" + (f" against {base}" if base else "")
    if base:
        return f"{repository} · {'working tree at' if is_scan else 'staged change against'} {base}"
    return repository


def shown_status(debt: Debt) -> str:
    """People are told "paid" only where the change may well have dealt with the debt."""
    return "unaddressed" if debt.is_unaddressed else debt.status


def how_paid(debt: Debt) -> str:
    """The strategies that were applied. `other` would tell the reader nothing."""
    return ", ".join(name for name in debt.applied or () if name != "other")


def subject_of(violation: Violation) -> str | None:
    """The method, field or type that a violation is in."""
    debt = violation.debt
    return debt.subject.name if debt and debt.subject else violation.subject


def condition(waits: Waits) -> str:
    """Such as `version 3.1`, `Java 17` or `guava above 30`."""
    if waits.kind == "ticket":
        return waits.value
    name = {"version": "version", "java": "Java"}.get(waits.kind) or waits.dependency or "a dependency at"
    return f"{name} above {waits.value}" if waits.is_exclusive else f"{name} {waits.value}"


def waiting_lines(debt: Debt) -> list[str]:
    """Only where a fact is known: the comment itself shows the condition."""
    waits = debt.waits
    if not waits or not waits.because:
        return []
    state = "ready" if waits.met else f"waits for {condition(waits)}"
    return [f"{state}: {waits.because}"]


def help_lines(violation: Violation) -> list[str]:
    return [f"help: {violation.help}"] if violation.help else []


def headline(violation: Violation) -> str:
    """The message, with its subject where the message leaves that out."""
    subject = violation.subject
    return f"{violation.message}, in {subject}" if subject and subject not in violation.message else violation.message


def explanation(violation: Violation) -> list[str]:
    """A violation in full, for readers that show the rule and the place by themselves."""
    comment = [f"comment: {shortened(violation.debt.text, 500)}"] if violation.debt else []
    return [headline(violation), *comment, *help_lines(violation), *advice_lines(violation.debt)]


def gains(file: CheckedFile) -> str:
    """What measurably improved. Without such a gain there is no praise, whatever the verdict."""
    readability = file.readability
    return "; ".join(readability.gains) if readability and readability.verdict == "improved" else ""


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
    return " · ".join([", ".join(findings), debt, counted(count["files"], "file")])
