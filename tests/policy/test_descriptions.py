"""The schema, the manual and `satdgate rules` all describe the rules that exist."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from satdgate.errors import BadUsage
from satdgate.policy.load import KEYS, parse_policy
from satdgate.policy.rules import RULES
from satdgate.policy.starter import starter_policy
from support import PROJECT, satdgate

SCHEMA = json.loads((PROJECT / "satdgate.schema.json").read_bytes())
RULES_PAGE, POLICY_PAGE = ((PROJECT / "docs" / name).read_text("utf-8") for name in ("rules.md", "policy.md"))
SAMPLES = ["error", "off", "loud", "true", "3", "-1", "0.5", "1.5", "[TODO]", "[other]", "{}"]


def loads(text):
    try:
        parse_policy(text.encode(), ".satdgate.yaml")
    except BadUsage:
        return False
    return True


def validates(text):
    return Draft7Validator(SCHEMA).is_valid(yaml.safe_load(text))


def test_the_schema_file_is_current(tmp_path):
    assert json.loads(satdgate("rules", "--schema", cwd=tmp_path).stdout) == SCHEMA, "run `make schema`"
    Draft7Validator.check_schema(SCHEMA)
    assert tuple(SCHEMA["properties"]) == KEYS


@pytest.mark.parametrize("rule", RULES.values(), ids=list(RULES))
def test_the_schema_and_the_loader_agree_on_a_rule(rule):
    options = [f"{{level: error, {name}: {value}}}" for name in rule.defaults if name != "level" for value in SAMPLES]
    for setting in [*SAMPLES[:-1], *options, "{level: error, colour: red}"]:
        for rules in ("rules: {%s}", "overrides: [{paths: [a], rules: {%s}}]"):
            text = "tags: [TODO, other]\n" + rules % f"{rule.id}: {setting}"
            assert validates(text) == loads(text), text


@pytest.mark.parametrize(
    "text",
    [
        "",
        starter_policy(),
        re.sub(r"(?m)^# (?=[a-z-]+:|  )", "", starter_policy()),
        re.findall(r"(?s)```yaml\n(.*?)```", POLICY_PAGE)[0],
    ],
    ids=["empty", "starter", "starter uncommented", "manual"],
)
def test_the_examples_are_valid(text):
    assert loads(text)
    assert validates(text)


@pytest.mark.parametrize("text", ["rule: {}", "rules: {quick: off}", "tags: []", "overrides: [{paths: [a]}]"])
def test_the_schema_refuses_what_the_loader_refuses(text):
    assert not loads(text)
    assert not validates(text)


def test_the_manuals_error_messages_are_real():
    with pytest.raises(BadUsage) as refusal:
        parse_policy(b"rules:\n  untraked-debt: off\n  quick-win: warn\nticket-pattern: a*", ".satdgate.yaml")
    assert str(refusal.value) in POLICY_PAGE


@pytest.mark.parametrize("rule", RULES.values(), ids=list(RULES))
def test_the_manual_gives_each_rules_level_and_options(rule):
    assert f"| [`{rule.id}`](#{rule.id}) | {rule.level} |" in RULES_PAGE
    section = RULES_PAGE.split(f"\n## {rule.id}\n")[1].split("\n## ")[0]
    documented = dict(re.findall(r"(?m)^\| `([a-z-]+)` \| `?(.+?)`? \|", section))
    defaults = {name: {"all": None, "none": []}.get(text, yaml.safe_load(text)) for name, text in documented.items()}
    assert defaults == json.loads(json.dumps({option.name: option.default for option in rule.options}))


def test_rules_shows_the_levels_under_the_current_policy(repo):
    repo.write(
        {
            ".satdgate.yaml": """
                rules: {costly-debt: {level: notice, min-confidence: 0.9}}
                overrides: [{paths: [core/], rules: {costly-debt: error}}]
            """
        }
    )
    listing = repo.satdgate("rules").stdout
    assert re.findall(r"(?m)^\S+", listing) == list(RULES)
    assert re.search(r"costly-debt +notice .*\n +error in core/", listing)
    assert "min-confidence: 0.9 (default: 0.7)" in repo.satdgate("rules", "costly-debt").stdout


def test_an_unknown_rule_gets_the_nearest_name(tmp_path):
    done = satdgate("rules", "costly", cwd=tmp_path)
    assert (done.returncode, "did you mean 'costly-debt'?" in done.stderr) == (2, True)
