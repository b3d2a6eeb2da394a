"""Each rule, and how the judge applies levels, overrides and suppression, on hand-made analyses."""

from datetime import date

import pytest

from satdgate.errors import GateError
from satdgate.policy.judge import judge
from satdgate.policy.load import parse_policy
from satdgate.policy.rules.readability_claim import promise_in
from satdgate.results import (
    STRATEGIES,
    Advice,
    Analysis,
    CheckedFile,
    Debt,
    Previous,
    Readability,
    ReadabilityFinding,
    Skipped,
    Subject,
)

TODAY, PAST, FUTURE = date(2030, 6, 15), date(2030, 6, 14), date(2030, 6, 16)


def debt(status="added", tag="TODO", path="A.java", line=1, ignore=(), **fields):
    subject = Subject("method", "A.run()")
    return Debt("id", path, line, tag, "text", status, subject=subject, ignored_rules=frozenset(ignore), **fields)


def was(tag="TODO", ticket=None, due=None, **fields):
    return Previous("A.java", 1, "old text", tag, ticket, due, **fields)


def advice(**chances):
    suggested = tuple(name for name, chance in chances.items() if chance >= 0.5)
    return Advice(dict.fromkeys(STRATEGIES, 0.0) | chances, suggested, (), None)


def file(verdict, path="A.java", ignore=(), tidying=0.1):
    findings = (ReadabilityFinding("deep-nesting", 7, "A.run()", "nesting 2 -> 5", "return early"),)
    return CheckedFile(path, "", Readability(verdict, 0.1, 0.8, findings=findings, tidying=tidying), frozenset(ignore))


def run(policy="", *debts, fail_on=None, message=None, **facts):
    analysis = Analysis(list(debts), **facts)
    return judge(analysis, parse_policy(policy.encode(), "p"), today=TODAY, fail_on=fail_on, message=message)


def levels(rule, result):
    return [violation.level for violation in result.violations if violation.rule == rule]


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (debt(), "new TODO has no ticket"),
        (debt(ticket="A-1"), None),
        (debt(tag=None), None),
        (debt("existing"), None),
        (debt("paid"), None),
        (debt("edited", previous=was()), None),
        (debt("moved", previous=was()), None),
        (debt("edited", tag="FIXME", previous=was()), None),
        (debt("edited", ticket="A-2", previous=was(ticket="A-1")), None),
        (debt("edited", previous=was(ticket="A-1")), "TODO no longer names its ticket A-1"),
        (debt("moved", previous=was(ticket="A-1")), "TODO no longer names its ticket A-1"),
        (debt("edited", previous=was(tag=None)), "TODO has no ticket"),
    ],
)
def test_untracked_debt(case, message):
    found = [violation.message for violation in run("", case).violations if violation.rule == "untracked-debt"]
    assert found == ([message] if message else [])


def test_untracked_debt_can_be_limited_to_some_tags():
    policy = "rules: {untracked-debt: {tags: [fixme]}}"
    assert run(policy, debt()).passed
    assert not run(policy, debt(tag="FIXME")).passed
    assert not run(policy, debt("edited", tag="FIXME", previous=was("TODO"))).passed


def test_untracked_debt_can_require_an_owner():
    policy = "rules: {untracked-debt: {require-owner: true}}"
    assert run(policy, debt(ticket="A-1", owner="jd")).passed
    assert run(policy, debt("edited", ticket="A-1", previous=was(ticket="A-1"))).passed
    assert not run(policy, debt(owner="jd")).passed
    assert run(policy, debt(ticket="A-1")).violations[0].message == "new TODO has no owner"
    assert not run(policy, debt("edited", ticket="A-1", previous=was(ticket="A-1", owner="jd"))).passed


def test_the_help_never_suggests_a_ticket_that_the_policy_would_refuse():
    [violation] = run(r"ticket-pattern: SHOP-\d+", debt()).violations
    assert r"SHOP-\d+" in violation.help
    assert "ABC" not in violation.help


@pytest.mark.parametrize(
    ("case", "fires"),
    [
        (debt(tag="XXX", ticket="A-1"), True),
        (debt(tag="TODO"), False),
        (debt(other_tags=("XXX",)), True),
        (debt("edited", other_tags=("XXX",), previous=was()), True),
        (debt("edited", tag="XXX", previous=was(other_tags=("XXX",))), False),
        (debt("existing", tag="XXX"), False),
        (debt("moved", tag="XXX", previous=was("XXX")), False),
        (debt("moved", tag="XXX", previous=was("TODO")), True),
        (debt("edited", tag="XXX", previous=was(None)), True),
    ],
)
def test_forbidden_tag(case, fires):
    assert levels("forbidden-tag", run("rules: {forbidden-tag: {tags: [XXX]}}", case)) == ["error"] * fires
    assert levels("forbidden-tag", run("", case)) == []


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (debt(due=PAST), ["error"]),
        (debt(due=TODAY), []),
        (debt("existing", due=PAST), ["warning"]),
        (debt("edited", due=PAST, previous=was(due=PAST)), ["warning"]),
        (debt("edited", due=PAST, previous=was()), ["error"]),
        (debt("moved", due=PAST, previous=was(due=FUTURE)), ["error"]),
        (debt("edited", due=FUTURE, previous=was(due=PAST)), []),
        (debt("paid", due=PAST), []),
    ],
)
def test_expired_debt(case, expected):
    assert levels("expired-debt", run("", case)) == expected


