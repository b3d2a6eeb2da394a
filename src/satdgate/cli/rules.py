"""`satdgate rules`"""

import json
from collections.abc import Iterator

import click

from satdgate.changes.git import find_repository
from satdgate.cli.options import config_option
from satdgate.cli.policies import load_policy
from satdgate.errors import BadUsage
from satdgate.policy.model import Policy
from satdgate.policy.rule import Rule, Setting
from satdgate.policy.rules import RULES
from satdgate.policy.schema import policy_schema
from satdgate.policy.spelling import unknown
from satdgate.reports.escaping import log_line


@click.command("rules")
@click.argument("rule_id", metavar="[ID]", required=False)
@config_option
@click.option("--schema", is_flag=True, help="Print the policy file's JSON Schema instead.")
def command(rule_id: str | None, config: str | None, schema: bool) -> None:
    """List the rules, or explain one, with their levels under the current policy."""
    if rule_id is not None and rule_id not in RULES:
        raise BadUsage(unknown("rule", rule_id, RULES))
    if schema:
        click.echo(json.dumps(policy_schema(), indent=2))
        return
    policy = load_policy(config, find_repository())
    for line in _explanation(RULES[rule_id], policy) if rule_id else _listing(policy):
        click.echo(log_line(line))


def _listing(policy: Policy) -> Iterator[str]:
    width = max(map(len, RULES))
    for rule in RULES.values():
        yield f"{rule.id:{width}}  {policy.setting(rule.id)['level']:7}  {rule.summary}"
        yield from (f"{'':{width}}  {override}" for override in _overrides(rule, policy))


def _explanation(rule: Rule, policy: Policy) -> Iterator[str]:
    setting = policy.setting(rule.id)
    yield f"{rule.id}: {rule.summary}"
    yield ""
    yield from click.wrap_text(rule.explanation).splitlines()
    yield ""
    for name, default in rule.defaults.items():
        changed = f" (default: {_written(default)})" if setting[name] != default else ""
        yield f"{name}: {_written(setting[name])}{changed}"
        yield from (f"  {option.about}" for option in rule.options if option.name == name)
    yield from _overrides(rule, policy)


def _overrides(rule: Rule, policy: Policy) -> Iterator[str]:
    for override in policy.overrides:
        if setting := override.rules.get(rule.id):
            yield f"{_brief(setting)} in {', '.join(override.paths)}"


def _brief(setting: Setting) -> str:
    level = [setting["level"]] if "level" in setting else []
    return ", ".join(level + [f"{name}: {_written(value)}" for name, value in setting.items() if name != "level"])


def _written(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(value)}]"
    return "all" if value is None else str(value).lower()
