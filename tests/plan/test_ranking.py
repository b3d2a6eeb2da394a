"""Debts are built by hand here, so no model's answer matters."""

from datetime import date

import pytest

from sample_results import ADVICE, CART, debt, method
from satdgate.plan.ranking import Circumstances, ranked
from satdgate.policy.model import Policy
from satdgate.results import Introduction, Waits

QUIET, TEST = "src/main/java/shop/Till.java", "src/test/java/shop/Carts.java"
KNOWN = Circumstances(
    today=date(2027, 1, 1),
    quick_win=Policy().setting("quick-win"),
    changes={CART: 31, QUIET: 1, TEST: 40},
    named_in={"unused": {CART}, "used": {CART, QUIET}},
)
MET = Waits("version", "3.1", True, "the project is at 3.3.2 (pom.xml:13)")
UNMET = Waits("java", "21", False, "the project needs Java 17 (pom.xml:9)")
HOT = "file changed 31 times in a year"


def promise(number, name):
    return debt(number, tag=None, origin="promise", waits=MET, subject=method(name))


@pytest.mark.parametrize(
    ("one", "group", "why"),
    [
        (debt(waits=MET, ask="fix"), "ready", [MET.because]),
        (debt(due=date(2026, 12, 31)), "ready", ["was due on 2026-12-31"]),
        (promise(1, "unused"), "ready", [MET.because, "no other file names unused"]),
        (promise(1, "used"), "ready", [MET.because, "used is also named in Till.java"]),
        (debt(ask="concurrency"), "risky", ["concurrency", HOT]),
        (debt(ask="errors", advice=ADVICE), "risky", ["error handling", HOT]),
        (debt(tag="FIXME"), "risky", ["marked FIXME", HOT]),
        (debt(tag="FIXME", ask="document"), "other", ["asks for documentation", HOT]),
        (debt(ask="fix", path=QUIET), "other", ["a defect", "file changed once in a year"]),
        (debt(ask="fix", path=TEST, advice=ADVICE), "other", ["a defect", "file changed 40 times in a year"]),
        (debt(ask="fix", waits=UNMET, advice=ADVICE), "other", ["a defect", "waits for Java 21", UNMET.because]),
        (debt(due=date(2027, 1, 1), path="A.java"), "other", ["due on 2027-01-01"]),
        (debt(tag=None, origin="disabled-test", path="ATest.java", is_vague=True), "other", ["a disabled test"]),
        (debt(text="TODO", is_noise=True, ask="fix", advice=ADVICE), "noise", ["a bare tag"]),
        (debt(text="TODO Auto-generated method stub", is_noise=True), "noise", ["left by an IDE"]),
        (debt(text="TODO hmm", is_vague=True), "noise", ["does not say what is wanted"]),
        (debt(text="TODO SHOP-1", is_vague=True, ticket="SHOP-1"), "other", [HOT]),
    ],
)
def test_groups_and_reasons(one, group, why):
    ranked([one], KNOWN)
    assert (one.group, list(one.why)) == (group, why)


def test_a_fix_is_quick_only_if_it_is_small_likely_and_needs_no_decision():
    unsure = ADVICE._replace(probabilities={**ADVICE.probabilities, "conditional": 0.4})
    large = ADVICE._replace(probabilities={**ADVICE.probabilities, "other": 0.9}, suggested=("other",))
    debts = [
        debt(1, advice=ADVICE),
        debt(2, advice=unsure),
        debt(3, advice=large),
        debt(4, advice=ADVICE, ask="decide"),
    ]
    assert [each.group for each in ranked(debts, KNOWN)] == ["quick", "other", "other", "other"]
    assert "(74%)" in debts[0].why[0]


def test_the_order():
    closed_by_a_commit = Waits("ticket", "SHOP-1", None, "commit abc1234 says that it fixes SHOP-1")
    expected = [
        debt(due=date(2020, 1, 1)),
        promise(2, "unused"),
        promise(3, "used"),
        debt(ask="fix"),
        debt(ask="errors"),
        debt(tag="FIXME"),
        debt(advice=ADVICE),
        debt(waits=closed_by_a_commit, path=QUIET),
        debt(ask="fix", path=QUIET),
        debt(9, introduced=Introduction("a", date(2010, 1, 1), "Kim", "")),
        debt(8, introduced=Introduction("b", date(2020, 1, 1), "Kim", "")),
        debt(path=QUIET),
        debt(path=TEST),
        debt(waits=UNMET),
        debt(is_noise=True),
    ]
    for number, each in enumerate(expected):
        each.text += f" {number}"
    assert ranked(expected[::-1], KNOWN) == expected


def test_repeats_in_one_file_do_not_crowd_out_the_rest():
    debts = [debt(1, waits=MET), debt(2, waits=MET), debt(3, waits=MET), debt(4, waits=MET, path=QUIET)]
    in_order = ranked(debts, KNOWN)
    assert [each.line for each in in_order] == [1, 4, 2, 3]
    assert in_order[0].why[-1] == "2 more like it in this file"
