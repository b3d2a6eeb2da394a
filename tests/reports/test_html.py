"""The pages, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from sample_results import blocked_change, debt, result_of, saying
from satdgate.reports.formats import render
from satdgate.results import CheckedFile
from support import java

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. The test fails if the page asks for anything or logs an error."""
    path, page, complaints = tmp_path / "report.html", browser.new_page(offline=True), []
    page.on("request", lambda request: request.url == path.as_uri() or complaints.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))

    def opened(report):
        path.write_text(report, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert complaints == []


def test_a_check_shows_its_findings_and_a_debt_opens_to_its_code_and_advice(show):
    page = show(render("html", blocked_change()))
    expect(page.locator("h1")).to_contain_text("failed")
    expect(page.locator("section").first).to_contain_text("new FIXME has no ticket")
    page.get_by_role("button", name="Cart.java:88").press("Enter")
    expect(page.locator(".details mark")).to_contain_text("// FIXME blows up")
    expect(page.locator(".details")).to_contain_text("guard the call at line 89")
    page.get_by_role("button", name="Cart.java:88").click()
    expect(page.locator(".details")).to_have_count(0)


def test_ten_thousand_debts_can_be_paged_sorted_and_filtered(show):
    files = [CheckedFile(f"p{number}/A.java", f"p{number}") for number in range(4)]
    debts = [
        debt(number + 1, f"step {number}", path=files[number % 4].path, tag="XXX" if number < 7 else "TODO")
        for number in range(10_000)
    ]
    page = show(render("html", result_of(debts=debts, files=files, is_scan=True)))
    texts, count = page.locator("td.text"), page.locator("output")
    expect(texts).to_have_count(100)
    page.get_by_text("Show more").click()
    expect(texts).to_have_count(200)
    page.get_by_role("button", name="Debt", exact=True).dblclick()
    expect(texts.first).to_have_text("step 9999")
    page.locator(".bars").get_by_text("p2").click()
    expect(count).to_have_text("2,500 of 10,000")
    page.get_by_label("Tag").select_option("XXX")
    expect(texts).to_have_text(["step 6", "step 2"])
    page.get_by_label("Filter").fill("STEP 6")
    expect(texts).to_have_text(["step 6"])


def test_a_comment_stays_text(show):
    text = '</script><!--<script>"><img src=x onerror=alert(1)> ##[x] &amp;'
    page = show(render("html", saying(text)))
    page.locator(".toggle").first.click()
    expect(page.locator("td.text").first).to_have_text(text)
    expect(page.locator(".details mark")).to_contain_text(text)
    expect(page.locator("section").first).to_contain_text(text)
    expect(page.locator("img")).to_have_count(0)


def test_an_empty_page_follows_the_colour_scheme(show):
    page = show(render("html", result_of(notes=["nothing staged"])))
    expect(page.locator("main")).to_contain_text("nothing staged")
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 246, 248)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(15, 18, 23)")


def test_a_history_has_a_trend_and_the_blocked_commits(show, repo):
    repo.commit({"Cart.java": "package shop;\n" + java("// TODO(SHOP-1) cache")})
    repo.commit({"Till.java": "package shop;\n" + java("// FIXME rounding", "Till")}, "Add <b>the</b> till")
    page = show(repo.satdgate("history", "--last", "1", "--format", "html").stdout)
    expect(page.get_by_role("img", name="Open debt went from 1 to 2")).to_be_visible()
    expect(page.locator(".bars button")).to_have_text(["shop2"])
    expect(page.locator("section", has_text="blocked 1 of 1 commit")).to_contain_text("Add <b>the</b> till")
    expect(page.locator("td.since").first).to_contain_text("before ")
