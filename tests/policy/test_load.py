import pickle

import pytest

from satdgate.errors import BadUsage
from satdgate.policy.document import MAX_BYTES
from satdgate.policy.load import parse_policy
from satdgate.policy.model import Policy

FULL = r"""# Règles de l'équipe
exclude: ["third_party/**"]
tags: [TODO, FIXME, "[DEBT]"]
ticket-pattern: 'SHOP-\d+'
fail-on: warning
rules:
  silenced-debt: off
  costly-debt: {level: warning, strategies: [other], min-confidence: 0.8}
overrides:
  - paths: ["src/test/**"]
    rules: {untracked-debt: warning}
"""


def parse(text):
    return parse_policy(text if isinstance(text, bytes) else text.encode(), "policy.yaml")


def problems(text):
    with pytest.raises(BadUsage) as refusal:
        parse(text)
    return str(refusal.value).splitlines()


def test_every_key_is_read():
    policy = parse(FULL)
    assert policy.exclude == ("third_party/**",)
    assert policy.tags == ("TODO", "FIXME", "[DEBT]")
    assert policy.ticket_pattern == r"SHOP-\d+"
    assert policy.fail_on == "warning"
    assert policy.setting("costly-debt") == {"level": "warning", "strategies": ("other",), "min-confidence": 0.8}
    assert (
        policy.setting("untracked-debt", policy.overrides_for("untracked-debt", "src/test/A.java"))["level"]
        == "warning"
    )
    assert pickle.loads(pickle.dumps(policy)) == policy


@pytest.mark.parametrize("text", ["", "\n\n", "# nothing yet", "---\n", "\ufeff", "rules:\nexclude:\noverrides:\n"])
def test_an_empty_file_is_the_default_policy(text):
    assert parse(text) == Policy()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "  \n\n"])
def test_the_way_a_file_was_saved_changes_nothing(encoding, newline):
    assert parse(FULL.replace("\n", newline).encode(encoding)) == parse(FULL)


@pytest.mark.parametrize(
    ("written", "level"),
    [("off", "off"), ("'off'", "off"), ("false", "off"), ("Error", "error"), ("{level: OFF}", "off")],
)
def test_levels_as_people_write_them(written, level):
    assert parse(f"rules:\n  silenced-debt: {written}").setting("silenced-debt")["level"] == level


def test_tags_that_look_like_other_yaml_types_stay_text():
    assert parse("tags: [NO, ON, 007]").tags == ("NO", "ON", "007")


def test_a_forbidden_tag_is_looked_for():
    policy = parse("tags: [TODO]\noverrides: [{paths: [a], rules: {forbidden-tag: {tags: [todo, STOPSHIP]}}}]")
    assert policy.tags == ("TODO", "STOPSHIP")


def test_anchors_and_merge_keys():
    policy = parse(
        "rules: &shared {quick-win: off, silenced-debt: error}\n"
        "overrides: [{paths: [a], rules: {<<: *shared, silenced-debt: notice}}]"
    )
    assert policy.overrides[0].rules == {"quick-win": {"level": "off"}, "silenced-debt": {"level": "notice"}}


@pytest.mark.parametrize(
    ("path", "excluded"),
    [
        ("gen/A.java", True),
        ("a/gen/b/A.java", True),
        ("general/A.java", False),
        ("a/BPb.java", True),
        ("KeepPb.java", False),
    ],
)
def test_exclude_takes_gitignore_patterns(path, excluded):
    assert parse("exclude: [gen/, '*Pb.java', '!KeepPb.java']").is_excluded(path) is excluded


