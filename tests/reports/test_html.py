"""What each page shows, in headless Chromium."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from dated_commits import commit_on
from sample_results import (
    blocked_change,
    debt,
    harder_to_read,
    many_findings,
    plan_saying,
    result_of,
    saying,
    shop_plan,
)
from satdgate.plan import formats as plan_formats
from satdgate.reports.formats import render
from satdgate.results import Provenance
from support import Repo, java

PHONE = 390
MARKUP = '</script><!--<script>"><img src=x onerror=alert(1)> ##[x] &amp; {{ 7 * 7 }}'


@pytest.fixture(scope="module")
def history_page(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("history") / "shop")
    commit_on(repo, "2019-05-06", {"Cart.java": "package shop;\n" + java("// TODO(SHOP-1) cache the sum")})
    for month in range(1, 13):
        comments = "\n".join(f"// FIXME rounding of item {number}" for number in range(15 if month == 12 else 1))
        files = {f"Till{month}.java": "package shop;\n" + java(comments, f"Till{month}")}
        commit_on(repo, f"2024-{month:02}-01", files, f"Add <b>till</b> {month}")
    return repo.satdgate("history", "--last", "12", "--format", "html", "--jobs", "1").stdout


def is_on_screen(locator):
    box = locator.bounding_box()
    return box["x"] >= 0 and box["x"] + box["width"] <= PHONE


def test_a_finding_quotes_its_debt_and_leads_to_its_code_and_advice(show):
    page = show(render("html", blocked_change()))
    expect(page.locator("h1")).to_contain_text("failed")
    finding = page.locator("#findings .finding").first
    expect(finding).to_contain_text("new FIXME has no ticket")
    expect(finding.locator("blockquote")).to_have_text("FIXME blows up when the coupon is null")
    finding.get_by_role("link").click()
    expect(page.locator(".details mark")).to_contain_text("// FIXME blows up")
    expect(page.locator(".details")).to_contain_text("start at: the call at line 89")
    page.get_by_role("button", name="Cart.java:88").press("Enter")
    expect(page.locator(".details")).to_have_count(0)


def test_each_readability_finding_shows_its_line(show):
    quotes = show(render("html", harder_to_read())).locator("#findings blockquote")
    expect(quotes).to_have_text(["if (line.sku().equals(other.sku())) {", "sum *= 1.19;", "sum *= 1.19;"])


def test_a_scans_rows_keep_the_help(show):
    page = show(render("html", blocked_change(is_scan=True)))
    page.get_by_role("button", name="Cart.java:88").click()
    expect(page.locator(".details")).to_contain_text("help: name a ticket, or fix it now")


def test_findings_are_in_no_scroll_box_and_the_rest_open(show):
    page = show(render("html", result_of(many_findings(54))))
    page.get_by_text("and 4 more").click()
    expect(page.locator("#findings .finding:visible")).to_have_count(54)
    assert page.evaluate(
        "() => [...document.querySelectorAll('main *')].every((box) => getComputedStyle(box).overflowY == 'visible'"
        " || box.scrollHeight <= box.clientHeight + 1)"
    )


def test_a_page_names_its_repository_commit_and_base(show):
    result = blocked_change()
    result.provenance = Provenance("acme/shop", "a" * 40, "b" * 40)
    page = show(render("html", result))
    expect(page.locator("header")).to_contain_text("acme/shop · commit aaaaaaaaaa against bbbbbbbbbb")
    assert "acme/shop" in page.title()


def test_an_unaddressed_removal_is_not_called_paid(show):
    dropped = debt(status="paid", applied=("conditional",), addressed=0.04, is_unaddressed=True)
    page = show(render("html", result_of(debts=[dropped])))
    page.locator(".toggle").click()
    expect(page.locator("td.status")).to_have_text("unaddressed")
    expect(page.locator("main")).not_to_contain_text("paid", use_inner_text=True)


@pytest.mark.parametrize(
    "report", [render("html", saying(MARKUP)), plan_formats.render("html", plan_saying(MARKUP))], ids=["check", "plan"]
)
def test_a_comment_stays_text(show, report):
    page = show(report)
    page.locator(".toggle").first.click()
    expect(page.locator("td.text").first).to_contain_text(MARKUP)
    expect(page.locator(".details mark")).to_contain_text(MARKUP)
    expect(page.locator("section").last).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_an_empty_page_follows_the_colour_scheme(show):
    page = show(render("html", result_of(notes=["nothing staged"])))
    expect(page.locator("main")).to_contain_text("nothing staged")
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 246, 248)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(15, 18, 23)")


def test_a_plan_is_in_rank_order_and_filters_by_owner_and_age(show):
    page = show(plan_formats.render("html", shop_plan()))
    expect(page.locator("td.group")).to_have_text(["1ready", "2risky", "3noise"])
    expect(page.locator("header")).to_contain_text("acme/shop · working tree at cccccccccc")
    page.locator(".bars").get_by_text("@shop/cart").click()
    expect(page.locator(".place")).to_have_text(["Cart.java:41", "Cart.java:5"])
    page.get_by_label("Age", exact=True).select_option("5 years or more")
    expect(page.locator("td.since")).to_have_text(["2017-03-019 years oldKim"])


def test_a_plan_can_be_read_where_scripts_are_off(browser):
    page = browser.new_page(java_script_enabled=False, offline=True)
    page.set_content(plan_formats.render("html", shop_plan()))
    assert "FIXME not thread safe" in page.inner_text("main")
    page.close()


def test_on_a_phone_a_debts_text_date_and_reason_are_on_screen(show):
    page = show(plan_formats.render("html", shop_plan()), PHONE)
    page.locator(".toggle").first.click()
    assert all(is_on_screen(cell) for cell in page.locator(".debt td:visible, .debt small, .details p").all())
    expect(page.get_by_text("concurrency; file changed 31 times")).to_be_visible()
    expect(page.locator("td.since").first).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") == PHONE


def test_a_history_has_a_trend_and_says_which_debt_is_oldest(show, history_page):
    page = show(history_page)
    expect(page.locator(".provenance")).to_contain_text("shop · commit ")
    expect(page.locator(".provenance")).to_contain_text(" against ")
    expect(page.get_by_role("img", name="Open debt went from 1 to 27")).to_be_visible()
    expect(page.locator(".tiles")).to_contain_text("file changes clearer / harder")
    expect(page.locator("#oldest p").first).to_contain_text("2019-05-06 Cart.java:4 TODO(SHOP-1) cache the sum")
    page.locator("#oldest a").first.click()
    expect(page.locator("td.since")).to_have_text(["2019-05-06Kim"])


def test_every_blocked_commit_and_each_of_its_findings_can_be_opened(show, history_page):
    page = show(history_page)
    newest = page.locator(".commit").first
    expect(newest).to_contain_text("Add <b>till</b> 12")
    newest.get_by_text("and 14 more").click()
    expect(newest.locator(".finding:visible")).to_have_count(15)
    page.get_by_text("and 2 more").click()
    expect(page.locator(".commit:visible")).to_have_count(12)


def test_on_a_phone_the_charts_labels_are_legible_and_apart(show, history_page):
    page = show(history_page, PHONE)
    labels = page.locator(".trend text:visible").all()
    assert all(label.bounding_box()["height"] >= 11 and is_on_screen(label) for label in labels)
    dates = [label.bounding_box() for label in page.locator(".trend .date:visible").all()]
    assert len(dates) >= 2
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(dates))
    assert is_on_screen(page.locator(".commit .finding").first)
    assert page.evaluate("() => document.documentElement.scrollWidth") == PHONE
