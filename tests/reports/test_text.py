import re

import pytest

from sample_results import ADVICE, ADVICE_LINES, CART, blocked_change, debt, finding, harder_to_read, method, result_of
from satdgate.reports.formats import render
from satdgate.results import CheckedFile, Excerpt, Readability, Skipped, Violation, Waits


def test_a_blocked_change():
    assert render("text", blocked_change()).splitlines() == [
        "error[untracked-debt] new FIXME has no ticket",
        "  src/main/java/shop/Cart.java:88  in Cart.total()",
        "  88 |     // FIXME blows up when the coupon is null",
        "  help: name a ticket, or fix it now",
        *(f"  {line}" for line in ADVICE_LINES),
        "",
        "warning[silenced-debt] TODO removed, but Cart.merge() did not change",
        "  src/main/java/shop/Cart.java:40  in Cart.merge()",
        "  40 | TODO merge duplicates",
        "",
        'paid      Cart.load(): "TODO close the stream", by try-catch',
        "clearer   Cart.java: cognitive complexity 32 -> 24; nesting 4 -> 2",
        "skipped   gen/Parser.java: generated",
        "",
        "1 error, 1 warning · debt +1 -1 · 2 files",
    ]


def test_nothing_is_printed_when_there_is_nothing_to_say():
    quiet = result_of(
        debts=[debt(1, status="existing"), debt(2, status="moved"), debt(3, status="edited")],
        files=[CheckedFile(CART, readability=Readability("neutral", 0.1, 0.1))],
        skipped=[Skipped("third_party/A.java", "excluded")],
    )
    assert render("text", quiet) == ""


def test_a_note_stands_alone():
    assert render("text", result_of(notes=["nothing staged"])) == "note      nothing staged\n"


def test_a_run_of_chosen_rules_prints_only_their_findings():
    result = blocked_change()
    result.is_narrowed = True
    assert render("text", result).endswith("  40 | TODO merge duplicates\n")


def test_many_skipped_files_are_counted():
    skipped = [Skipped(f"gen/P{number}.java", "generated") for number in range(65)]
    assert render("text", result_of(skipped=skipped)).startswith("skipped   65 files: generated\n")


def test_praise_needs_a_measured_gain():
    files = [CheckedFile("A.java", readability=Readability("improved", 0.99, 0.0, ("imports changed",)))]
    assert render("text", result_of(files=files)) == ""


def test_many_clearer_files_are_counted():
    flatter = Readability("improved", 0.9, 0.0, gains=("nesting 4 -> 2",))
    files = [CheckedFile(f"A{number}.java", readability=flatter) for number in range(40)]
    assert "clearer   A2.java: nesting 4 -> 2\nclearer   and 37 more files\n" in render("text", result_of(files=files))


def test_a_scan_lists_debt_that_breaks_no_rule_with_its_advice():
    tracked = debt(7, "TODO(SHOP-1) cache", status="existing", subject=method("load"), advice=ADVICE)
    lines = render("text", result_of(debts=[tracked], files=[CheckedFile(CART)], is_scan=True)).splitlines()
    assert lines[:2] == ['open      Cart.load(): "TODO(SHOP-1) cache"', f"          {CART}:7"]
    assert lines[2].strip() == ADVICE_LINES[0]
    assert lines[-1] == "no findings · 1 open debt · 1 file"


def test_a_readability_finding_shows_its_line():
    assert render("text", harder_to_read()).splitlines()[:4] == [
        "warning[readability-regression] nesting 3 -> 5",
        f"  {CART}:131  in Cart.merge()",
        "  131 |         if (line.sku().equals(other.sku())) {",
        "  help: simplify it",
    ]


def test_a_scan_says_how_far_off_a_condition_is():
    waiting = debt(status="existing", waits=Waits("version", "4.0", False, "the project is at 3.3 (pom.xml:5)"))
    report = render("text", result_of(debts=[waiting], is_scan=True))
    assert "waits for version 4.0: the project is at 3.3 (pom.xml:5)" in report


@pytest.mark.parametrize("name", ["text", "markdown", "junit"])
def test_a_removal_that_does_not_address_its_debt_is_not_called_paid(name):
    dropped = debt(status="paid", applied=("conditional",), addressed=0.04, is_unaddressed=True)
    report = render(name, result_of(debts=[dropped], files=[CheckedFile(CART)]))
    assert "removed" in report
    assert not re.search("paid|conditional", report)
    assert "debt +0 -1" in report


def test_advice_is_given_once_for_a_debt_that_breaks_two_rules():
    twice = debt(advice=ADVICE)
    assert render("text", result_of([finding(twice), finding(twice, "forbidden-tag")])).count(ADVICE_LINES[0]) == 1


def test_a_wrapped_sentence_is_shown_whole_and_the_next_remark_is_not():
    wrapped = debt(1, "TODO cache this sum", excerpt=Excerpt(1, ("// TODO cache", "\t// this sum", "// Adds the tax")))
    assert "  1 | // TODO cache\n  2 |     // this sum\n\n" in render("text", result_of([finding(wrapped)]))


def test_a_comment_at_the_end_of_a_long_line_is_still_shown():
    far_right = debt(excerpt=Excerpt(1, ("x" * 300,)))
    assert "1 | TODO cache this\n" in render("text", result_of([finding(far_right)]))


def test_a_finding_on_the_whole_change_has_no_place():
    over_budget = Violation("debt-budget", "error", None, None, "2 more debts than allowed")
    assert render("text", result_of([over_budget])).startswith("error[debt-budget] 2 more debts than allowed\n\n")


def test_colour_changes_nothing_else():
    coloured = render("text", blocked_change(), colour=True)
    assert coloured.startswith("\x1b[1;31merror[untracked-debt]\x1b[0m")
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == render("text", blocked_change())
