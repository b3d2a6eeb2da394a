import json
import re
from datetime import date

from sample_results import CART, debt, finding, result_of
from satdgate.reports.formats import render
from satdgate.results import Advice, CheckedFile, Previous, Readability, ReadabilityFinding, Waits
from support import PROJECT


def test_the_documented_example_is_real_output(repo):
    page = (PROJECT / "docs/json.md").read_text(encoding="utf-8")
    source, example = (re.search(f"```{language}\n(.*?)```", page, re.S)[1] for language in ("java", "json"))
    repo.stage({"Cart.java": source})
    real, documented = repo.report(), json.loads(example)
    # What the models say differs a little between processors, and the page leaves it out.
    (shown,) = documented["debts"]
    assert {name: real["debts"][0][name] for name in shown} == shown
    assert {**real, "debts": [shown], "files": [{"path": file["path"]} for file in real["files"]]} == documented
    assert [name for name in real["debts"][0] if f"`{name}`" not in page] == []


def test_the_fields_for_asks_conditions_and_findings():
    waits = Waits("version", "3.1", True, "the project is at 3.3.2 (pom.xml:13)")
    outside_methods = debt(ask="remove", waits=waits, advice=Advice({}, (), (), None))
    nested = ReadabilityFinding("deep-nesting", 88, "Cart.total()", "nesting 3 -> 5", "return early")
    files = [CheckedFile(CART, readability=Readability("worsened", 0.0, 0.9, findings=(nested,), tidying=0.25))]
    debts = [outside_methods, debt(2, status="paid", addressed=0.0, is_unaddressed=True)]
    report = json.loads(render("json", result_of(debts=debts, files=files)))
    waiting, dropped = report["debts"]
    assert (waiting["ask"], waiting["advice"], waiting["addressed"]) == ("remove", None, None)
    assert waiting["waits"] == {"for": "version", "value": "3.1", "met": True, "because": waits.because}
    assert (dropped["status"], dropped["addressed"], report["counts"]["paid"]) == ("paid", 0.0, 1)
    assert report["files"][0]["readability"]["tidying"] == 0.25
    assert report["files"][0]["readability"]["findings"] == [
        {"check": "deep-nesting", "line": 88, "subject": "Cart.total()", "message": "nesting 3 -> 5"}
    ]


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