def test_old_expired_debt_is_never_raised_above_the_rules_level():
    assert levels("expired-debt", run("rules: {expired-debt: notice}", debt("existing", due=PAST))) == ["notice"]


@pytest.mark.parametrize(
    ("others", "fires"),
    [
        ([], False),
        ([debt()], True),
        ([debt(tag=None)], False),
        ([debt("moved", previous=was())], False),
        ([debt("edited", previous=was(tag=None))], True),
        ([debt(), debt("paid")], False),
        ([debt(), debt("deleted")], False),
        ([debt(), debt("silenced")], True),
        ([debt(), debt("paid", tag=None)], True),
        ([debt(), debt("paid", ignore=["debt-budget"])], True),
    ],
)
def test_debt_budget(others, fires):
    result = run("rules: {debt-budget: {level: error, max-net-new: 1}}", debt(), *others)
    assert levels("debt-budget", result) == ["error"] * fires


def test_overridden_paths_have_a_budget_of_their_own():
    policy = "rules: {debt-budget: error}\noverrides: [{paths: [test], rules: {debt-budget: {max-net-new: 1}}}]"
    assert levels("debt-budget", run(policy, debt(path="test/T.java"))) == []
    assert levels("debt-budget", run(policy, debt(), debt("paid", path="test/T.java"))) == ["error"]


def test_unread_file():
    [violation] = run(skipped=[Skipped("A.java", "UTF-16", unread=True), Skipped("B.java", "generated")]).violations
    assert (violation.rule, violation.level, violation.path) == ("unread-file", "error", "A.java")
    assert "UTF-16" in violation.message


def test_unmarked_debt():
    untagged = debt(tag=None, confidence=0.8, origin="detector")
    assert levels("unmarked-debt", run("", untagged, debt(), debt("existing", tag=None))) == ["warning"]
    assert run("rules: {unmarked-debt: {min-confidence: 0.9}}", untagged).violations == []


def test_silenced_debt():
    [violation] = run("", debt("silenced"), debt("paid"), debt("deleted")).violations
    assert (violation.level, violation.message) == ("warning", "TODO removed, but A.run() did not change")


@pytest.mark.parametrize(
    ("case", "fires"),
    [
        (debt(advice=advice(other=0.7)), True),
        (debt(advice=advice(other=0.69, conditional=0.9)), False),
        (debt("existing", advice=advice(signature=0.9)), False),
        (debt(), False),
    ],
)
def test_costly_debt(case, fires):
    assert levels("costly-debt", run("rules: {costly-debt: warning}", case)) == ["warning"] * fires


@pytest.mark.parametrize(
    ("status", "changed", "chances", "fires"),
    [
        ("existing", True, {"conditional": 0.8}, True),
        ("existing", False, {"conditional": 0.8}, False),
        ("existing", True, {"conditional": 0.6}, False),
        ("existing", True, {"conditional": 0.8, "signature": 0.7}, False),
        ("existing", True, {}, False),
        ("added", True, {"conditional": 0.8}, False),
        ("paid", True, {"conditional": 0.8}, False),
    ],
)
def test_quick_win(status, changed, chances, fires):
    case = debt(status, subject_changed=changed, advice=advice(**chances))
    assert levels("quick-win", run("", case)) == ["notice"] * fires


def test_readability_regression():
    files = [file("worsened"), file("neutral", "B.java"), CheckedFile("New.java")]
    [violation] = run(files=files).violations
    assert (violation.level, violation.path, violation.line) == ("warning", "A.java", 7)
    assert "nesting 2 -> 5" in violation.message
    assert run("rules: {readability-regression: {min-confidence: 0.9}}", files=files).violations == []


@pytest.mark.parametrize(
    ("message", "files", "fires"),
    [
        ("Improve readability", [file("neutral"), file("neutral", "core/B.java")], True),
        ("Improve readability", [file("neutral"), file("improved", "core/B.java")], False),
        ("Clean up the imports", [file("neutral", tidying=0.8)], False),
        ("Clean up the imports", [file("worsened", "core/B.java", tidying=0.8)], True),
        ("Clean up the README", [], False),
        ("Remove dead class as clean-up", [CheckedFile("Gone.java")], False),
        ("Add coupons", [file("neutral")], False),
        (None, [file("neutral")], False),
    ],
)
def test_readability_claim(message, files, fires):
    policy = "rules: {readability-claim: warning}\noverrides: [{paths: [core], rules: {readability-claim: error}}]"
    assert levels("readability-claim", run(policy, message=message, files=files)) == ["error"] * fires


