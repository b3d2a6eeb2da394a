"""Annotations and the step summary."""

import cmarkgfm

from sample_results import ADVICE_LINES, CART, blocked_change, debt, finding, harder_to_read, many_findings, result_of
from satdgate.reports.formats import render
from satdgate.results import Violation


def test_an_annotation_names_the_line_and_carries_the_advice():
    first = render("github", blocked_change()).splitlines()[0]
    assert first.startswith(f"::error file={CART},line=88,title=satdgate untracked-debt::new FIXME has no ticket%0A")
    assert ADVICE_LINES[0].replace("%", "%25") in first


def test_each_readability_finding_is_annotated():
    first, *others = render("github", harder_to_read()).splitlines()[:3]
    assert "line=131,title=satdgate readability-regression (deep-nesting)::nesting 3 -> 5, in Cart.merge()" in first
    assert all(line.startswith("::warning") for line in others)


def test_properties_are_escaped():
    assert render("github", result_of([finding(debt(path="a,b:c%.java"))])).startswith(
        "::error file=a%2Cb%3Ac%25.java,"
    )


def test_a_finding_on_the_whole_change_has_no_file():
    report = render("github", result_of([Violation("debt-budget", "error", None, None, "over budget")]))
    assert report.startswith("::error title=satdgate debt-budget::over budget\n")


def test_annotations_are_capped_worst_first_and_the_rest_counted():
    report = render("github", result_of(many_findings(480) + many_findings(20, "warning")))
    commands = [line.split()[0] for line in report.splitlines() if line.startswith("::")]
    assert commands == ["::error"] * 10 + ["::warning"] * 10
    assert "470 more errors not annotated" in report
    assert "10 more warnings not annotated" in report


def test_a_long_message_is_cut():
    first = render("github", result_of([finding(debt(), message="x" * 9000)])).splitlines()[0]
    assert len(first.split("::")[2]) == 4096


def test_the_summary_shows_findings_and_news():
    page = cmarkgfm.github_flavored_markdown_to_html(render("markdown", blocked_change()))
    assert page.startswith("<h2>satdgate failed</h2>")
    assert f"<li><code>{CART}:88</code> in <code>Cart.total()</code></li>" in page
    assert "<li><strong>paid</strong> Cart.load()" in page
    assert "gen/Parser.java: generated" in page


def test_a_huge_summary_fits_a_comment_and_counts_the_rest():
    report = render("markdown", result_of(many_findings(20_000)))
    assert len(report) < 65_536
    assert f"And {20_000 - report.count('**error**'):,} more." in report
