"""The rules on waiting debt, and the promise that no rule blocks under a policy that is older than it."""

from datetime import date

import pytest

from satdgate.policy.judge import judge
from satdgate.policy.load import parse_policy
from satdgate.policy.rules import RULES
from satdgate.results import Analysis, Debt, Previous, Waits

FIRST_RELEASE = {
    *("untracked-debt", "forbidden-tag", "expired-debt", "debt-budget", "unread-file", "unmarked-debt"),
    *("silenced-debt", "costly-debt", "quick-win", "readability-regression", "readability-claim"),
}
MET = Waits("version", "3.0", True, "the project is at 3.1 (pom.xml:3)")
CLOSED = Waits("ticket", "A-1", True, "A-1 is closed")


def debt(status="added", origin="tag", ticket="A-1", was=..., path="A.java", **fields):
    previous = None if was is ... else Previous(path, 1, "old", None, was, None)
    tag = "TODO" if origin == "tag" else None
    return Debt("id", path, 1, tag, "text", status, origin=origin, ticket=ticket, previous=previous, **fields)


def run(policy, *debts, **options):
    return judge(Analysis(list(debts)), parse_policy(policy.encode(), "p"), today=date(2030, 1, 1), **options)


def found(result):
    return {(violation.rule, violation.level) for violation in result.violations}


EVERY_NEWER_FINDING = (
    debt("existing", waits=MET),
    debt(origin="promise", ticket=None, waits=MET),
    debt("silenced", origin="promise", ticket=None),
    debt(origin="disabled-test", ticket=None),
    debt(is_vague=True),
    debt("paid", is_unaddressed=True, addressed=0.1),
)


@pytest.mark.parametrize(("policy", "fail_on"), [("fail-on: warning", None), ("", "warning")])
def test_no_newer_rule_blocks_under_an_older_policy(policy, fail_on):
    result = run(f"{policy}\nrules: {{debt-budget: {{level: error, max-net-new: 1}}}}", *EVERY_NEWER_FINDING, fail_on=fail_on)  # fmt: skip  # noqa: E501
    needs_a_tracker = {"closed-ticket"}
    assert found(result) == {(rule, "notice") for rule in RULES.keys() - FIRST_RELEASE - needs_a_tracker}
    assert result.passed


def test_a_newer_rule_blocks_where_the_policy_states_its_level():
    policy = "fail-on: warning\noverrides: [{paths: [core/], rules: {ready-debt: warning}}]"
    assert run(policy, debt(waits=MET)).passed
    assert not run(policy, debt(waits=MET, path="core/A.java")).passed
    assert found(run("", debt(waits=MET))) == {("ready-debt", "warning")}


@pytest.mark.parametrize(
    ("case", "state", "rules"),
    [
        (debt(waits=CLOSED), "closed", {"closed-ticket"}),
        (debt(), "missing", {"closed-ticket"}),
        (debt(origin="disabled-test"), "closed", {"closed-ticket"}),
        (debt("edited", was="A-2", waits=CLOSED), "closed", {"closed-ticket"}),
        (debt("edited", was="A-1", waits=CLOSED), "closed", {"ready-debt"}),
        (debt("existing", waits=CLOSED), "closed", {"ready-debt"}),
        (debt("paid", waits=CLOSED), "closed", set()),
        (debt(origin="promise"), "closed", set()),
        (debt(), "unknown", set()),
        (debt(), "open", set()),
    ],
)
def test_a_closed_ticket_gives_one_finding(case, state, rules):
    assert {rule for rule, _ in found(run("", case, tickets={"A-1": state}))} == rules


@pytest.mark.parametrize(
    ("fields", "fires"),
    [
        ({"ticket": None}, True),
        ({}, False),
        ({"status": "existing", "ticket": None}, False),
        ({"status": "edited", "ticket": None, "was": "A-1"}, True),
        ({"status": "moved", "ticket": None, "was": None}, False),
    ],
)
def test_disabled_test(fields, fires):
    assert found(run("", debt(origin="disabled-test", **fields))) == (
        {("disabled-test", "warning")} if fires else set()
    )


def test_a_fact_is_needed_only_while_a_rule_that_declares_it_is_on():
    def needs(policy):
        return [fact for fact in ("builds", "tickets", "message") if parse_policy(policy, "p").needs(fact)]

    assert needs(b"") == ["builds", "tickets", "message"]
    assert needs(b"rules: {ready-debt: off}") == ["tickets"]
    assert needs(b"rules: {ready-debt: off, closed-ticket: off}") == []
