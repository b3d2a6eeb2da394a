"""Tags, tickets and dates as people really write them."""

from datetime import date

import pytest

from support import TAGS_ONLY, analysed, java


def debts(body, settings=TAGS_ONLY):
    return analysed(None, java(body), settings).debts


@pytest.mark.parametrize(
    "comment",
    [
        "//TODO检查库存",
        "// あとでTODO",
        "// TODO재고 확인",
        "// TODOตรวจสอบ",
        "//todo优化",
        "// Todo add validation",
        "// todo list all users",
        "// WARNING/TODO: add validation",
        "// TODOs: add validation",
        "// TODO/kim add validation",
        "\\u002f\\u002f TODO hidden",
        "/\\uu002a \\u0054ODO hidden */",
    ],
)
def test_a_todo(comment):
    assert [(debt.tag, debt.line) for debt in debts(comment)] == [("TODO", 3)]


@pytest.mark.parametrize(
    "comment",
    [
        "// todo el stock, y todo lo demás",
        "// todo o estoque",
        "// método todoíto",
        "// 获取XXX的信息",
        "// Moves the task from TODO to DONE",
        "// Moves the task from\n// TODO to DONE",
        "// Creates a new TODO for the user",
        "// Gives the TodoList its own\n// todo surface, as the others have",
        "// fails as in: sending request XXX to node XXX: refused",
        '/**\n * <pre class="code">\n * // TODO: your code\n * </pre>\n */',
        "/**\n * <PRE>\n * // TODO: your code\n * </PRE>\n */",
        "/**\n * {@snippet :\n * class A { void f() { if (x) { } } // TODO: more\n * }\n * }\n */",
        "/// Use:\n/// ```java\n/// run(); // TODO: your code\n/// ```",
        'String escaped = "\\\\u002f\\\\u002f TODO";',
    ],
)
def test_no_tag(comment):
    assert debts(comment) == []


def test_a_coined_tag_counts_in_lower_case_and_an_english_one_does_not():
    settings = TAGS_ONLY._replace(tags=("STOPSHIP", "REVIEW"))
    found = debts("// stopship points at staging\nf();\n// review the order first", settings)
    assert [debt.tag for debt in found] == ["STOPSHIP"]


@pytest.mark.parametrize("comment", ["// TODO\n// TODO", "// todo\n// fixme", "/* FIXME\n * XXX */"])
def test_bare_tags_on_consecutive_lines_are_two_debts(comment):
    assert [(debt.line, debt.is_noise) for debt in debts(comment)] == [(3, True), (4, True)]


@pytest.mark.parametrize("form", ["// {}", "/** {} */"])
@pytest.mark.parametrize("text", ["TODO return Builder<B> not Supplier<I>", "TODO use <B> or <i> here"])
def test_the_text_is_as_typed(form, text):
    assert [debt.text for debt in debts(form.format(text))] == [text]


@pytest.mark.parametrize(
    ("comment", "ticket"),
    [
        ("// TODO(API-12)", "API-12"),
        ("// TODO(CP-1234)", "CP-1234"),
        ("// TODO#12", "#12"),
        ("// TODO:8698 Encode the domain", "8698"),
        ("// TODO-9539: hook up the slot", "9539"),
        ("// TODO(AB#1234)", "AB#1234"),
        ("// TODO [W-1234567]", "W-1234567"),
        ("// TODO flaky test #4521", "#4521"),
        ("// TODO: crbug.com/40417 - x", "crbug.com/40417"),
        ("// TODO 等SHOP-12修好再删", "SHOP-12"),
        ("// TODO round the total SHOP-12", "SHOP-12"),
        ("// TODO drop this once SHOP-12 is fixed", "SHOP-12"),
        ("// TODO(CVE-2021-44228) upgrade", "CVE-2021-44228"),
        ("// Workaround for https://h/a/b/issues/13\n// TODO remove once that is fixed", "https://h/a/b/issues/13"),
        ("f(); // TODO drop this\n// https://h/a/b/issues/13", "https://h/a/b/issues/13"),
        ("f(); // TODO names do not\n// work in Oak (see\n// https://h/a/b/issues/13)", "https://h/a/b/issues/13"),
        ("f(); // TODO see https://h/a/b/\n// issues/13", "https://h/a/b/issues/13"),
    ],
)
def test_tracked(comment, ticket):
    assert [debt.ticket for debt in debts(comment)] == [ticket]


@pytest.mark.parametrize(
    "link",
    [
        "https://dev.azure.com/shop/web/_workitems/edit/1234",
        "https://issues.chromium.org/u/1/issues/40417",
        "https://issues.chromium.org/40417",
        "https://bugs.eclipse.org/123456",
        "https://bugs.launchpad.net/shop/+bug/123456",
        "https://trello.com/c/Ab3dEf9h",
    ],
)
def test_a_trackers_link_is_a_ticket_and_no_owner(link):
    assert [(debt.ticket, debt.owner) for debt in debts(f"// TODO({link}) x")] == [(link, None)]


