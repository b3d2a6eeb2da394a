"""Each debt's fate across a change."""

import pytest

from support import TAGS_ONLY, analysed, java

NULLS = "// TODO handle a null coupon here"
METHOD = f"int total(Coupon coupon) {{\n{NULLS}\nreturn price - coupon.value();\n}}\n"
OTHER = "void clear() { items.clear(); }\n"


def cart(*members, name="Cart"):
    return f"class {name} {{\n{''.join(members)}}}\n"


def statuses(before, after):
    return sorted(debt.status for debt in analysed(before, after).debts)


@pytest.mark.parametrize(
    "after",
    [
        "\n\n" + cart(METHOD, OTHER),
        cart(OTHER, METHOD),
        cart(METHOD.replace("{\n", "\n\t{\n\t\t").replace(" - ", "-"), OTHER),
        cart(METHOD.replace("null coupon", "null\n// coupon"), OTHER),
        cart(METHOD.replace(NULLS, "/* TODO handle a\n * null coupon here */"), OTHER),
        cart(METHOD.replace("total", "sum"), OTHER),
        cart(METHOD.replace("Coupon coupon", "Coupon coupon, int tax"), OTHER),
        cart(METHOD, OTHER, name="Basket"),
    ],
    ids=["shifted", "reordered", "reformatted", "re-wrapped", "restyled", "renamed", "new signature", "class renamed"],
)
def test_existing(after):
    assert statuses(cart(METHOD, OTHER), after) == ["existing"]


def test_moved_to_another_file():
    before = {"Cart.java": cart(METHOD, OTHER), "Till.java": cart(name="Till")}
    [debt] = analysed(before, {"Cart.java": cart(OTHER), "Till.java": cart(OTHER, METHOD, name="Till")}).debts
    assert (debt.status, debt.path, debt.line) == ("moved", "Till.java", 4)
    assert debt.previous[:3] == ("Cart.java", 3, NULLS[3:])


def test_moved_to_another_method():
    after = cart(METHOD.replace(NULLS, ""), OTHER.replace("{", f"{{ {NULLS}\n"))
    assert statuses(cart(METHOD, OTHER), after) == ["moved"]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("TODO handel null", "TODO handle null"),
        ("TODO handle null", "TODO(SHOP-1) handle null"),
        ("TODO(SHOP-1, due 2027-03-01) cache", "TODO cache"),
        ("TODO handle null", "FIXME handle null"),
        ("TODO handle null", "TODO handle null, which the mobile client sends for an empty cart"),
        ("TODO make this a configurable attribute", "TODO: make the rounding mode configurable for each shop"),
        ("TODO", "TODO round the total"),
        ("TODO refactr", "TODO refactor"),
    ],
)
def test_edited(was, now):
    [debt] = analysed(java(f"// {was}"), java(f"// {now}")).debts
    assert (debt.status, debt.text, debt.previous.text) == ("edited", now, was)


def test_splitting_todos_that_a_formatter_had_joined_adds_none():
    before = java("// Sums TODO read the file TODO cache the total")
    after = java("// Sums up.\n// TODO read the file\n// TODO cache the total")
    assert "added" not in statuses(before, after)


def test_moved_and_extended():
    longer = f"{{\n{NULLS}\n// since the mobile client sends none when the cart is empty\n"
    assert statuses(cart(METHOD, OTHER), cart(OTHER.replace("{", longer))) == ["edited"]


@pytest.mark.parametrize("below", ["", "\n// Adds up the prices of all the items that are in the cart"])
@pytest.mark.parametrize(
    ("was", "now"), [("handle null", "add metrics"), ("add logging", "add metrics"), ("fix this", "cache the total")]
)
def test_replaced_by_an_unrelated_debt(was, now, below):
    assert statuses(java(f"// TODO {was}{below}"), java(f"// TODO {now}{below}")) == ["added", "silenced"]


def test_a_copy_is_added_and_is_told_from_the_original():
    before = java("// TODO log\nsave();")
    [original] = analysed(before, before).debts
    copy, kept = analysed(before, java("// TODO log\nload();\n// TODO log\nsave();")).debts
    assert (copy.status, copy.line, kept.status, kept.line) == ("added", 3, "existing", 5)
    assert kept.id == original.id != copy.id


def test_a_stub_paid_here_does_not_excuse_a_new_stub_elsewhere():
    stub = "// TODO Auto-generated method stub\n"
    after = {"Cart.java": java("count++;"), "Till.java": cart(f"void open() {{ {stub} }}", name="Till")}
    assert statuses(java(stub), after) == ["added", "paid"]


def test_a_copy_in_another_file_is_added():
    before = {"Cart.java": cart(METHOD)}
    assert statuses(before, {**before, "Till.java": cart(METHOD, name="Till")}) == ["added", "existing"]


