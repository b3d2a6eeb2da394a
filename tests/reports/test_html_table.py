"""Using the debt table, in headless Chromium."""

import pytest
from playwright.sync_api import expect

from sample_results import blocked_change, debt, result_of
from satdgate.reports.formats import render
from satdgate.results import CheckedFile


@pytest.fixture(scope="module")
def big_scan():
    """By name, the files sort the other way round from their paths."""
    files = [CheckedFile(f"p{number}/{name}.java", f"p{number}") for number, name in enumerate("DCBA")]
    debts = [
        debt(number + 1, f"step {number}", path=files[number % 4].path, tag="XXX" if number < 7 else "TODO")
        for number in range(10_000)
    ]
    return render("html", result_of(debts=debts, files=files, is_scan=True))


@pytest.fixture
def page(show, big_scan):
    return show(big_scan)


def choose_bar(page, name):
    page.locator(".bars button", has_text=name).press("Enter")


def test_ten_thousand_debts_can_be_paged_sorted_and_filtered(page):
    texts = page.locator("td.text")
    expect(texts).to_have_count(100)
    page.get_by_text("Show more").click()
    expect(texts).to_have_count(200)
    page.get_by_role("button", name="Debt", exact=True).dblclick()
    expect(texts.first).to_have_text("step 9999")
    choose_bar(page, "p2")
    expect(page.locator("output")).to_have_text("2,500 of 10,000")
    page.get_by_label("Tag").select_option("XXX")
    expect(texts).to_have_text(["step 6", "step 2"])
    page.get_by_label("Filter").fill("STEP 6")
    expect(texts).to_have_text(["step 6"])


def test_a_filtered_view_with_an_opened_debt_survives_a_reload(page):
    choose_bar(page, "p2")
    page.get_by_label("Filter").fill("step")
    page.get_by_text("Show more").click()
    page.locator(".toggle").nth(150).click()
    page.reload()
    expect(page.locator("output")).to_have_text("2,500 of 10,000")
    expect(page.get_by_label("Package")).to_have_value("p2")
    expect(page.get_by_label("Filter")).to_have_value("step")
    expect(page.locator(".details code")).to_have_text("p2/B.java:603")
    expect(page.locator(".details")).to_be_in_viewport()


def test_a_debt_has_a_link_of_its_own(page):
    page.get_by_label("Filter").fill("C.java:9002")
    page.locator(".toggle").click()
    link = page.get_by_role("link", name="Link to this debt").evaluate("(link) => link.href")
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator(".details code")).to_have_text("p1/C.java:9002")


def test_after_back_the_controls_and_the_table_agree(page):
    page.get_by_label("Tag").select_option("XXX")
    page.get_by_label("Package").select_option("p2")
    page.goto("about:blank")
    for package, tag, count in (("p2", "XXX", "2"), ("", "XXX", "7"), ("", "", "10,000")):
        page.go_back()
        expect(page.locator("output")).to_have_text(f"{count} of 10,000")
        expect(page.get_by_label("Package")).to_have_value(package)
        expect(page.get_by_label("Tag")).to_have_value(tag)


def test_filters_can_be_cleared(page):
    clear = page.get_by_role("button", name="Clear filters")
    expect(clear).to_be_hidden()
    choose_bar(page, "XXX")
    page.get_by_label("Filter").fill("step 3")
    clear.click()
    expect(page.locator("output")).to_have_text("10,000 of 10,000")
    expect(page.get_by_label("Filter")).to_have_value("")


def test_a_place_can_be_selected_and_searched_for(page):
    place = page.locator(".place").nth(32)
    place.scroll_into_view_if_needed()
    box = place.bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + 5, steps=3)
    page.mouse.up()
    assert page.evaluate("() => String(getSelection())") == "D.java:33"
    expect(page.locator(".details")).to_have_count(0)
    page.get_by_label("Filter").fill("D.java:33")
    expect(page.locator("td.text")).to_have_text(["step 32"])


def test_where_sorts_by_what_it_shows(page):
    page.get_by_role("button", name="Where").click()
    assert page.locator(".place").all_inner_texts()[:3] == ["A.java:4", "A.java:8", "A.java:12"]


def test_each_bar_opens_as_many_rows_as_it_counts(show):
    page = show(render("html", blocked_change()))
    expect(page.locator(".bars button")).to_have_count(4)
    for bar in page.locator(".bars button").all():
        bar.click()
        expect(page.locator(".debt")).to_have_count(int(bar.locator("b").inner_text()))


def test_keyboard_focus_follows_a_bar_and_show_more(page):
    choose_bar(page, "p2")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Filter")).to_be_focused()
    page.get_by_text("Show more").press("Enter")
    expect(page.locator(".toggle").nth(100)).to_be_focused()


def test_a_damaged_address_is_harmless(page):
    page.goto(f"{page.url}#sort=%ZZ&shown=many&open=&__proto__=1&tag=gone")
    expect(page.locator("output")).to_have_text("0 of 10,000")
    page.get_by_role("button", name="Clear filters").click()
    expect(page.locator(".debt")).to_have_count(100)
