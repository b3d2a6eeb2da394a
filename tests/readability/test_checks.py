"""Each check, apart from the model: what it says must be true, new, and at its line."""

import pytest

from orders import CLEAR, CRYPTIC, MAGIC, NESTED, UNDOCUMENTED, edited, with_lines, with_method
from satdgate.java.source import JavaFile
from satdgate.readability.check_names import CHECK_NAMES
from satdgate.readability.checks.registry import KINDS, find_flaws
from satdgate.readability.file_diff import FileDiff


def flaws(before, after):
    files = (JavaFile("Orders.java", text.encode()) for text in (before, after))
    return find_flaws(FileDiff.between(*files, tags=("TODO",)))


def said(before, after):
    lines = after.split("\n")
    return [(flaw.kind.check, flaw.message, lines[flaw.line_index].strip()) for flaw in flaws(before, after)]


ONE_LINE = [
    ("// total = round(total);", "commented-out-code", "1 line of commented-out code"),
    ("/* log(total); */", "commented-out-code", "1 line of commented-out code"),
    ("System.out.println(total);", "debug-leftover", "1 print to the console"),
    ("if (false) { total++; }", "debug-leftover", "1 constant condition: `if (false)`"),
    ("int discount = 0;", "unused-code", "1 unused variable: `discount`"),
    ("total++; audit(total);", "broken-layout", "1 crammed statement"),
    ("if (open) { if (ready) { total++; } }", "broken-layout", "1 crammed statement"),
    ("  total++;", "broken-layout", "1 misindented line"),
    ("audit(total,customer);", "broken-layout", "1 missing space"),
    (f"audit({'total + ' * 15}total);", "long-line", "a line of 141 columns"),
    ("audit(open && ready || billed);", "tangled-condition", "a condition of 3 parts, mixing && and ||"),
    ("total = open ? 1 : ready ? 2 : 0;", "tangled-condition", "2 ?: operators in one statement"),
    ("audit(open == true);", "tangled-condition", "1 needless true or false literal"),
    ("audit(a(b(c(d(total)))));", "dense-expression", "5 calls and brackets in one statement, 5 deep"),
    ("total = total * 107 / 100;", "magic-value", "2 unexplained numbers: `107`, `100`"),
    ("int tmp = total;", "cryptic-name", "1 name with no meaning: `tmp`"),
    ("// Auto-generated method stub", "empty-comment", "1 IDE template comment"),
    ("audit(new java.util.Date());", "clumsy-idiom", "1 fully qualified name: `java.util.Date`"),
]


@pytest.mark.parametrize(("line", "check", "message"), ONE_LINE)
def test_a_flawed_line(line, check, message):
    assert (check, message, line.strip()) in said(CLEAR, with_lines(line))


@pytest.mark.parametrize("line", [case[0] for case in ONE_LINE])
def test_a_flaw_that_was_there_already_does_not_count(line):
    before = with_lines(line)
    assert said(before, edited(("int total = 0;", "int total = 1;"), source=before)) == []


@pytest.mark.parametrize("line", [case[0] for case in ONE_LINE if not case[0].startswith(" ")])
def test_a_flaw_that_only_moved_does_not_count(line):
    moved = edited(("        int total = 0;\n", f"        {line}\n        int total = 0;\n"))
    assert said(with_lines(line), moved) == []


@pytest.mark.parametrize(
    ("after", "check", "message", "on_the_line"),
    [
        (NESTED, "deep-nesting", "nesting 2 -> 5", "if (!order.isCancelled()) {"),
        (
            NESTED,
            "complex-method",
            "more branches to follow (cognitive complexity 4 -> 15)",
            "if (!order.isCancelled()) {",
        ),
        (CRYPTIC, "cryptic-name", "`total` became `t`", "int t = 0;"),
        (MAGIC, "magic-value", "2 unexplained numbers: `5000`, `499`", "return order.price() >= 5000 ? 0 : 499;"),
        (UNDOCUMENTED, "lost-comment", "the Javadoc was removed, while the code stays", "public int amountDue"),
        (
            with_lines(*["total++;"] * 30),
            "long-method",
            "a method that grew from 12 to 42 lines",
            "public int amountDue",
        ),
        (
            with_method("    void add(A a, B b, C c, Map<D, E> d, F f) {}\n"),
            "many-parameters",
            "5 parameters",
            "void add",
        ),
        (with_method("    private void idle() {}\n"), "unused-code", "1 unused private method: `idle`", "private void"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_flaw_of_several_lines(after, check, message, on_the_line):
    assert any(found[:2] == (check, message) and found[2].startswith(on_the_line) for found in said(CLEAR, after))


BLOCK = (
    "Invoice invoice = customer.latestInvoice();",
    "invoice.setAmountInCents(total);",
    "ledger.record(invoice, customer);",
)


def test_a_copy_names_its_original():
    once = with_lines(*BLOCK, "total++;")
    assert said(once, with_lines(*BLOCK, "total++;", *BLOCK))[0][1] == "lines 33-35 repeat lines 29-31"
    reworded = (*BLOCK[:2], BLOCK[2].replace("record", "records"))
    assert said(once, with_lines(*BLOCK, "total++;", *reworded))[0][1] == "lines 33-35 nearly repeat lines 29-31"


def test_indentation_is_held_to_the_files_own_kind():
    tabbed = CLEAR.replace("    ", "\t")
    assert said(CLEAR, CLEAR.replace("        int total", "\t\tint total"))[0][1].startswith("1 tab-indented line")
    assert said(tabbed, tabbed.replace("\t\tint total", "        int total"))[0][1].startswith("1 space-indented line")
    assert said(tabbed, with_lines("total++;").replace("    ", "\t")) == []


@pytest.mark.parametrize(
    "lines",
    [
        ['log("if (a == true) { int x=42; } // y();");'],
        ['log("""', "        if(a == true){ int x=42; }", '        """);'],
        ["log('{', '\"');"],
        ["// 42 is the answer if a == true"],
        ["// The ledger rounds the total down (see the contract);"],
        ["// ledger.record() may throw an exception which wraps another,"],
        ["// orders.size() > customer.limit()"],
        ["// Member received orders to reconcile;"],
        ["audit(total); // Math.max(101, 100)"],
        ["// TODO round the total"],
        ["switch (total) {", "case 0:", "    break;", "default:", "    total--;", "}"],
        ["audit(total,", "        customer);"],
    ],
    ids=lambda lines: lines[0],
)
def test_sound_lines_have_no_flaw(lines):
    assert said(CLEAR, with_lines(*lines)) == []


def test_a_renamed_constant_was_not_inlined():
    renamed = edited((" SHIPPING_CENTS", " POSTAGE_CENTS"), ("FREE_SHIPPING_CENTS", "FREE_FROM_CENTS"))
    assert said(CLEAR, renamed) == []


def test_a_literal_is_no_earlier_name():
    found = said(with_lines("audit(customer, false);"), with_lines("audit(customer, ni);", "Face ni = next();"))
    assert not any("became" in message for _, message, _ in found)


def test_a_sample_in_javadoc_is_not_commented_out_code():
    assert (
        said(CLEAR, edited(("     *\n", "     * <pre>\n     * orders.amountDue(kim);\n       pay();\n     * </pre>\n")))
        == []
    )


def test_removing_a_debt_loses_no_explanation():
    assert said(with_lines("// TODO round the total down"), CLEAR) == []


def test_the_policy_knows_every_check():
    assert sorted({kind.check for kind in KINDS}) == sorted(CHECK_NAMES)