@pytest.mark.parametrize(
    "after",
    [
        METHOD.replace(NULLS, ""),
        METHOD.replace(NULLS, "").replace(" - ", "\n    - "),
        METHOD.replace("TODO ", ""),
        METHOD.replace(NULLS, "// Takes the coupon off."),
    ],
    ids=["deleted", "reformatted", "tag only", "other comment"],
)
def test_silenced(after):
    [debt] = analysed(cart(METHOD, OTHER), cart("\n", after, "void clear() { items = null; }")).debts
    assert (debt.status, debt.line, debt.applied) == ("silenced", 3, None)


@pytest.mark.parametrize(
    ("was", "now", "status"),
    [
        ("/** TODO add Javadoc */\n" + OTHER, "/** Empties the cart. */\n" + OTHER, "paid"),
        ("/** TODO add Javadoc */\n" + OTHER, OTHER, "silenced"),
        ("/** TODO make this thread-safe */\n" + OTHER, "/** Empties the cart. */\n" + OTHER, "silenced"),
        ("// TODO add size()\n\n" + OTHER, "int size() { return n; }\n" + OTHER, "paid"),
        ("// TODO add size()\n\n" + OTHER, OTHER, "silenced"),
        ("// void old() {\n// TODO close\n// }\n\n" + OTHER, OTHER, "deleted"),
        ("// TODO lock\nList items;\n" + OTHER, "List items;\nsynchronized " + OTHER, "paid"),
        ("// TODO lock\nList taxes;\n" + OTHER, "List taxes;\nsynchronized " + OTHER, "silenced"),
    ],
)
def test_debts_that_are_settled_outside_their_subjects_code(was, now, status):
    assert statuses(cart(was), cart(now)) == [status]


def test_a_suppression_left_in_the_method_covers_its_silenced_debt():
    [debt] = analysed(cart(METHOD), cart(METHOD.replace(NULLS, "// satdgate: ignore[silenced-debt]"))).debts
    assert (debt.status, debt.ignored_rules) == ("silenced", {"silenced-debt"})


def test_dropping_the_tag_silences_a_debt_even_where_the_detector_still_sees_it():
    words = "this is an ugly hack and should be removed"
    debts = analysed(java(f"// TODO {words}"), java(f"// {words}"), TAGS_ONLY._replace(detector=True)).debts
    assert {(debt.tag, debt.status) for debt in debts} == {("TODO", "silenced"), (None, "existing")}


def test_silenced_on_the_way_to_another_file():
    after = {"Cart.java": cart(OTHER), "Till.java": cart(METHOD.replace(NULLS, ""), name="Till")}
    assert statuses(cart(METHOD, OTHER), after) == ["silenced"]


@pytest.mark.parametrize("after", [cart(OTHER), cart(OTHER, "boolean isEmpty() { return items.isEmpty(); }"), None])
def test_deleted(after):
    assert statuses(cart(METHOD, OTHER), after) == ["deleted"]


BODY = "int sum = 0;\nlog(count);\nsum += count;\nreturn sum;"


@pytest.mark.parametrize(
    ("old", "new", "applied"),
    [
        ("int count", "int count, int tax", ("signature",)),
        ("count) {", "count) throws IOException {", ("signature",)),
        ("log(count);", "log(count); audit(count);", ("method-call",)),
        ("log(count);", "", ("method-call",)),
        ("log(count);", "if (count > 0) { log(count); }", ("conditional",)),
        ("int sum", "if (isEmpty()) return 0; int sum", ("conditional",)),
        ("log(count);", "try { log(count); } catch (Exception e) { warn(e); }", ("try-catch",)),
        ("return sum", "return round(sum)", ("return",)),
        ("log(count);", "log(count); audit(); if (count < 0) count = 0;", ("method-call", "conditional")),
        ("sum += count", "sum -= count", ("other",)),
        (BODY, "a(); b(); c(); if (d) { e(); } return f();", ("other",)),
    ],
)
def test_paid(old, new, applied):
    method = f"int total(int count) {{\n{NULLS}\n{BODY}\n}}"
    [debt] = analysed(cart(method), cart(method.replace(NULLS, "").replace(old, new, 1))).debts
    assert (debt.status, debt.applied) == ("paid", applied)


def test_a_change_inside_a_string_is_a_change():
    assert statuses(java('// TODO spacing\nlog("a  b");'), java('log("a b");')) == ["paid"]


def test_only_the_debts_of_an_edited_method_are_marked():
    other = OTHER.replace("{", "{ // TODO log\n")
    analysis = analysed(cart(METHOD, other), cart(METHOD.replace("price", "gross"), other))
    assert [debt.subject_changed for debt in analysis.debts] == [True, False]