@pytest.mark.parametrize(
    ("message", "promise"),
    [
        ("Code cleanup. No functional change.", "cleanup"),
        ("refactor: tidy up Cart", "tidy up"),
        ("Split total()\n\nThis makes it easier to read.", "easier to read"),
        ("Make the coupon logic readable", "Make the coupon logic readable"),
        ("Clean up temporary files on exit", None),
        ("Tidy up the stale sessions", None),
        ("Call cleanup() in a finally block", None),
        ("Show a human-readable size", None),
        ("Add coupons\n# On branch cleanup\n", None),
        ("Merge branch 'cleanup'", None),
        ('Revert "Improve readability"', None),
    ],
)
def test_what_counts_as_a_promise(message, promise):
    assert promise_in(message) == promise


def test_a_scan_judges_each_debt_as_if_just_added():
    old = debt("existing", due=PAST, subject_changed=True, advice=advice(conditional=0.9))
    result = run("", old, debt("existing", tag=None, origin="detector", line=2), is_scan=True)
    assert [(violation.level, violation.rule) for violation in result.violations] == [
        ("error", "untracked-debt"),
        ("error", "expired-debt"),
        ("warning", "unmarked-debt"),
    ]


def test_later_overrides_win_and_keep_the_options_they_do_not_set():
    policy = """
        rules: {untracked-debt: {level: off, tags: [FIXME]}}
        overrides:
          - {paths: [src], rules: {untracked-debt: error}}
          - {paths: [src/test], rules: {untracked-debt: notice}}
    """
    paths = ["A.java", "src/test/A.java", "src/main/A.java"]
    result = run(policy, *(debt(tag=tag, path=path) for path in paths for tag in ("TODO", "FIXME")))
    assert [(found.path, found.level) for found in result.violations] == [(paths[2], "error"), (paths[1], "notice")]


def test_identical_debts_on_one_line_are_each_reported():
    assert len(run("", debt(), debt()).violations) == 2


def test_a_suppression_covers_one_rule_in_one_comment_and_is_counted():
    result = run("", debt(due=PAST, ignore=["untracked-debt"]), debt(line=2))
    assert [(found.rule, found.line) for found in result.violations] == [("expired-debt", 1), ("untracked-debt", 2)]
    assert [(found.rule, found.line) for found in result.suppressed] == [("untracked-debt", 1)]


def test_rules_about_a_file_or_the_whole_change_can_be_suppressed():
    ignored = debt(ticket="A-1", ignore=["debt-budget"])
    result = run("rules: {debt-budget: error}", ignored, files=[file("worsened", ignore=["readability-regression"])])
    assert result.violations == []
    assert [found.rule for found in result.suppressed] == ["debt-budget", "readability-regression"]


def test_a_misspelt_suppression_suppresses_nothing_and_is_pointed_out():
    result = run("", debt(ignore=["untraked-debt"]))
    assert not result.passed
    assert "did you mean 'untracked-debt'?" in result.notes[0]


@pytest.mark.parametrize(
    ("policy", "fail_on", "passed"),
    [("", None, True), ("fail-on: warning", None, False), ("fail-on: warning", "error", True), ("", "warning", False)],
)
def test_the_flag_overrides_the_policys_fail_on(policy, fail_on, passed):
    assert run(policy, debt("silenced"), fail_on=fail_on).passed is passed


CORE_IS_STRICT = "overrides: [{paths: [core], rules: {readability-regression: error}}]"


@pytest.mark.parametrize(
    ("policy", "path", "message"),
    [
        ("rules: {readability-regression: error}", "A.java", None),
        ("fail-on: warning", "A.java", None),
        (CORE_IS_STRICT, "core/A.java", None),
        ("rules: {readability-claim: error}", "A.java", "Clean up"),
    ],
)
def test_a_missing_model_stops_the_run_where_its_rule_could_fail_it(policy, path, message):
    with pytest.raises(GateError, match="install libgomp1"):
        run(policy, files=[CheckedFile(path)], message=message, unavailable={"readability": "install libgomp1"})


@pytest.mark.parametrize(
    "policy",
    [
        "",
        CORE_IS_STRICT,
        "rules: {readability-claim: error}",
        "{fail-on: never, rules: {readability-regression: error}}",
    ],
)
def test_a_missing_model_is_otherwise_one_note(policy):
    result = run(policy, files=[CheckedFile("A.java")], unavailable={"readability": "install libgomp1"})
    assert result.notes == ["readability was not judged: install libgomp1"]
    assert "readability-regression" not in result.rule_summaries
