"""Turn a policy file into a Policy, or into one error that lists everything wrong with it."""

from yaml import MappingNode, Node

from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.errors import BadUsage
from satdgate.policy.document import Unreadable, compose
from satdgate.policy.model import FAILING_LEVELS, Override, Policy
from satdgate.policy.rule import LEVELS, Option, Rule, Setting
from satdgate.policy.rules import RULES, forbidden_tag
from satdgate.policy.spelling import unknown
from satdgate.policy.values import Reader

KEYS = ("exclude", "tags", "ticket-pattern", "project-version", "java-version", "fail-on", "rules", "overrides")
_MAX_TAGS = 100
_PROBLEMS_SHOWN = 30


def parse_policy(data: bytes, name: str) -> Policy:
    """Raises BadUsage, with one `name:line: problem` a line."""
    try:
        root = compose(data)
    except Unreadable as error:
        raise _refusal(name, [(error.line, error.problem)]) from error
    if root is None:
        return Policy()
    reader = _PolicyReader()
    policy = reader.policy(root)
    if reader.problems:
        raise _refusal(name, reader.problems)
    return policy


def _refusal(name: str, problems: list[tuple[int, str]]) -> BadUsage:
    lines = [f"{name}:{line}: {problem}" for line, problem in sorted(set(problems))]
    if len(lines) > _PROBLEMS_SHOWN:
        lines[_PROBLEMS_SHOWN:] = [f"{name}: and {len(lines) - _PROBLEMS_SHOWN} more"]
    return BadUsage("\n".join(lines))


class _PolicyReader(Reader):
    def __init__(self) -> None:
        super().__init__()
        self._has_level = {rule.id for rule in RULES.values() if rule.level != "off"}
        self._forbidden_tags: list[str] = []
        self._selected_tags: dict[str, Node] = {}

    def policy(self, root: Node) -> Policy:
        nodes = self.mapping(root, "the policy", "key", KEYS)
        policy = Policy()
        if node := nodes.get("exclude"):
            policy = policy._replace(exclude=self.sequence(node, "exclude", self.path_pattern, needed=False))
        if node := nodes.get("ticket-pattern"):
            policy = policy._replace(ticket_pattern=self.ticket_pattern(node, "ticket-pattern"))
        if node := nodes.get("project-version"):
            policy = policy._replace(project_version=self.version(node, "project-version"))
        if node := nodes.get("java-version"):
            policy = policy._replace(java_version=self.version(node, "java-version"))
        if node := nodes.get("fail-on"):
            policy = policy._replace(fail_on=self.choice(node, "fail-on value", FAILING_LEVELS) or policy.fail_on)
        if node := nodes.get("rules"):
            policy = policy._replace(rules=self._rules(node))
        if node := nodes.get("overrides"):
            policy = policy._replace(overrides=self.sequence(node, "overrides", self._override, needed=False))
        return policy._replace(tags=self._tags(nodes.get("tags"), root))

    def _tags(self, node: Node | None, root: Node) -> tuple[str, ...]:
        """All tags to look for. Forbidding a tag that nobody looks for would forbid nothing."""
        listed = self.sequence(node, "tags", self.tag, needed=True) if node else DEFAULT_TAGS
        spellings: dict[str, str] = {}
        for tag in (*listed, *self._forbidden_tags):
            spellings.setdefault(tag.upper(), tag)
        tags = tuple(spellings.values())
        if len({*tags, *self._selected_tags}) > _MAX_TAGS:
            self.refuse(node or root, f"more than {_MAX_TAGS} different tags")
            return ()
        for tag, place in self._selected_tags.items():
            if listed and tag.upper() not in spellings:
                self.refuse(place, f"{unknown('tag', tag, tags)} (a new tag goes in the top-level 'tags' too)")
        return tags

    def _override(self, node: Node, name: str) -> Override | None:
        nodes = self.mapping(node, "an override", "override key", ("paths", "rules"))
        paths = self.sequence(nodes["paths"], "paths", self.path_pattern, needed=True) if "paths" in nodes else ()
        rules = self._rules(nodes["rules"]) if "rules" in nodes else {}
        if len(nodes) < 2:
            self.refuse(node, "an override needs both 'paths' and 'rules'")
        return Override(paths, rules)

    def _rules(self, node: Node) -> dict[str, Setting]:
        nodes = self.mapping(node, "'rules'", "rule", RULES)
        return {rule_id: self._setting(RULES[rule_id], value) for rule_id, value in nodes.items()}

    def _setting(self, rule: Rule, node: Node) -> Setting:
        nodes = {"level": node}  # the short form
        if isinstance(node, MappingNode):
            nodes = self.mapping(node, rule.id, f"{rule.id} option", rule.defaults)
        setting = {
            option.name: self._option(rule, option, nodes[option.name])
            for option in rule.options
            if option.name in nodes
        }
        if "level" in nodes:
            setting["level"] = self.choice(nodes["level"], "level", LEVELS)
            self._has_level.add(rule.id)
        elif rule.id not in self._has_level:
            self.refuse(node, f"{rule.id} is off by default, so it needs a 'level' beside its options")
        return setting

    def _option(self, rule: Rule, option: Option, node: Node) -> object:
        if option.kind == "choices":
            return self.sequence(
                node,
                option.name,
                lambda item, _: self.choice(item, option.noun, option.choices),
                needed=bool(option.default),
            )
        if option.kind != "tags":
            read = {"count": self.count, "flag": self.flag, "probability": self.probability}[option.kind]
            return read(node, option.name)
        tags = self.sequence(node, option.name, self.tag, needed=rule is not forbidden_tag.RULE)
        if rule is forbidden_tag.RULE:
            self._forbidden_tags += tags
        else:
            self._selected_tags |= dict.fromkeys(tags, node)
        return tags
