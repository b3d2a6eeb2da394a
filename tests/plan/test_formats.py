import csv
import io
import json
import re
from datetime import date

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options

from sample_results import CART, debt, plan_of, plan_saying, shop_plan
from satdgate.plan.formats import FORMATS, render
from satdgate.reports.wording import age

AWKWARD = ["::error::x", "##[x] \x1b[2J\u202e\udcff\r\n", "<b>[a](b) @kim #12 | `", '=1+1";=2']


def rows_of(plan):
    return list(csv.DictReader(io.StringIO(render("csv", plan).removeprefix("\ufeff"))))


def test_text():
    assert render("text", shop_plan(top=2)).splitlines() == [
        'ready     Cart.java:41  "@deprecated will be removed in 3.1"',
        "          the project is at 3.3.2; 9 years old, by Kim in aaaaaaa; owned by @shop/cart",
        'risky     Stock.java:77  "FIXME not thread safe"',
        "          concurrency; file changed 31 times in a year; 7 months old, by Sam in bbbbbbb",
        "and 1 more: 1 noise",
    ]


def test_text_stops_at_twenty_and_the_other_formats_do_not():
    plan = plan_of([debt(number + 1, group="other") for number in range(25)])
    assert render("text", plan).endswith("and 5 more: 5 other\n")
    assert len(rows_of(plan)) == len(json.loads(render("json", plan))["debts"]) == 25
    assert render("markdown", plan).count("TODO cache this") == 25


def test_files_of_the_same_name_are_told_apart():
    plan = plan_of([debt(path=path, group="other") for path in ("a/src/Cart.java", "b/src/Cart.java", "src/Cart.java")])
    assert re.findall(r"\S+java", render("text", plan)) == ["a/.../Cart.java", "b/.../Cart.java", "src/Cart.java"]


def test_json():
    report = json.loads(render("json", shop_plan(top=1)))
    (first,) = report["debts"]
    assert first["introduced"] == {"commit": "a" * 40, "date": "2017-03-01", "author": "Kim", "title": "Add carts"}
    assert (first["group"], first["why"], first["code_owners"]) == (
        "ready",
        ["the project is at 3.3.2"],
        ["@shop/cart"],
    )
    assert report["counts"] == {"open": 3, "ready": 1, "risky": 1, "quick": 0, "other": 0, "noise": 1}


def test_csv():
    first, _, undated = rows_of(shop_plan())
    assert render("csv", shop_plan()).startswith("\ufeffrank,group,path,line,")
    assert (first["path"], first["line"], first["date"], first["age_days"]) == (CART, "41", "2017-03-01", "3593")
    assert (first["text"], first["code_owners"]) == ("'@deprecated will be removed in 3.1", "'@shop/cart")
    assert (undated["rank"], undated["date"]) == ("3", "")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-a", " @SUM(1)", "\t=1", "1.10", "12e45", "1/2", "TRUE"])
def test_a_spreadsheet_is_left_nothing_to_run_or_convert(text):
    (row,) = rows_of(plan_saying(text))
    assert {row[name] for name in ("text", "author", "title", "why", "subject")} == {f"'{text.expandtabs(4)}"}


def test_csv_keeps_ordinary_text_as_typed_and_guards_what_follows_a_semicolon():
    assert rows_of(plan_saying('größe, "修正"; 1'))[0]["text"] == 'größe, "修正"; 1'
    assert rows_of(plan_saying("a;=1+1"))[0]["text"] == "a;'=1+1"


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("text", AWKWARD)
def test_no_format_can_command_a_runner_or_a_terminal(name, text):
    report = render(name, plan_saying(text)).encode().decode()
    assert not re.search(r"(?m)##\[|^\s*::|[\x00-\x09\x0b-\x1f\u202e]", report)


@pytest.mark.parametrize("text", AWKWARD)
def test_markdown_gains_no_markup_or_mention(text):
    page, plain = (
        cmarkgfm.github_flavored_markdown_to_html(render("markdown", plan_saying(words)), Options.CMARK_OPT_UNSAFE)
        for words in (text, "plain")
    )
    assert re.findall("<[^>]*>", page) == re.findall("<[^>]*>", plain)
    assert not re.search(r"[@#]\w", re.sub("<code>.*?</code>", "", page))


@pytest.mark.parametrize(
    ("since", "words"),
    [
        ("2027-03-16", "added today"),
        ("2027-02-16", "27 days old"),
        ("2026-03-16", "11 months old"),
        ("2026-03-15", "1 year old"),
    ],
)
def test_ages_in_words(since, words):
    assert age(date.fromisoformat(since), date(2027, 3, 15)) == words