def test_a_model_is_used_while_one_of_its_rules_is_on_anywhere():
    off = "rules: {quick-win: off, vague-debt: off, unaddressed-debt: off, unmarked-debt: off}\n"
    assert [parse(off).uses(model) for model in ("advice", "detector", "readability")] == [False, False, True]
    assert parse(off + "overrides: [{paths: [core], rules: {costly-debt: notice}}]").uses("advice")
    assert not parse("overrides: [{paths: [core], rules: {costly-debt: notice}}]").only(["unread-file"]).uses("advice")


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("fail-on: error\nexlude: [a]", 2, "did you mean 'exclude'?"),
        ("ticket_pattern: a", 1, "did you mean 'ticket-pattern'?"),
        ("colour: red", 1, "expected one of: exclude, tags"),
        ("rules:\n  untraked-debt: off", 2, "did you mean 'untracked-debt'?"),
        ("rules:\n  quick-win: warn", 2, "did you mean 'warning'?"),
        ("rules:\n  quick-win: true", 2, "expected one of: error, warning, notice, off"),
        ("rules:\n  quick-win:", 2, "expected a level"),
        ("rules:\n  quick-win:\n    min_confidence: 0.5", 3, "did you mean 'min-confidence'?"),
        ("rules:\n  quick-win: {min-confidence: 70}", 2, "from 0 to 1"),
        ("rules:\n  quick-win: {min-confidence: .nan}", 2, "from 0 to 1"),
        ("rules:\n  quick-win: {strategies: [condition]}", 2, "did you mean 'conditional'?"),
        ("rules:\n  quick-win: {strategies: []}", 2, "at least one"),
        ("rules:\n  debt-budget: {level: error, max-net-new: -1}", 2, "whole number"),
        ("rules:\n  debt-budget: {max-net-new: 1}", 2, "needs a 'level'"),
        ("rules:\n  untracked-debt: {tags: [FIXMEE]}", 2, "did you mean 'FIXME'?"),
        ("rules:\n  untracked-debt: {require-owner: maybe}", 2, "true or false"),
        ("rules:\n  quick-win: off\n  quick-win: error", 3, "duplicate rule 'quick-win', first given on line 2"),
        ("rules:\n  - quick-win: off", 2, "must be a map"),
        ("rules:\n\tquick-win: off", 2, "tab"),
        ("rules:\n\u00a0\u00a0quick-win: off", 2, r"\xa0"),
        ("tags: [A]\nfail-on:\u00a0never\nrules:", 2, "no-break space"),
        (f"tags: {list(range(101))}", 1, "more than 100 different tags"),
        ("- a", 1, "must be a map"),
        ("tags: TODO, FIXME", 1, "must be a list"),
        ("tags:\n  - TODO, FIXME", 2, "not one tag"),
        ("tags: [[DEBT]]", 1, "single quotes"),
        ("tags: []", 1, "at least one"),
        ("tags: [TODO\n\n\n", 1, "not valid YAML"),
        ("ticket-pattern: 'SHOP-('", 1, "not a valid Python regular expression"),
        ("ticket-pattern: 'A-[[:digit:]]+'", 1, "not a valid Python regular expression"),
        ("ticket-pattern: 'a{99999999999}'", 1, "not a valid Python regular expression"),
        (r"ticket-pattern: '\d*'", 1, "matches the empty string"),
        (r"ticket-pattern: 'A-\d+|\b'", 1, "matches the empty string"),
        (r"ticket-pattern: #\d+", 1, "starts with # in single quotes"),
        (r'ticket-pattern: "A-\d+"', 1, "backslash in single quotes"),
        (r'ticket-pattern: "\bA"', 1, "backslash in single quotes"),
        (r"ticket-pattern: [A-Z]+-\d+", 1, "single quotes"),
        ("ticket-pattern: \u2018A-1\u2019", 1, "curly quotes"),
        ("exclude:\n  - **/gen", 2, "single quotes"),
        ("exclude:\n  - !keep", 2, "single quotes"),
        (r"exclude: ['src\gen']", 1, "separate folders with /"),
        ("exclude: [./gen]", 1, "would match nothing"),
        ("exclude: ['[z-a]']", 1, "not a valid gitignore pattern"),
        ("overrides:\n  - paths: [a]", 2, "both 'paths' and 'rules'"),
        ("tags: [A]\n---\ntags: [B]", 2, "single document"),
        ("tags: !!python/object/apply:os.getcwd []", 1, "leading !"),
        ("tags: [A]\n# café\n".encode("cp1252"), 2, "save the file as UTF-8"),
        ("#" * (MAX_BYTES + 1), 1, "256 KiB"),
        ("tags: " + "[" * 50_000, 1, "nested more than 20"),
        ("rules: &a {<<: *a}", 1, "refers to the value that holds it"),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_a_mistake_is_refused_with_its_place_and_its_fix(text, line, says):
    [problem] = problems(text)
    assert problem.startswith(f"policy.yaml:{line}: ")
    assert says in problem


def test_all_mistakes_are_reported_together_in_order():
    found = problems("rules:\n  quick-wins: off\n  silenced-debt: loud\nticket-pattern: '('\ntag: [A]\n")
    assert [problem.split(":")[1] for problem in found] == ["2", "3", "4", "5"]


def test_a_flood_of_mistakes_is_cut_short():
    assert problems("".join(f"key{n}: 1\n" for n in range(100)))[30:] == ["policy.yaml: and 70 more"]


def test_an_alias_bomb_is_refused_before_it_is_expanded():
    layers = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 40)]
    [problem] = problems("\n".join(["a0: &a0 [x]", *layers]))
    assert "aliases expanded" in problem


def test_a_long_chain_of_merges_is_refused():
    links = [f"- {{paths: [a], rules: &m{n} {{<<: *m{n - 1}}}}}" for n in range(1, 2000)]
    [problem] = problems("\n".join(["rules: &m0 {}", "overrides:", *links]))
    assert "aliases expanded" in problem
