"""A valid policy, and what it says about a given path."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.policy.rule import Need, Setting
from satdgate.policy.rules import RULES
from satdgate.results import Level, ModelName

POLICY_FILE = ".satdgate.yaml"
FAILING_LEVELS: dict[str, tuple[Level, ...]] = {"error": ("error",), "warning": ("error", "warning"), "never": ()}


@cache
def path_matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """Raises ValueError or re.error for a pattern that is not valid in a .gitignore."""
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns).match_file


class Override(NamedTuple):
    paths: tuple[str, ...]
    rules: Mapping[str, Setting]


class Policy(NamedTuple):
    """Settings hold only what the file states; `setting` lays them over the rule's defaults."""

    exclude: tuple[str, ...] = ()
    tags: tuple[str, ...] = DEFAULT_TAGS
    ticket_pattern: str | None = None
    project_version: str | None = None
    java_version: str | None = None
    fail_on: str = "error"
    rules: Mapping[str, Setting] = {}
    overrides: tuple[Override, ...] = ()

    def is_excluded(self, path: str) -> bool:
        return bool(self.exclude) and path_matcher(self.exclude)(path)

    def overrides_for(self, rule_id: str, path: str) -> tuple[int, ...]:
        """The positions of the overrides that set this rule for this path."""
        return tuple(
            position
            for position, override in enumerate(self.overrides)
            if rule_id in override.rules and path_matcher(override.paths)(path)
        )

    def setting(self, rule_id: str, overrides: Iterable[int] = ()) -> Setting:
        setting = {**RULES[rule_id].defaults, **self.rules.get(rule_id, {})}
        for position in overrides:
            setting.update(self.overrides[position].rules.get(rule_id, {}))
        return setting

    def is_on(self, rule_id: str) -> bool:
        """Whether the rule is on for any path."""
        settings = [self.setting(rule_id), *(override.rules.get(rule_id, {}) for override in self.overrides)]
        return any(setting.get("level", "off") != "off" for setting in settings)

    def uses(self, model: ModelName) -> bool:
        return any(rule.model == model and self.is_on(rule.id) for rule in RULES.values())

    def needs(self, fact: Need) -> bool:
        return any(fact in rule.needs and self.is_on(rule.id) for rule in RULES.values())

    def states_level(self, rule_id: str, overrides: Iterable[int]) -> bool:
        stated = (self.rules, *(self.overrides[position].rules for position in overrides))
        return any("level" in rules.get(rule_id, {}) for rules in stated)

    def only(self, rule_ids: Collection[str]) -> "Policy":
        """This policy with every other rule off."""
        off = {rule_id: {"level": "off"} for rule_id in RULES if rule_id not in rule_ids}
        overrides = tuple(Override(override.paths, {**override.rules, **off}) for override in self.overrides)
        return self._replace(rules={**self.rules, **off}, overrides=overrides)
