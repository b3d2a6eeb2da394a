"""Which comments are tagged debt, and what each one names."""

from datetime import date

import pytest

from support import TAGS_ONLY, analysed, java


def debts(body, settings=TAGS_ONLY):
    return analysed(None, java(body), settings).debts


@pytest.mark.parametrize(
    "comment",
    [
        "// calls toDouble",
        "// hackers may probe this",
        "// phone: XXX-XXX-XXXX",
        "// xxx[] is the supertype of the other arrays",
        "// XXX-XXX-XXXX is the format",
        "// renders the TODO list",
        "// counts open TODO items",
        "// see the\n// TODO above",
        "// hack to get around the class loader",
        "// Todo el stock se recarga",
        "// todo el stock se recarga",
        "// Todo repository for the demo",
        "/** Like {@link Todo}, or {@code Todo.of(1)}. */",
        "/** Matches {@code // TODO: x} and <code>FIXME</code>. */",
        "/**\n * <pre>\n * // TODO: your code here\n * </pre>\n */",
        "// see https://h/TODO and Status.TODO",
        '// print("TODO");',
        "// the getXXX methods, XXX.java, <XXX> and a code like XXX",
        "/** @since TODO */",
        "// @todoist and TODO_LIST",
        "// nothing left\n// to do: return",
        "// count = count + 1;",
        "/* Licensed under the Apache License, Version 2.0. You may not use this file except in compliance. */",
    ],
)
def test_no_tag(comment):
    assert debts(comment) == []


@pytest.mark.parametrize(
    ("comment", "tag", "text"),
    [
        ("// TODO", "TODO", "TODO"),
        ("//TODO:cache", "TODO", "TODO:cache"),
        ("// todo: recargar", "TODO", "todo: recargar"),
        ("// todo add a test", "TODO", "todo add a test"),
        ("// ToDo - tidy", "TODO", "ToDo - tidy"),
        ("// TO DO: tidy", "TODO", "TO DO: tidy"),
        ("// FIX ME later", "FIXME", "FIX ME later"),
        ("// fixme leaks", "FIXME", "fixme leaks"),
        ("// hack: sleep", "HACK", "hack: sleep"),
        ("// saves memory @todo measure", "TODO", "saves memory @todo measure"),
        ("// XXX slow", "XXX", "XXX slow"),
        ("// NOPMD TODO: split this", "TODO", "TODO: split this"),
        ("/** Sums.\n * @todo round\n * @return it */", "TODO", "todo round"),
        ("/** <b>TODO</b> round */", "TODO", "TODO round"),
        ("// TODO Auto-generated method stub", "TODO", "TODO Auto-generated method stub"),
        ("// Sums. This is a HACK for Windows", "HACK", "This is a HACK for Windows"),
        ("// wrong for nulls - FIXME", "FIXME", "wrong for nulls - FIXME"),
        ("// TODO/FIXME: round", "TODO", "TODO/FIXME: round"),
        ("// TODO drop this HACK", "TODO", "TODO drop this HACK"),
        ("// TODO bring back\n// count = round(count);", "TODO", "TODO bring back"),
        ("// TODO round\n// Adds up the prices of all the items", "TODO", "TODO round"),
        ("/** Sums.\n * @param count how many\n * @return TODO\n */", "TODO", "@return TODO"),
        ("// TODO round\n//\n// Adds it up.", "TODO", "TODO round"),
        ("count++; // TODO round\n// Adds it up.", "TODO", "TODO round"),
        ("count++; // TODO round\n         // down", "TODO", "TODO round down"),
        ('String u = "https://h/TODO"; // FIXME retry', "FIXME", "FIXME retry"),
        ('String t = """\n  // TODO no\n  """; // FIXME retry', "FIXME", "FIXME retry"),
        ('char quote = \'"\'; // FIXME "retry"', "FIXME", 'FIXME "retry"'),
        ("if ( // TODO negative?\n count > 0) count++;", "TODO", "TODO negative?"),
    ],
)
def test_one_tag(comment, tag, text):
    assert [(debt.tag, debt.text) for debt in debts(comment)] == [(tag, text)]


def test_last_line_without_a_newline():
    assert [debt.line for debt in analysed(None, "class A {}\n// TODO more").debts] == [2]


def test_two_tags_in_one_javadoc_are_two_debts_on_their_own_lines():
    javadoc = "/**\n * Sums.\n *\n * TODO(A1-1) round\n *\n * FIXME overflows\n */"
    found = analysed(None, "\n" * 8 + f"class A {{\n{javadoc}\nint sum() {{ return 0; }} }}").debts
    assert [(debt.line, debt.ticket, debt.subject.name) for debt in found] == [
        (13, "A1-1", "A.sum()"),
        (15, None, "A.sum()"),
    ]


