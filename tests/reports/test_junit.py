import re
from xml.etree import ElementTree

import pytest
from junitparser import JUnitXml

from sample_results import ADVICE_LINES, CART, blocked_change, debt, finding, harder_to_read, many_findings, result_of
from satdgate.reports.formats import render
from satdgate.results import CheckedFile, Violation


def cases_of(result):
    (suite,) = JUnitXml.fromstring(render("junit", result).encode())
    return list(suite)


def test_errors_fail_warnings_show_and_the_rest_is_accounted_for():
    error, warning, clean, generated = cases_of(blocked_change())
    assert (error.classname, error.result[0].type) == ("shop.Cart", "untracked-debt")
    assert ADVICE_LINES[-1] in error.result[0].text
    assert warning.is_skipped  # GitLab shows the text of failed and skipped cases only
    assert "TODO merge duplicates" in warning.result[0].text
    assert warning.name.startswith("warning[silenced-debt] TODO removed")
    assert "TODO merge duplicates" in warning.system_out
    assert (clean.is_passed, clean.classname) == (True, "shop.Till")
    assert (generated.is_skipped, generated.result[0].message) == (True, "generated")


@pytest.mark.parametrize(("failing", "failures"), [((), 0), (("error",), 1), (("error", "warning"), 2)])
def test_failures_follow_fail_on_and_the_counts_are_true(failing, failures):
    root = ElementTree.fromstring(render("junit", blocked_change(failing=failing)))
    assert len(root.findall(".//failure")) == failures
    for element in (root, root[0]):
        counts = [int(element.get(name)) for name in ("tests", "failures", "skipped", "errors")]
        assert counts == [len(root.findall(".//testcase")), failures, 3 - failures, 0]


def test_gitlab_finds_no_duplicates_among_500_findings():
    cases = cases_of(result_of(many_findings(500)))
    assert len({(case.classname, case.name) for case in cases if case.result}) == 500


def test_each_readability_finding_is_a_case_with_its_line():
    cases = cases_of(harder_to_read())[:3]
    assert len({case.name for case in cases}) == 3
    assert "code: if (line.sku().equals(other.sku())) {\nat shop.Cart.merge(Cart.java:131)" in cases[0].result[0].text


def test_jenkins_gets_a_case_even_from_an_empty_change():
    (case,) = cases_of(result_of())
    assert case.is_passed


def test_annotating_actions_get_a_file_and_a_line():
    case = ElementTree.fromstring(render("junit", blocked_change())).find(".//testcase")
    assert (case.get("file"), case.get("line")) == (CART, "88")


def test_dorny_gets_a_stack_frame_and_a_name_and_time_everywhere():
    root = ElementTree.fromstring(render("junit", blocked_change()))
    assert re.search(r"^at shop\.Cart\.total\(Cart\.java:88\)$", root.find(".//failure").text, re.M)
    assert all(each.get("name") and each.get("time") for each in (root, root[0], *root.iter("testcase")))


def test_a_case_keeps_its_name_when_lines_shift():
    (first,), (shifted,) = (cases_of(result_of([finding(debt(line=line))])) for line in (3, 30))
    assert first.name == shifted.name


def test_what_was_suppressed_or_did_not_run_is_skipped():
    result = result_of(files=[CheckedFile(CART)], suppressed=[finding(debt())])
    result.analysis.unavailable["readability"] = "install libgomp1"
    reasons = [case.result[0].message for case in cases_of(result) if case.is_skipped]
    assert reasons == ["suppressed by satdgate: ignore[untracked-debt]", "install libgomp1"]


def test_a_finding_on_the_whole_change_fails():
    (case,) = cases_of(result_of([Violation("debt-budget", "error", None, None, "over budget")]))
    assert case.result[0].message == "over budget"
