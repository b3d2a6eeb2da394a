"""Each candidate for a next step states a true fact about the user's own code."""

import pytest

from satdgate.debt.advice.cases import cases
from satdgate.debt.advice.steps import candidates
from satdgate.debt.advice.steps.references import References
from satdgate.debt.advice.steps.scene import Scene, topics_of
from satdgate.debt.extract import find_tagged
from satdgate.java.source import JavaFile
from support import java


def steps(source, ask="decide"):
    """Of the first debt."""
    file = JavaFile("Cart.java", source.encode())
    debts = [found.debt for found in find_tagged(file, ("TODO",), None)]
    case = next(cases(file, debts))
    return candidates(Scene(case.debt, case.place, References(file), topics_of(debts)), ask)


def cart(*members):
    """Each line of the members follows the class's first line."""
    return "class Cart {\n" + "\n".join(members) + "\n}\n"


@pytest.mark.parametrize(
    ("handling", "expected"),
    [
        ("", "the empty `catch (IOException e)`, line 5, which hides failures of `save()` (line 4)"),
        ("e.printStackTrace();", "`catch (IOException e)`, line 5, which only prints failures of `save()` (line 4)"),
        ("throw new Unsaved();", "the `throw` at line 7, which drops the cause `e` from `save()` (line 4)"),
        (
            "throw new RuntimeException(e);",
            "line 7, where failures of `save()` (line 4) become a bare `RuntimeException`",
        ),
        ("throw new Unsaved(e);", None),
    ],
)
def test_what_a_catch_does_with_its_exception(handling, expected):
    source = java(f"try {{\nsave();\n}} catch (IOException e) {{\n// TODO don't catch this\n{handling}\n}}")
    assert steps(source).get("catch_clause") == (expected and f"start at: {expected}")


@pytest.mark.parametrize(
    ("finder", "ask", "source", "expected"),
    [
        (
            "disabled_code",
            "test",
            java("// TODO enable\n// check(count);\n// check(0);"),
            "start at: the commented-out `check(count)`, lines 4-5",
        ),
        ("disabled_code", "fix", java("// TODO breaks on input such as\n// check(count);"), None),
        (
            "stub",
            "implement",
            cart("Item find(String sku) {\n// TODO implement\nreturn null;\n}", "void add() { find(a); }"),
            "start at: `find()`, line 2, which only does `return null` and ignores `sku`; "
            "it is called in add() (line 6)",
        ),
        ("stub", "implement", java("// TODO implement"), None),
        (
            "unused_parameters",
            "implement",
            cart("void draw(int x, Color borderColor, int y) {\n// TODO support borders\nplot(x);\n}"),
            "start at: the parameter `borderColor`, which draw() never uses",
        ),
        (
            "missing_documentation",
            "document",
            cart("/** TODO document\n* @param sku its code */", "Item find(String sku, int count) { return a; }"),
            "start at: `find()`, line 4, whose Javadoc has no text for `@param count` and `@return`",
        ),
        (
            "unchecked_test",
            "test",
            cart("@Test void pays() {\ncart.pay();\n// TODO verify the total\n}"),
            "start at: `pays()`, line 2, which asserts nothing; its last call is at line 3",
        ),
        ("unchecked_test", "test", cart("@Test void pays() {\nAssert.assertTrue(a);\n// TODO more\n}"), None),
        (
            "unlocked_field",
            "concurrency",
            cart("int sold;", "Cart() { sold = 0; }", "void sell() {\n// TODO not thread safe\nsold++;\n}"),
            "start at: `sold`, line 2, which is changed without a lock in sell() (line 6)",
        ),
        (
            "unlocked_field",
            "concurrency",
            cart("int sold;", "synchronized void sell() {\n// TODO is this thread safe?\nsold++;\n}"),
            None,
        ),
        (
            "literal",
            "implement",
            java("// TODO make this configurable\nwait(5000);\nretry(5000, 15000);"),
            "start at: the literal `5000`, line 4, also at line 5",
        ),
        (
            "costly_loop",
            "optimize",
            java("// TODO slow\nfor (Item a : items)\nfor (Item b : items) compare(a, b);"),
            "start at: `for (Item b : items)`, line 5, which runs again for each turn of the loop at line 4",
        ),
        (
            "copied_statement",
            "fix",
            java("// TODO wrong zone\nclock.setZone(Zones.byName(home));\nsave();\nclock.setZone(Zones.byName(home));"),
            "see also: line 6, with the same `clock.setZone(Zones.byName(home))`",
        ),
        (
            "moving_subject",
            "restructure",
            cart("int rate;", "// TODO move to Tax", "int tax(int net) { return net * rate; }"),
            "start at: `tax()`, line 4, which depends on `rate`",
        ),
        (
            "named_member",
            "restructure",
            cart("void pay() {\n// TODO use roundUp()\n}", "int roundUp(int a) { return a; }"),
            "see also: `roundUp()`, line 5",
        ),
        ("named_member", "restructure", cart("void pay() {\n// TODO use Tax.roundUp()\n}", "void roundUp() {}"), None),
        (
            "related_member",
            "implement",
            cart("void pay() {\n// TODO apply the gift card too\n}", "Card giftCard;"),
            "see also: `giftCard`, line 5",
        ),
        ("twin_debts", "fix", java("// TODO round\na();\n// TODO round\nb();"), "see also: the same TODO at line 5"),
        (
            "related_debts",
            "fix",
            java("// TODO(SHOP-1) round\na();\n// TODO(SHOP-1) convert\nb();\n// TODO(SHOP-2) convert"),
            "see also: more debt under SHOP-1 at line 5",
        ),
    ],
)
def test_a_finder(finder, ask, source, expected):
    assert steps(source, ask).get(finder) == expected