def test_a_wrapped_sentence_is_one_debt_with_its_ticket():
    [debt] = debts("// TODO this breaks once the\n// cart is shared, see SHOP-7, so\n// lock it")
    assert (debt.line, debt.ticket) == (3, "SHOP-7")
    assert debt.text == "TODO this breaks once the cart is shared, see SHOP-7, so lock it"


@pytest.mark.parametrize(
    "ticket",
    [
        "ABC-12",
        "#12",
        "o/r#12",
        "JDK-8012345",
        "bug 56724",
        "bug56724",
        "b/123456",
        "https://h/o/r/issues/12",
        "https://h/jira/browse/ABC-12",
        "https://h/show_bug.cgi?id=12",
    ],
)
@pytest.mark.parametrize("form", ["// TODO({}) x", "// TODO: x, see {}.", "// {} TODO: x"])
def test_tickets(form, ticket):
    assert [debt.ticket for debt in debts(form.format(ticket))] == [ticket]


@pytest.mark.parametrize(
    "text", ["UTF-8", "SHA-256", "JSR-310", "ISO-8859-1", "JDK-17", "step #1", "&#12;", "https://h/manual/ABC-12#3"]
)
def test_not_tickets(text):
    assert [debt.ticket for debt in debts(f"// TODO handle {text}")] == [None]


def test_a_ticket_pattern_replaces_the_default():
    found = debts("// TODO ABC-1\n// TODO shop 2", TAGS_ONLY._replace(ticket_pattern=r"shop \d"))
    assert [debt.ticket for debt in found] == [None, "shop 2"]


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("(SHOP-1, due 2027-03-01)", date(2027, 3, 1)),
        (" drop by 2027/3/1", date(2027, 3, 1)),
        (" keep until\n// March 1st, 2027", date(2027, 3, 1)),
        (" drop before 1 Mar 2027", date(2027, 3, 1)),
        (" 2019-04-02 jd: cache this", None),
        ("(jd, 2019-04-02)", None),
        (" due 2027-02-30", None),
        (" due 01/02/2027", date(2027, 2, 1)),
        (" due 31.01.2027", date(2027, 1, 31)),
        (" migrate rows created before 2020-01-01", None),
        (" must be created before 2020-01-01", date(2020, 1, 1)),
    ],
)
def test_due_dates(text, due):
    assert [debt.due for debt in debts(f"// TODO{text}")] == [due]


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("(jd) x", "jd"),
        ("(ABC-1, jd): x", "jd"),
        (" @jd x", "@jd"),
        ("(ABC-1) @jd x", "@jd"),
        ("(ABC-1, due 2027-03-01)", None),
    ],
)
def test_owners(text, owner):
    assert [debt.owner for debt in debts(f"// TODO{text}")] == [owner]


def test_a_custom_tag_is_matched_literally():
    found = debts("// [DEBT] slow\n\n// D E B T, DEBT and TODO", TAGS_ONLY._replace(tags=("[DEBT]",)))
    assert [(debt.tag, debt.line) for debt in found] == [("[DEBT]", 3)]


def test_a_custom_word_is_a_tag_where_a_tag_stands_and_not_in_prose():
    found = debts("// nocommit\n\n// a quick hack around\n\n// HACK x", TAGS_ONLY._replace(tags=("NOCOMMIT", "hack")))
    assert [(debt.tag, debt.line) for debt in found] == [("NOCOMMIT", 3), ("hack", 7)]


@pytest.mark.parametrize("comment", ["// TODO/XXX(AB-1) x", "// TODO(AB-1) XXX x", "// TODO(AB-1): XXX: x"])
def test_a_second_tag_in_one_remark_is_kept(comment):
    assert [(debt.tag, debt.other_tags, debt.ticket) for debt in debts(comment)] == [("TODO", ("XXX",), "AB-1")]


def test_a_suppression_belongs_to_its_own_debt_unless_it_has_a_line_to_itself():
    found = debts("// satdgate: ignore[quick-win]\n// TODO a satdgate: ignore[untracked-debt]\n// TODO b")
    assert [debt.ignored_rules for debt in found] == [{"quick-win", "untracked-debt"}, {"quick-win"}]


def test_subjects():
    source = """
        // TODO Cart
        package shop;
        class Cart { // TODO Cart
          int items; // TODO Cart.items
          // TODO Cart.Cart()
          @Inject Cart() {}
          static { /* TODO Cart.<initializer> */ }
          void pay() {
            run(() -> { /* TODO Cart.pay() */ });
            run(new Runnable() { public void run() { /* TODO Cart.pay().run() */ } });
          }
          enum Kind { A, /* TODO Cart.Kind.A */
            B }
          // TODO Cart
        }
    """
    found = analysed(None, source).debts
    assert len(found) == 9
    assert [f"TODO {debt.subject.name}" for debt in found] == [debt.text for debt in found]
