import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orders import (
    BURIED,
    CLEAR,
    COMMENTED_OUT,
    NESTED,
    ORDINARY,
    PASTED_TWICE,
    TANGLED,
    THREE_DEEP,
    WORSE,
    edited,
    with_lines,
)
from satdgate.errors import ModelUnavailable
from satdgate.inference.folders import MODELS
from satdgate.java.source import JavaFile
from satdgate.readability.model import Model
from satdgate.readability.verdict import UNCHANGED, judge_readability
from support import as_bytes, java

TAGS = ("TODO", "FIXME")


def file(content):
    return JavaFile("Orders.java", as_bytes(content))


def judge(before, after):
    return judge_readability(None if before is None else file(before), file(after), TAGS)


def test_the_feature_code_gives_the_answers_that_training_recorded():
    record = json.loads(Path(__file__).with_name("recorded.json").read_text(encoding="utf-8"))
    for change in record["changes"]:
        results = judge(record["before"], change["after"]), judge(change["after"], record["before"])
        answers = [value for result in results for value in (result.improved, result.worsened)]
        assert answers == pytest.approx(change["answers"], abs=1e-5)


@pytest.mark.parametrize("name", ["buried", "nested", "crammed", "littered", "tangled", "pasted"])
def test_a_glaring_regression_is_worsened_and_its_repair_improved(name):
    assert (judge(CLEAR, WORSE[name]).verdict, judge(WORSE[name], CLEAR).verdict) == ("worsened", "improved")


@pytest.mark.parametrize("name", WORSE)
def test_a_repair_outscores_its_regression(name):
    forwards, backwards = judge(CLEAR, WORSE[name]), judge(WORSE[name], CLEAR)
    assert backwards.improved - backwards.worsened > forwards.improved - forwards.worsened
    assert forwards.verdict != "improved"


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_work_is_neutral(name):
    result = judge(CLEAR, ORDINARY[name])
    assert (result.verdict, result.reasons) == ("neutral", ())


@pytest.mark.parametrize("name", ["a method", "a documented method", "a call", "a debt"])
def test_deleting_live_code_or_a_debt_earns_no_praise(name):
    assert judge(ORDINARY[name], CLEAR).verdict == "neutral"


def test_deleting_commented_out_code_does():
    assert judge(with_lines("// audit(total);", "// total++;"), CLEAR).gains == (
        "2 lines of commented-out code removed",
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('throw new Unpaid("closed", cause);', 'throw new Unpaid("closed");'),
        ("total = total + fee + 1;", "total = total + fee;"),
    ],
)
def test_less_code_is_not_clearer_code(before, after):
    assert judge(with_lines(before), with_lines(after)).verdict == "neutral"


@pytest.mark.parametrize(
    ("before", "after", "check", "lines"),
    [
        (CLEAR, COMMENTED_OUT, "commented-out-code", {25}),
        (CLEAR, PASTED_TWICE, "duplicate-block", {29, 34}),
        (THREE_DEEP, BURIED, "deep-nesting", range(25, 29)),
    ],
    ids=["commented out", "pasted", "three levels to five"],
)
def test_the_first_finding_is_at_the_cause(before, after, check, lines):
    result = judge(before, after)
    assert result.verdict == "worsened"
    first = result.findings[0]
    assert (first.check, first.subject) == (check, "Orders.amountDue()")
    assert first.line in lines
    assert first.source == after.split("\n")[first.line - 1]


def test_a_better_name_is_praised_by_name():
    assert "`t` became `total`" in judge(WORSE["cryptic"], CLEAR).gains


def test_a_new_file_is_judged_by_its_findings():
    assert judge(None, CLEAR).verdict == "neutral"
    littered = edited(
        ("        return total;", "        // audit(total);\n        // total++;\n        return total;"), source=NESTED
    )
    assert "nesting 5" in [finding.message for finding in judge(None, littered).findings]


@pytest.mark.parametrize(
    "saved", [CLEAR, CLEAR.replace("\n", "\r\n"), CLEAR.replace("\n", "\r"), f"\ufeff{CLEAR}"], ids=range(4)
)
def test_line_endings_alone_are_neutral(saved):
    assert judge(CLEAR, saved.encode()) == UNCHANGED


def test_line_endings_do_not_change_a_verdict():
    assert judge(CLEAR, TANGLED.replace("\n", "\r\n").encode()) == judge(CLEAR, TANGLED)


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
    result, revert = judge_readability(before, after, TAGS), judge_readability(after, before, TAGS)
    assert min(result.improved, result.worsened) >= 0 and result.improved + result.worsened <= 1 + 1e-9
    assert bool(result.findings) == (result.verdict == "worsened")
    assert all(finding.source == after.lines[finding.line - 1] for finding in result.findings)
    assert (result.verdict, revert.verdict) != ("improved", "improved")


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
        Model(folder)
