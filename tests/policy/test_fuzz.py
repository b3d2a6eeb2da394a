"""Whatever the file holds, it is either refused cleanly or gives a policy that can judge."""

from datetime import date

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from satdgate.errors import BadUsage
from satdgate.policy.judge import judge
from satdgate.policy.load import KEYS, parse_policy
from satdgate.policy.rule import LEVELS
from satdgate.policy.rules import RULES
from satdgate.results import STRATEGIES, Advice, Analysis, CheckedFile, Debt, Readability

OPTIONS = sorted({name for rule in RULES.values() for name in rule.defaults})
WORDS = [*KEYS, *RULES, *OPTIONS, *LEVELS, *STRATEGIES, "paths", "TODO", "0.5", "2", "true", "<<"]
SYNTAX = [*"[]{},'\"\\#|>?!*%\t\n\r\0\x85", ": ", "- ", "\n  ", "&a ", "*a", "---\n", "\\U", "\\ud800", "(?", "**"]
ANALYSIS = Analysis(
    [Debt("id", "a/A.java", 1, "TODO", "TODO", "added", advice=Advice(dict.fromkeys(STRATEGIES, 0.9), (), (), None))],
    [CheckedFile("a/A.java", readability=Readability("worsened", 0.0, 0.9))],
)

quick = settings(max_examples=300)
soup = st.lists(st.sampled_from(WORDS) | st.sampled_from(SYNTAX), max_size=25).map("".join)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(WORDS) | soup
values = scalars | st.lists(scalars, max_size=3)
rules = st.dictionaries(
    st.sampled_from(list(RULES)),
    st.sampled_from(LEVELS) | st.dictionaries(st.sampled_from(OPTIONS), values, max_size=2),
    max_size=2,
)
overrides = st.lists(st.fixed_dictionaries({"paths": st.just(["a"]) | values, "rules": rules}), max_size=2)
documents = st.dictionaries(st.sampled_from(KEYS), values, max_size=1) | st.fixed_dictionaries(
    {"rules": rules, "overrides": overrides}
)


def assert_refused_cleanly_or_usable(data):
    try:
        policy = parse_policy(data, "p.yaml")
    except BadUsage as error:
        assert all(line.startswith("p.yaml:") and line.isprintable() for line in str(error).split("\n"))
    else:
        assert policy.tags
        assert policy.is_excluded("a/A.java") in (True, False)
        result = judge(ANALYSIS, policy, today=date(2030, 1, 1), message="Clean up")
        assert {violation.level for violation in result.violations} <= {"error", "warning", "notice"}


@quick
@given(st.binary(max_size=100) | soup.map(str.encode))
def test_any_bytes(data):
    assert_refused_cleanly_or_usable(data)


@quick
@given(documents)
def test_any_values_under_the_real_keys(document):
    assert_refused_cleanly_or_usable(yaml.safe_dump(document).encode())