@pytest.mark.parametrize(
    "comment",
    [
        "// TODO loop only to SIZE-1",
        "// TODO support EAN-13",
        "// TODO add a parser for MT-940 statements",
        "// TODO handle ORA-00942",
        "// TODO remove in Q3-2027",
        "// TODO-1 x",
        "// TODO 2019 Kim: round",
        "// TODO 1250 is too few",
        "// TODO handle CVE-2021-44228",
        '/** TODO round\n * <a href="#1">notes</a> */',
        "// TODO bring back\n// for (int i = SIZE-1; i > 0; i--) {",
        "// SHOP-12: rounding rules\n// TODO cache this",
    ],
)
def test_untracked(comment):
    assert [debt.ticket for debt in debts(comment)] == [None]


def test_the_repositorys_own_keys_settle_a_doubt_and_show_in_the_help(repo):
    repo.commit({"Cart.java": java("count++;")}, "SHOP-7 Add a cart, in UTF-8")
    repo.stage(
        {"Cart.java": java("// TODO shop-3 round\nf();\n// TODO handle SHOP-12 here\nf();\n// TODO handle EAN-13 here")}
    )
    report = repo.report()
    assert [debt["ticket"] for debt in report["debts"]] == ["SHOP-3", "SHOP-12", None]
    [advice] = [found["help"] for found in report["violations"] if found["rule"] == "untracked-debt"]
    example = advice.split("as in ")[1].split(", or")[0]
    assert example == "TODO(SHOP-<number>)"
    assert [(debt.ticket, debt.owner) for debt in debts(f"// {example} x")] == [(None, None)]


def test_a_commit_with_a_plain_ticket_reads_no_commit_message(repo, tmp_path):
    repo.commit({"Cart.java": java("count++;")})
    repo.stage({"Cart.java": java("// TODO(SHOP-12) round")})
    assert repo.report(env={"GIT_TRACE": str(tmp_path / "trace")})["passed"]
    assert "rev-list" not in (tmp_path / "trace").read_text()


@pytest.mark.parametrize(
    ("comment", "is_due"),
    [
        ("[before: 2020-05-04] TODO: SHOP-1 x", True),
        ("TODO(SHOP-1) remove after 2020-05-04", True),
        ("TODO(SHOP-1) drop these overloads after 2020-05-04", True),
        ("TODO(SHOP-1) add tests before 2020-05-04", True),
        ("TODO(SHOP-1) orders before 2020-05-04 have no currency", False),
        ("TODO(SHOP-1) fails for instants before 2020-05-04", False),
        ("TODO(SHOP-1) the offset is wrong after 2020-05-04", False),
        ("TODO(SHOP-1) ignore invoices before 2020-05-04", False),
    ],
)
def test_a_deadline_is_told_from_a_date_in_the_data(comment, is_due):
    assert [debt.due for debt in debts(f"// {comment}")] == [date(2020, 5, 4) if is_due else None]


@pytest.mark.parametrize(
    "header",
    [
        "/** The id is generated by the database; do not change it. */\n",
        "/**\n * An order. Its number is\n * generated by the database; do not change it.\n */\n",
        "// Generated by GitHub Copilot\n",
        "// This file was automatically generated with an AI assistant, and reviewed.\n",
        "import lombok.Generated;\n@Generated ",
    ],
)
def test_a_hand_written_file_is_judged(header):
    assert len(analysed(None, header + java("// TODO round")).debts) == 1


@pytest.mark.parametrize(
    "statement",
    [
        "switch (o) { case final String s -> f(); case @NonNull Long n -> g(); default -> {} }",
        "switch (o) { case Shape.Box(final int x, @A(1) Size.Big(var y)) when x > 1 -> f(); default -> {} }",
        "switch (o) { case Red _, Blue(_) -> f(); case 1, 2 -> g(); default -> {} }",
        "if (o instanceof Shape.Box(var x)) f();",
    ],
)
def test_newer_java_costs_no_subject_and_no_verdict(statement):
    def source(body):
        constructor = "Cart(int n) { check(n); this(); } void log(String @NonNull ... lines) {}"
        return f"import module java.base;\nclass Cart {{ {constructor}\nvoid pay(Object o) {{\n{body}\n}} }}\n"

    analysis = analysed(source(statement), source(f"{statement}\n// TODO x"), TAGS_ONLY._replace(readability=True))
    assert ([debt.subject.name for debt in analysis.debts], analysis.skipped) == (["Cart.pay()"], [])
    assert analysis.files[0].readability is not None


def test_a_compact_source_file_has_subjects():
    found = analysed(None, "// TODO a\nString name = null;\nvoid main() {\n// TODO b\n}\n").debts
    assert [debt.subject.name for debt in found] == ["name", "main()"]
