import json
import re
from datetime import date

from sample_results import CART, blocked_change, debt, finding, result_of
from satdgate.reports.formats import render
from satdgate.results import Previous
from support import PROJECT


def test_the_documented_example_is_real_output():
    example = re.search(r"```json\n(.*?)```", (PROJECT / "docs/json.md").read_text(encoding="utf-8"), re.S)
    real = json.loads(render("json", blocked_change()))
    shortened = {**real, "debts": real["debts"][-1:], "files": real["files"][:1], "violations": real["violations"][:1]}
    assert json.loads(example[1]) == shortened


def test_an_edited_debt_has_its_previous_place_and_its_due_date():
    was = Previous("Old.java", 3, "TODO cahce", "TODO", None, None)
    edited = debt(status="edited", previous=was, ticket="SHOP-1", due=date(2027, 3, 1))
    (fields,) = json.loads(render("json", result_of(debts=[edited])))["debts"]
    assert fields["previous"] == {"path": "Old.java", "line": 3, "text": "TODO cahce"}
    assert (fields["ticket"], fields["due"]) == ("SHOP-1", "2027-03-01")
    assert (fields["advice"], fields["suggested"]) == (None, [])


def test_suppressed_findings_are_shaped_like_violations():
    report = json.loads(render("json", result_of([finding(debt())], suppressed=[finding(debt())])))
    assert report["suppressed"] == report["violations"]
    assert report["suppressed"][0]["path"] == CART
