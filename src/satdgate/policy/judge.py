"""Run the rules over an analysis. Levels, overrides and inline suppression are applied here and nowhere else."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from datetime import date

from satdgate.errors import GateError
from satdgate.policy.model import FAILING_LEVELS, Policy
from satdgate.policy.rule import LEVELS, Facts, Finding, Rule, Setting, TicketState
from satdgate.policy.rules import RULES
from satdgate.policy.spelling import unknown
from satdgate.readability.check_names import CHECK_NAMES
from satdgate.results import Analysis, Level, ModelName, Result, Violation

_WORK_OF: dict[ModelName, str] = {
    "detector": "untagged debt was not looked for",
    "advice": "no removal advice was given",
    "readability": "readability was not judged",
}


def judge(
    analysis: Analysis,
    policy: Policy,
    *,
    today: date,
    fail_on: str | None = None,
    message: str | None = None,
    tickets: Mapping[str, TicketState] | None = None,
) -> Result:
    """Raises GateError where a rule could fail the gate but its model did not load."""
    result = Result(analysis, [], [], FAILING_LEVELS[fail_on or policy.fail_on], {})
    facts = Facts(
        analysis.debts, analysis.files, analysis.skipped, analysis, today, message, policy.ticket_pattern, tickets or {}
    )
    for rule in RULES.values():
        has_nothing_to_judge = message is None and rule.needs == ("message",)
        if has_nothing_to_judge or not policy.is_on(rule.id):
            continue
        for setting, part in _split_by_setting(rule, facts, policy, result.failing_levels):
            if rule.model in analysis.unavailable:
                _require_harmless(rule, setting["level"], result.failing_levels, analysis.unavailable[rule.model])
            elif setting["level"] != "off":
                violations, suppressed = _apply(rule, setting, part)
                result.violations += violations
                result.suppressed += suppressed
        if rule.model not in analysis.unavailable:
            result.rule_summaries[rule.id] = rule.summary
    result.violations = _in_order(result.violations)
    result.suppressed = _in_order(result.suppressed)
    result.notes += _model_notes(analysis)
    result.notes += _misspelt_suppressions(analysis)
    return result


def _split_by_setting(
    rule: Rule, facts: Facts, policy: Policy, failing_levels: tuple[Level, ...]
) -> Iterator[tuple[Setting, Facts]]:
    """Paths that the same overrides apply to are judged together, so each such group has a budget of its own."""
    if not policy.overrides:
        yield _setting_for(rule, policy, (), failing_levels), facts
        return
    paths = {item.path for items in (facts.debts, facts.files, facts.skipped) for item in items}
    groups: dict[tuple[int, ...], set[str]] = {} if paths else {(): set()}
    for path in paths:
        groups.setdefault(policy.overrides_for(rule.id, path), set()).add(path)
    for overrides in sorted(groups):
        group = groups[overrides]
        part = facts._replace(
            debts=[debt for debt in facts.debts if debt.path in group],
            files=[file for file in facts.files if file.path in group],
            skipped=[file for file in facts.skipped if file.path in group],
        )
        yield _setting_for(rule, policy, overrides, failing_levels), part


def _setting_for(rule: Rule, policy: Policy, overrides: tuple[int, ...], failing_levels: tuple[Level, ...]) -> Setting:
    setting = policy.setting(rule.id, overrides)
    if rule.blocks_only_if_named and rule.level in failing_levels and not policy.states_level(rule.id, overrides):
        return {**setting, "level": "notice"}
    return setting


def _apply(rule: Rule, setting: Setting, facts: Facts) -> tuple[list[Violation], list[Violation]]:
    """The rule does not see what asks to be ignored; whatever it would have found there counts as suppressed."""
    visible = facts._replace(
        debts=[debt for debt in facts.debts if rule.id not in debt.ignored_rules],
        files=[file for file in facts.files if rule.id not in file.ignored_rules],
    )
    findings = list(rule.check(visible, setting))
    violations = [_violation(rule, setting, finding) for finding in findings if not finding.is_ignored]
    if len(visible.debts) < len(facts.debts) or len(visible.files) < len(facts.files):
        findings = list(rule.check(facts, setting))
    reported = set(map(_identity, violations))
    everything = (_violation(rule, setting, finding) for finding in findings)
    return violations, [violation for violation in everything if _identity(violation) not in reported]


def _violation(rule: Rule, setting: Setting, finding: Finding) -> Violation:
    place = finding.debt or finding
    is_restored = finding.debt is not None and finding.debt.is_restored  # a revert is urgent, and writes nothing new
    ceiling: Level = "warning" if is_restored else "error"
    mildest = max(setting["level"], finding.at_most, ceiling, key=LEVELS.index)
    return Violation(
        rule=rule.id,
        level=mildest,
        path=place.path,
        line=place.line,
        message=finding.message,
        help=finding.help,
        debt=finding.debt,
        check=finding.check,
        subject=finding.subject,
        source=finding.source,
    )


def _identity(violation: Violation) -> Hashable:
    return violation.path, violation.line, violation.check, id(violation.debt)


def _in_order(violations: Iterable[Violation]) -> list[Violation]:
    """Worst first. A finding on the whole change is listed once, though several groups of paths may give it."""
    distinct: dict[object, Violation] = {}
    for found in sorted(violations, key=lambda found: (LEVELS.index(found.level), found.path or "", found.line or 0)):
        distinct.setdefault((found.rule, found.message, found.help, _identity(found)), found)
    return list(distinct.values())


def _require_harmless(rule: Rule, level: Level, failing_levels: tuple[Level, ...], cause: str) -> None:
    if level in failing_levels:
        raise GateError(f"{rule.id} could fail the gate but cannot run: {cause}")


def _model_notes(analysis: Analysis) -> list[str]:
    """One line a cause: the two networks share a runtime, so they tend to fail together."""
    undone: dict[str, list[str]] = {}
    for model, work in _WORK_OF.items():
        if model in analysis.unavailable:
            undone.setdefault(analysis.unavailable[model], []).append(work)
    return [f"{' and '.join(works)}: {cause}" for cause, works in undone.items()]


def _misspelt_suppressions(analysis: Analysis) -> list[str]:
    return [
        f"{debt.path}:{debt.line}: ignore[...] names an {unknown('rule', name, RULES)}"
        for debt in analysis.debts
        if analysis.is_scan or debt.status in ("added", "edited")
        for name in sorted(debt.ignored_rules.difference(RULES, CHECK_NAMES))
    ]
