"""Next steps point at the user's own code."""

import pytest

from satdgate.debt.advice.cases import cases
from satdgate.debt.advice.steps import next_step
from satdgate.debt.extract import find_tagged
from satdgate.java.source import JavaFile
from satdgate.results import STRATEGIES
from support import java
from training.advice.reference import reference_cases


def step(strategy, source):
    file = JavaFile("Cart.java", source.encode())
    [(_, case)] = cases(file, [found.debt for found in find_tagged(file, ("TODO",), None)])
    return next_step(strategy, case)


@pytest.mark.parametrize(
    ("strategy", "body", "expected"),
    [
        (
            "try-catch",
            "try {\n save();\n} catch (IOException e) {\n // TODO log\n}",
            "handle or rethrow the exception in the empty catch at line 5",
        ),
        (
            "try-catch",
            "try {\n save();\n} catch (IOException e) {\n // TODO log\n e.printStackTrace();\n}",
            "decide what `catch (IOException e)` at line 5 should do with the exception",
        ),
        ("try-catch", "// TODO may fail\nsave();", "handle a failure of `save()` at line 4"),
        ("conditional", "// TODO null?\ncoupon.apply();", "add the missing check before `coupon.apply()` at line 4"),
        (
            "conditional",
            "// TODO zero too\nif (count < 0) {\n fail();\n}",
            "rework the check `if (count < 0)` at line 4, or add one before it",
        ),
        ("conditional", "if (open) {\n add();\n} else {\n // TODO\n}", "fill or remove the empty else at line 5"),
        ("method-call", "// TODO drop flush\nlog(out\n.flush());", "rework the call to flush() at line 5"),
        (
            "method-call",
            'log("a b"); // TODO too loud\nsave();',
            "change the call to log() at line 3, or add one beside it",
        ),
        (
            "method-call",
            "// TODO enable\n\n// check(count);",
            "restore or replace the commented-out `check(count)` at line 5",
        ),
        ("method-call", "// TODO no Vector\nall = new Vector<>();", "rework the call to new Vector() at line 4"),
        ("return", "save();\n// TODO off by one", "change `return count` at line 5"),
        ("signature", "// TODO use long", "change `int total(int count)` at line 2, then its callers"),
        (
            "other",
            "// TODO\nthrow new UnsupportedOperationException();",
            "replace `throw new UnsupportedOperationException()` at line 4 with a real body",
        ),
        (
            "other",
            "save();\n// TODO slow\nfor (Item item : items) {\n add(item);\n}",
            "plan to rework total() (lines 2-9), starting with `for (Item item : items)` at line 5",
        ),
    ],
)
def test_a_step_names_the_code_and_its_line(strategy, body, expected):
    assert step(strategy, java(body)) == expected


def test_a_placeholder_result_is_named():
    source = "class Cart {\n Item first() {\n // TODO\n return null;\n }\n}"
    assert step("return", source) == "replace `return null` at line 4 with the real result"


def test_an_empty_method_needs_a_body():
    assert step("other", "class Cart {\n void save() {\n // TODO\n }\n}") == "write the body of save() at line 2"


def test_a_quotation_keeps_the_spaces_of_a_string_and_drops_comments():
    assert '`log( "a b")`' in step("try-catch", java('// TODO\nlog(/* loud */"a b");'))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_has_a_step_with_a_line_in_every_position(strategy):
    for case in reference_cases():
        assert "line" in next_step(strategy, case)
