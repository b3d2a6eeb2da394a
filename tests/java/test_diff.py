import pytest

from satdgate.java.diff import tree_edits
from satdgate.java.matching import match_members
from satdgate.java.source import JavaFile


def file(members):
    return JavaFile("Cart.java", f"class Cart {{ {members} }}".encode())


def edits(was, now):
    before, after = file(f"void f() {{ {was} }}"), file(f"void f() {{ {now} }}")
    return {edit[:3] for edit in tree_edits(before, after, before.root, after.root)}


@pytest.mark.parametrize(
    ("was", "now", "expected"),
    [
        ("a( 1 );", "// note\na(1);", set()),
        ("a(1);", "b(1);", {("update", "identifier", "method_invocation")}),
        ("a();", "a(); return;", {("insert", "return_statement", "block")}),
        ("a(x, 1);", "a(x);", {("delete", "decimal_integer_literal", "argument_list")}),
        ("a(); b();", "b(); a();", {("move", "expression_statement", "block")}),
        ("x = a + b;", "x = a - b;", {("update", "-", "binary_expression")}),
    ],
)
def test_edits(was, now, expected):
    assert edits(was, now) == expected


def test_a_difference_deep_in_an_expression_is_one_update():
    [(action, _, _)] = edits("x = " + "(" * 5000 + "1" + ")" * 5000 + ";", "x = " + "(" * 5000 + "2" + ")" * 5000 + ";")
    assert action == "update"


def test_overloads_and_renames_are_matched_by_their_code():
    before = file("void put(int a) { ints.add(a); } void put(char a) { chars.add(a); } int size() { return n + m; }")
    after = file("int count() { return n + m; } void put(Character a) { chars.add(a); } void clear() { n = 0; }")
    pairs = [[member and member.bare[:12] for member in pair] for pair in match_members(before, after)[1:]]
    assert pairs == [
        [b"voidput(char", b"voidput(Char"],
        [b"intsize(){re", b"intcount(){r"],
        [b"voidput(inta", None],
        [None, b"voidclear(){"],
    ]