OLD = "// TODO remove\nprivate void old(int a) {}"


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ([OLD, "void pay() { old(1); this.old(2); }"], "`old()` is private, and called in pay() (line 4)"),
        ([OLD, 'void pay() { log("old(1)"); } // old(1)'], "`old()` is private and never called"),
        ([OLD, "void pay() { other.old(1); }"], None),  # it may be another Cart
        ([OLD, "void old() {}", "void pay() { old(); }"], None),
        (["// TODO remove\n@Inject private void old() {}"], None),
        (["// TODO remove\npublic void old() {}"], None),
        (
            ["// TODO remove\nprivate int old;", "void a(int old) { this.old = old; }", "int b() { return old; }"],
            "`old` is private, and changed in a() (line 4); read in b() (line 5)",
        ),
    ],
)
def test_only_sure_uses_are_counted(members, expected):
    assert steps(cart(*members), "remove").get("subject_usage") == (expected and f"affects: {expected}")


def test_many_lines_are_counted_rather_than_listed():
    source = java("".join(f"// TODO round\nstep{number}();\n" for number in range(7)))
    assert steps(source)["twin_debts"] == "see also: the same TODO at lines 5, 7, 9 and 3 more"


def test_a_comment_that_points_at_nothing_has_no_candidate():
    assert steps(java("// TODO think about this\nsave();")) == {}


def test_debts_are_not_alike_for_linking_to_one_tracker():
    link = "https://issues.example.com/jira/browse"
    assert steps(java(f"// TODO {link}/SHOP-1 round\na();\n// TODO {link}/SHOP-2 convert\nb();")) == {}


def test_an_ide_stub_gets_no_step_but_for_its_catch():
    assert steps(cart("int size() {\n// TODO Auto-generated method stub\nreturn 0;\n}")) == {}
    assert "catch_clause" in steps(java("try { a(); } catch (Exception e) {\n// TODO Auto-generated catch block\n}"))


def test_a_name_with_too_many_uses_to_list_is_not_called_unused():
    assert "subject_usage" not in steps(cart(OLD, "void pay() {", "old(1);" * 500, "}"), "remove")
