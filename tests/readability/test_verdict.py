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
    with_method,
)
from satdgate.errors import ModelUnavailable
from satdgate.inference.folders import MODELS
from satdgate.java.source import JavaFile
from satdgate.readability.features.first_look import look_back, take_first_look
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.model import Model
from satdgate.readability.verdict import UNCHANGED, judge_readability
from support import as_bytes, java, satdgate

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


@pytest.mark.parametrize("name", [name for name in WORSE if name != "commented out"])  # its repair adds behaviour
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
    assert judge(dead, CLEAR).reasons == ("1 unused private method removed",)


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


_STEPS = (
    "Receipt receipt = ledger.receiptFor(customer);",
    "receipt.setTotal(total);",
    "mailer.send(customer, receipt);",
)
_BRANCH = (
    "if (customer.isMember()) {",
    "    total -= customer.discount();",
    "    customer.recordDiscount(total);",
    "}",
)


@pytest.mark.parametrize("block", [_STEPS, _BRANCH], ids=["statements", "a branch"])
@pytest.mark.parametrize("between", [(), ("",), ("audit(total);",)], ids=["adjacent", "a blank line", "a statement"])
def test_a_pasted_block_is_worsened_at_the_copy(block, between):
    findings = judge(with_lines(*block, *between), with_lines(*block, *between, *block)).findings
    assert [(finding.check, finding.line) for finding in findings[:1]] == [
        ("duplicate-block", 29 + len(block + between))
    ]


@pytest.mark.parametrize("head", ["if (order.isTaxed())", "for (Line line : order.lines())", "synchronized (order)"])
def test_two_more_levels_inside_three_are_worsened(head):
    charge = "total += order.price() + shippingCost(order);"
    lines = (f"{head} {{", "    if (ready) {", f"        {charge}", "    }", "}")
    deeper = edited((charge, f"\n{' ' * 20}".join(lines)), source=THREE_DEEP)
    assert [finding.message for finding in judge(THREE_DEEP, deeper).findings[:1]] == ["nesting 3 -> 5"]


def test_a_method_that_loses_its_indentation_is_worsened_and_its_repair_improved():
    body = CLEAR[CLEAR.index("        if (customer == null)") : CLEAR.index("        return total;")]
    flat = edited((body, "".join(line.lstrip() for line in body.splitlines(keepends=True))))
    assert [finding.check for finding in judge(CLEAR, flat).findings] == ["broken-layout"]
    assert judge(flat, CLEAR).verdict == "improved"


def test_a_better_name_is_praised_by_name():
    assert "`t` became `total`" in judge(WORSE["cryptic"], CLEAR).gains


def test_a_new_file_is_judged_by_its_findings():
    assert judge(None, CLEAR).verdict == "neutral"
    littered = edited(
        ("        return total;", "        // audit(total);\n        // total++;\n        return total;"), source=NESTED
    )
    assert "code nested 5 levels deep" in [finding.message for finding in judge(None, littered).findings]


@pytest.mark.parametrize(
    "saved", [CLEAR, CLEAR.replace("\n", "\r\n"), CLEAR.replace("\n", "\r"), f"\ufeff{CLEAR}"], ids=range(4)
)
def test_line_endings_alone_are_neutral(saved):
    assert judge(CLEAR, saved.encode()) == UNCHANGED


def test_line_endings_do_not_change_a_verdict():
    assert judge(CLEAR, TANGLED.replace("\n", "\r\n").encode()) == judge(CLEAR, TANGLED)


def test_compare_reports_the_verdict_with_its_reasons(tmp_path):
    (tmp_path / "Before.java").write_text(CLEAR)
    (tmp_path / "After.java").write_text(NESTED)
    report = json.loads(satdgate("compare", "Before.java", "After.java", "--format", "json", cwd=tmp_path).stdout)
    readability = report["files"][0]["readability"]
    assert readability["verdict"] == "worsened"
    assert readability["reasons"][0].startswith("nesting 2 -> 5 in Orders.amountDue(), line ")
    assert {violation["rule"] for violation in report["violations"]} == {"readability-regression"}


@pytest.mark.parametrize("name", WORSE)
def test_measures_of_a_reversal_are_those_of_the_change_swapped(name):
    """The verdict and training rely on it."""
    clear, worse = file(CLEAR), file(WORSE[name])
    change, reversal = FileDiff.between(clear, worse, TAGS), FileDiff.between(worse, clear, TAGS)
    assert look_back(change, take_first_look(change)) == take_first_look(reversal)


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
@pytest.mark.parametrize("name", ["calibration", "direction"])
def test_a_damaged_file_names_the_fix(tmp_path, name, content):
    folder = shutil.copytree(MODELS / "readability", tmp_path / "model")
    (folder / f"{name}.json").write_text(content)
    with pytest.raises(ModelUnavailable, match=rf"{name}\.json is missing or damaged; reinstall satdgate"):
        Model(folder)
