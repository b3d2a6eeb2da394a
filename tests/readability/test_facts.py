"""Reasons are built from facts, so each fact must be true and point at its place."""

import pytest

from orders import CLEAR, CRYPTIC, LITTERED, MAGIC, NESTED, UNDOCUMENTED, edited
from satdgate.java.members import members
from satdgate.java.source import JavaFile
from satdgate.readability.comparison import Comparison
from satdgate.readability.complexity import shape_of
from satdgate.readability.features import facts_of, measure_change
from support import java


def facts(before, after):
    change = Comparison(JavaFile("Orders.java", before.encode()), JavaFile("Orders.java", after.encode()))
    return {fact.text: fact for fact in facts_of(change, measure_change(change))}


def harms(before, after):
    return [text for text, fact in facts(before, after).items() if fact.lean < 0]


@pytest.mark.parametrize(
    ("worse", "harm", "on_the_line", "gain"),
    [
        (NESTED, "nesting 2 → 5 in amountDue()", "int amountDue", "nesting 5 → 2 in amountDue()"),
        (NESTED, "a guard clause became nesting in amountDue()", "amountDue", "a guard clause flattens amountDue()"),
        (CRYPTIC, "`total` renamed `t` (and 1 more)", "int t = 0", "`t` renamed `total` (and 1 more)"),
        (MAGIC, "2 more magic numbers", "5000", "constant FREE_SHIPPING_CENTS extracted (and 1 more)"),
        (LITTERED, "2 more unused imports", "java.util.Map", "2 fewer unused imports"),
        (LITTERED, "1 more unused variable", "int count", "1 fewer unused variable"),
        (LITTERED, "1 more line of commented-out code", "// count", "1 fewer line of commented-out code"),
        (UNDOCUMENTED, "4 fewer lines of Javadoc", "int amountDue", "4 more lines of Javadoc"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_harm_has_its_place_and_undoing_it_is_a_gain(worse, harm, on_the_line, gain):
    fact = facts(CLEAR, worse)[harm]
    assert fact.lean < 0
    assert on_the_line in worse.split("\n")[fact.line - 1]
    assert facts(worse, CLEAR)[gain].lean > 0


def test_extracting_a_method_is_told_from_adding_one():
    assert "isOpen() extracted" in facts(NESTED, CLEAR)
    audited = edited(
        ("        return total;\n    }\n", "        audit();\n        return total;\n    }\n"),
        ("    public boolean has", "    private void audit() {\n        log.write();\n    }\n\n    public boolean has"),
    )
    assert not [text for text in facts(CLEAR, audited) if "extracted" in text]


def test_a_loop_that_becomes_a_stream():
    loop = java("for (Item item : items) {\n  if (item.isFree()) {\n    count++;\n  }\n}")
    stream = java("count += items.stream().filter(Item::isFree).count();")
    assert "a loop became a stream in total()" in facts(loop, stream)


def test_layout_is_held_to_the_files_own_conventions():
    spaced = edited(("        int total", "\t\tint total"))
    assert "1 more tab-indented line among spaces" in harms(CLEAR, spaced)
    tabbed = CLEAR.replace("    ", "\t")
    assert "1 more space-indented line among tabs" in harms(
        tabbed, tabbed.replace("\t\tint total", "        int total")
    )
    assert harms(tabbed, tabbed.replace("\t\treturn total;", "\t\ttotal++;\n\t\treturn total;")) == []


@pytest.mark.parametrize(
    "statement",
    [
        'log("if (a == true) { int x = 42; }");',
        'log("""\n        if(a == true){ int x=42; }\n        """);',
        "// 42 is the answer if a == true",
    ],
)
def test_text_is_not_read_as_code(statement):
    assert harms(CLEAR, edited(("        return total;", f"        {statement}\n        return total;"))) == []


def test_an_import_that_only_javadoc_uses_is_used():
    linked = edited(
        ("import java.util.List;", "import java.util.List;\nimport java.util.Map;"), ("cents", "{@link Map}")
    )
    assert harms(CLEAR, linked) == []


def test_removing_the_last_use_of_an_import_leaves_it_unused():
    assert facts(CLEAR, edited(("new ArrayList<>()", "List.of()")))["1 more unused import"].line == 3


@pytest.mark.parametrize(
    ("body", "cognitive", "nesting"),
    [
        ("if (a) { f(); } else if (b) { g(); } else { h(); }", 3, 1),
        ("for (X x : xs) { if (a && b && c || d) { f(); } }", 5, 2),
        ("do { f(a ? 1 : 0); } while (b);", 3, 1),
        ("try { f(); } catch (E e) { switch (a) { case 1 -> g(); default -> h(); } }", 3, 2),
        ("run(() -> { if (a) { f(); } });", 2, 1),
        ('List<?> motif = f("if (a) while (b)");', 0, 0),
    ],
)
def test_cognitive_complexity_and_nesting(body, cognitive, nesting):
    method = members(JavaFile("Cart.java", java(body).encode()))[1]
    assert shape_of(method)[:2] == (cognitive, nesting)
