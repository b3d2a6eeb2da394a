"""Seeded properties of extraction and tracking, over generated classes and arbitrary bytes."""

import textwrap
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from satdgate.engine.settings import Settings
from satdgate.java.source import JavaFile
from satdgate.results import REMOVED
from support import analysed

WORDS = "handle the null case cache this total, see ABC-12 a HACK todo to do: list. FIXME: XXX due 2027-03-01".split()  # noqa: SIM905
STATEMENTS = ["count++;", "log(count);", 'log("// TODO no");', "if (count > 0) { save(); }", "char c = '\"';"]

remarks = st.builds(
    lambda tag, words: " ".join([tag, *words]),
    st.sampled_from(["TODO", "FIXME:", "XXX", "Note"]),
    st.lists(st.sampled_from(WORDS), max_size=12),
)
bodies = st.lists(st.tuples(remarks, st.sampled_from(STATEMENTS)), max_size=3)
classes = st.dictionaries(st.sampled_from(["total", "clear", "merge", "load"]), bodies).map(lambda d: list(d.items()))
FRAGMENTS = [*"{}()[];\"'\\\n\r\0#@", "//", "/*", "*/", '"""\n', "TODO", " due ", "2027-13-01", "class A", "void f()"]
junk = st.lists(st.sampled_from([each.encode() for each in FRAGMENTS]) | st.binary(max_size=4), max_size=60).map(
    b"".join
)


def write(methods, width=200, indent="  ", newline="\n"):
    lines = ["class Cart {"]
    for name, body in methods:
        lines.append(f"{indent}void {name}(int count) {{")
        for remark, statement in body:
            wrapped = textwrap.wrap(remark, width, break_long_words=False, break_on_hyphens=False)
            lines += [f"{indent * 2}// {line}" for line in wrapped] + [indent * 2 + statement]
        lines.append(indent + "}")
    return newline.join([*lines, "}"]).encode()


def descendants(node):
    return [node, *(below for child in node.named_children for below in descendants(child))]


def count(before, after):
    return Counter(debt.status for debt in analysed(before, after).debts)


@given(classes, st.integers(8, 60), st.sampled_from(["", "\t", "    "]), st.sampled_from(["\n", "\r\n"]))
def test_reformatting_changes_no_debt(methods, width, indent, newline):
    assert set(count(write(methods), write(methods, width, indent, newline))) <= {"existing"}


@given(classes, st.randoms())
def test_reordering_methods_changes_no_debt_and_no_id(methods, random):
    before, after = write(methods), write(random.sample(methods, len(methods)))
    debts = analysed(before, after).debts
    assert all(debt.status == "existing" for debt in debts)
    assert sorted(debt.id for debt in debts) == sorted(debt.id for debt in analysed(None, before).debts)


@given(classes)
def test_renaming_a_file_adds_and_removes_nothing(methods):
    renamed = write(methods).replace(b"Cart", b"Basket")
    assert set(count({"Cart.java": write(methods)}, {"shop/Basket.java": renamed})) <= {"moved"}


@given(classes, classes)
def test_swapping_the_sides_turns_added_into_removed(one, other):
    forwards, backwards = count(write(one), write(other)), count(write(other), write(one))
    assert forwards["added"] == sum(backwards[status] for status in REMOVED)


@given(classes, classes)
def test_ids_are_unique_within_a_report(one, other):
    ids = [debt.id for debt in analysed(write(one), write(other)).debts]
    assert len(ids) == len(set(ids))


@given(classes)
def test_the_lexer_and_the_grammar_agree_on_what_is_a_comment(methods):
    file = JavaFile("Cart.java", write(methods))
    parsed = [node.start_byte for node in descendants(file.root) if node.type.endswith("comment")]
    assert [comment.start for comment in file.comments] == parsed


@given(junk, junk)
def test_no_bytes_crash_the_engine(before, after):
    analysis = analysed(before, after, Settings())
    lines = max(len(side.splitlines()) for side in (before, after))
    assert all(1 <= debt.line <= lines for debt in analysis.debts)


@given(st.text() | st.lists(st.sampled_from([*WORDS, *FRAGMENTS, "by 1 Mayday 2027", "(", "https://"])).map(" ".join))
def test_no_text_after_a_tag_hides_it_or_crashes_the_ticket_and_date_parsers(text):
    comment = "// TODO: " + text.replace("\0", "")
    debt = analysed(None, f"class A {{}}\n{comment}".encode(errors="replace")).debts[0]
    assert (debt.line, debt.tag) == (2, "TODO")
