from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satdgate.facts.version_order import compare, java_level

ASCENDING = (
    "1-alpha-2 1-a10 1-beta 1-M1 1-rc1 1-SNAPSHOT 1 1-sp 1-jre 1-1 1.0.1 1.1 1.9 1.10-SNAPSHOT 1.10 2.0.0.RC1 2 10"
)


def test_versions_are_in_mavens_order():
    for older, newer in combinations(ASCENDING.split(), 2):
        assert compare(older, newer) < 0 < compare(newer, older), (older, newer)


@pytest.mark.parametrize(
    ("one", "other"),
    [("1", "1.0.0"), ("1.0.Final", "1"), ("2.0.RELEASE", "2-ga"), ("1-cr1", "1.0-RC-1"), ("1a1", "1-alpha-1")],
)
def test_spellings_of_one_version_are_equal(one, other):
    assert compare(one, other) == 0


VERSIONS = st.lists(st.sampled_from([*"0129.-", "rc", "a", "SNAPSHOT", "9" * 5000]) | st.text(max_size=2)).map("".join)


@given(VERSIONS, VERSIONS)
def test_any_two_texts_have_one_order(one, other):
    assert compare(one, one) == 0
    assert compare(one, other) == -compare(other, one)


@given(*[st.lists(st.integers(0, 12), min_size=3, max_size=3)] * 2)
def test_plain_releases_are_ordered_by_their_numbers(one, other):
    assert compare(*(".".join(map(str, each)) for each in (one, other))) == (one > other) - (one < other)


def test_java_has_two_spellings():
    assert [java_level(text) for text in ("1.8", "8", "1.8.0_45", "17.0.2", "next")] == [8, 8, 8, 17, None]
