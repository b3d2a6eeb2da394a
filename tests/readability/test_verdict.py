import json
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orders import CLEAR, NESTED, ORDINARY, TANGLED, WORSE, with_method
from satdgate.errors import ModelUnavailable
from satdgate.inference.folders import MODELS
from satdgate.java.source import JavaFile
from satdgate.readability.comparison import Comparison
from satdgate.readability.features import measure_change
from satdgate.readability.verdict import Judge, judge_readability
from support import as_bytes, java, satdgate


def file(content):
    return JavaFile("Orders.java", as_bytes(content))


def judge(before, after):
    return judge_readability(file(before), file(after))


def test_the_feature_code_gives_the_answers_that_training_recorded():
    record = json.loads(Path(__file__).with_name("recorded.json").read_text(encoding="utf-8"))
    for change in record["changes"]:
        results = judge(record["before"], change["after"]), judge(change["after"], record["before"])
        answers = [value for result in results for value in (result.improved, result.worsened)]
        assert answers == pytest.approx(change["answers"], abs=1e-5)


@pytest.mark.parametrize("name", WORSE)
def test_a_glaring_regression_is_worsened_and_its_repair_improved(name):
    forwards, backwards = judge(CLEAR, WORSE[name]), judge(WORSE[name], CLEAR)
    assert (forwards.verdict, backwards.verdict) == ("worsened", "improved")
    assert backwards.improved > forwards.improved


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_work_is_neutral(name):
    result = judge(CLEAR, ORDINARY[name])
    assert (result.verdict, result.reasons) == ("neutral", ())


@pytest.mark.parametrize("name", ["a method", "a documented method", "a call", "a debt"])
def test_deleting_live_code_or_a_debt_earns_no_praise(name):
    assert judge(ORDINARY[name], CLEAR).verdict == "neutral"


def test_deleting_dead_code_does():
    dead = with_method("    private int count() {\n        return orders.size();\n    }\n")
    assert judge(dead, CLEAR).reasons == ("1 fewer unused private method, line 43",)


@pytest.mark.parametrize(
    "saved", [CLEAR, CLEAR.replace("\n", "\r\n"), CLEAR.replace("\n", "\r"), f"\ufeff{CLEAR}"], ids=range(4)
)
def test_line_endings_alone_are_neutral(saved):
    assert judge(CLEAR, saved.encode()) == ("neutral", 0, 0, (), None)


def test_line_endings_do_not_change_a_verdict():
    assert judge(CLEAR, TANGLED.replace("\n", "\r\n").encode()) == judge(CLEAR, TANGLED)


def test_compare_reports_the_verdict_with_its_reasons(tmp_path):
    (tmp_path / "Before.java").write_text(CLEAR)
    (tmp_path / "After.java").write_text(NESTED)
    report = json.loads(satdgate("compare", "Before.java", "After.java", "--format", "json", cwd=tmp_path).stdout)
    readability = report["files"][0]["readability"]
    assert readability["verdict"] == "worsened"
    assert "nesting 2 → 5 in amountDue(), line 19" in readability["reasons"]
    assert [violation["rule"] for violation in report["violations"]] == ["readability-regression"]


@pytest.mark.parametrize("name", WORSE)
def test_measures_of_a_reversal_are_those_of_the_change_swapped(name):
    """Training relies on it."""
    clear, worse = file(CLEAR), file(WORSE[name])
    change, reversal = measure_change(Comparison(clear, worse)), measure_change(Comparison(worse, clear))
    for pair in ((change.old, reversal.new), (change.new, reversal.old), (change.both, reversal.both)):
        one, other = ({name: value for name, value in values.items() if value} for values in pair)
        assert one == pytest.approx(other)


_PIECES = st.sampled_from(
    [*TANGLED.splitlines(keepends=True), "/*", "*/", '"""\n', '"', "\\", "{", "}", "é", "\f", "\t"]
)
_EDITS = st.lists(st.tuples(st.integers(0, len(CLEAR)), st.integers(0, 200), _PIECES | st.text(max_size=5)), max_size=6)


@given(_EDITS, st.booleans())
def test_any_edit_gets_a_well_formed_verdict(edits, is_backwards):
    mangled = CLEAR
    for start, length, text in edits:
        mangled = mangled[:start] + text + mangled[start + length :]
    before, after = (file(text.encode()) for text in ((mangled, CLEAR) if is_backwards else (CLEAR, mangled)))
    result = judge_readability(before, after)
    assert min(result.improved, result.worsened) >= 0 and result.improved + result.worsened <= 1
    assert len(result.reasons) in ((0,) if result.verdict == "neutral" else (1, 2, 3))
    for reason in result.reasons:
        assert 1 <= int(re.fullmatch(r".+, line (\d+)", reason, re.DOTALL)[1]) <= len(after.lines)


@pytest.mark.parametrize(
    "extreme",
    [
        "",
        java("if (a) {" * 3000 + "}" * 3000),
        java("count = " + "count + " * 20_000 + "1;"),
        java("".join(f"count += f{index}();\n" for index in range(5000))),
    ],
    ids=["empty", "deep", "wide", "long"],
)
def test_extreme_files_are_judged(extreme):
    assert judge(java(""), extreme) != judge(extreme, java(""))


@pytest.mark.parametrize("content", ["", "[]", '{"improved_from": 0.5}', '{"improved_from": null}'])
def test_a_damaged_calibration_names_the_fix(tmp_path, content):
    folder = shutil.copytree(MODELS / "readability", tmp_path / "model")
    (folder / "calibration.json").write_text(content)
    with pytest.raises(ModelUnavailable, match=r"calibration\.json is missing or damaged; reinstall satdgate"):
        Judge(folder)
