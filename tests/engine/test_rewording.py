"""An old note in other words does not block a commit. A new note does, even if an old one goes from beside it."""

import pytest

from support import java

SET_UP = "Prices prices = catalogue.pricesFor(customer.country());"
GOES_ON = "ledger.record(customer, prices.sumOf(items), clock.now());"


@pytest.fixture
def blocks(repo):
    def is_blocked(before, after):
        repo.commit(before if isinstance(before, dict) else {"Cart.java": before})
        repo.stage(after if isinstance(after, dict) else {"Cart.java": after})
        return any(found["rule"] == "untracked-debt" for found in repo.report()["violations"])

    return is_blocked


def cart(*members):
    return "class Cart {\n" + "\n".join(members) + "\n}\n"


@pytest.mark.parametrize(
    ("was", "now", "is_new"),
    [
        ("check - is the discount never set?", "the discount is never written", False),
        ("implement", "implement, for coupons and for gift cards", False),
        ("remove this field once all shops are migrated", "remove this field once no saved cart has it", False),
        ("rounding fails for taxed sums and for large refunds", "rounding fails when a refund is in yen", False),
        ("handle the null case", "handle the timeout case", True),
        ("validate the billing address", "validate the shipping address", True),
        ("retry on a timeout", "log the timeout", True),
        ("cache this once it is measured", "inline this once the old client is gone", True),
        ("add retry logic for the payment gateway client", "add retry logic for inventory lookup service", True),
        ("这里是不是需要加一个缓存", "这里是不是需要校验一下参数", True),
    ],
)
def test_a_note_is_replaced_and_the_code_below_it_changes(blocks, was, now, is_new):
    before, after = java(f"{SET_UP}\n// TODO {was}\nsave();"), java(f"{SET_UP}\n// TODO {now}\nstore(prices);")
    assert blocks(before, after) == is_new


@pytest.mark.parametrize(
    ("was", "now", "is_new"),
    [
        ("check if we want to make the currency symbol configurable", "make the currency symbol configurable", False),
        ("Make this work.", "Make this work.\n// return catalogue.pricesFor(customer)", False),
        (
            "go back to Sku keys if Sku.equals is fixed to compare the vendor and the size",
            "drop this wrapper if Sku.equals is fixed to compare the vendor and the size",
            False,
        ),
        ("close the input stream", "close the output stream", True),
        ("remove", "remove the cache when it is full", True),
        ("return null", "find out why the old client cannot cope when we return null", True),
    ],
)
def test_a_note_goes_with_its_method_and_one_arrives_in_another(blocks, was, now, is_new):
    before = cart(f"void load() {{\n// TODO {was}\n{SET_UP} }}")
    assert blocks(before, cart(f"int size(int limit) {{\n// TODO {now}\n\nreturn limit; }}")) == is_new


def test_a_note_is_reworded_while_its_code_moves_to_another_method(blocks):
    before = cart(f"void pay() {{ open(); lock(); audit();\n// TODO can we detect double payments?\n{GOES_ON} }}")
    after = cart(
        "void pay() { open(); lock(); audit(); record(); }",
        f"void record() {{\n// TODO double payments go unnoticed\n{GOES_ON} }}",
    )
    assert not blocks(before, after)


def test_a_bare_tag_is_commented_out_with_its_code(blocks):
    rest = "(customer, prices) -> ledger.record(customer, prices.sumOf(items)));"
    assert not blocks(java(f"on(CHECKOUT, // TODO\n{rest}"), java(f"// on(CHECKOUT, /* TODO */ {rest}"))


@pytest.mark.parametrize(
    ("was", "now", "is_new"),
    [
        ("这里需要抛出异常，需要优化", "需要优化抛出异常", False),  # noqa: RUF001
        (
            "speed up PriceScopeImpl and TaxScopeImpl, which are needed for adding and\n// {rest}",
            "speed up PriceLogic and TaxLogic, which are needed for adding and\n// {rest}",
            False,
        ),
        ("speed up the prices\n// Used for {rest}", "document the taxes\n// Used for {rest}", True),
    ],
)
def test_a_note_goes_from_one_file_and_one_arrives_in_another(blocks, was, now, is_new):
    rest = "ignoring coupons, to avoid the high recursion costs of long chains of discounts"
    before = {"Cart.java": java(f"// TODO {was.format(rest=rest)}\nsave();"), "Till.java": java("open();", "Till")}
    after = {"Cart.java": java("store();"), "Till.java": java(f"// TODO {now.format(rest=rest)}\nopen();", "Till")}
    assert blocks(before, after) == is_new
