"""A tidy class, and edits that make it harder to read or simply add to it."""

from textwrap import dedent, indent

CLEAR = """\
package shop;

import java.util.ArrayList;
import java.util.List;

/** Prices the orders of one customer. */
public class Orders {
    private static final int FREE_SHIPPING_CENTS = 5000;
    private static final int SHIPPING_CENTS = 499;

    private final List<Order> orders = new ArrayList<>();

    /**
     * Adds up what the customer still owes.
     *
     * @param customer whose orders to count
     * @return the amount in cents
     */
    public int amountDue(Customer customer) {
        if (customer == null) {
            return 0;
        }
        int total = 0;
        for (Order order : orders) {
            if (isOpen(order, customer)) {
                total += order.price() + shippingCost(order);
            }
        }
        return total;
    }

    private boolean isOpen(Order order, Customer customer) {
        return order.belongsTo(customer) && !order.isPaid() && !order.isCancelled();
    }

    private int shippingCost(Order order) {
        return order.price() >= FREE_SHIPPING_CENTS ? 0 : SHIPPING_CENTS;
    }

    public boolean hasOrders() {
        return !orders.isEmpty();
    }
}
"""


def edited(*replacements, source=CLEAR):
    for old, new in replacements:
        assert old in source, old
        source = source.replace(old, new)
    return source


def _between(start, end):
    return CLEAR[CLEAR.index(start) : CLEAR.index(end)]


def with_method(method):
    return CLEAR.removesuffix("}\n") + f"\n{method}}}\n"


def with_lines(*lines):
    """At the end of amountDue(), from line 29."""
    return edited(("        return total;", "".join(f"        {line}\n" for line in lines) + "        return total;"))


NESTED = edited(
    (
        _between("        if (customer == null)", "    private int shippingCost"),
        """\
        int total = 0;
        if (customer != null) {
            for (Order order : orders) {
                if (order.belongsTo(customer)) {
                    if (!order.isPaid()) {
                        if (!order.isCancelled()) {
                            total += order.price() + shippingCost(order);
                        }
                    }
                }
            }
        }
        return total;
    }

""",
    )
)
CRYPTIC_NAMES = (("total", "t"), ("Order order", "Order o"), ("order.", "o."), ("(order,", "(o,"), ("(order)", "(o)"))
CRYPTIC = edited(*CRYPTIC_NAMES)
MAGIC = edited(
    (_between("    private static final int FREE", "    private final List"), ""),
    ("FREE_SHIPPING_CENTS", "5000"),
    ("SHIPPING_CENTS", "499"),
)
CRAMMED = edited(
    (
        _between("        if (customer == null)", "    private boolean isOpen"),
        "        if(customer==null)return 0;int total=0;\n"
        "      for(Order order:orders){if(isOpen(order,customer)){total+=order.price()+shippingCost(order);}}\n"
        "        return total;\n    }\n\n",
    )
)
LITTERED = edited(
    ("import java.util.List;\n", "import java.util.List;\nimport java.util.Map;\nimport java.util.Set;\n"),
    ("        int total = 0;\n", "        int total = 0;\n        int count = 0;\n        // count = orders.size();\n"),
    ("isOpen(order, customer))", "isOpen(order, customer) == true)"),
)
UNDOCUMENTED = edited((_between("    /**\n", "    public int amountDue"), ""), (_between("/** Pr", "public class"), ""))
TANGLED = edited(*CRYPTIC_NAMES[:3], CRYPTIC_NAMES[4], ("FREE_SHIPPING_CENTS ?", "5000 ?"), source=NESTED)
_LOOP = _between("        for (Order order", "        return total;")


def _under(condition, code):
    return f"        if ({condition}) {{\n{indent(code, '    ')}        }}\n"


BURIED = edited((_LOOP, _under("open", _under("ready", _under("billed", _LOOP)))))
_METHOD = _between("    public int amountDue", "    private boolean isOpen")
ONE_LINE = edited((_METHOD, f"    {' '.join(_METHOD.split())}\n\n"))

_CHARGE = _between("            if (isOpen", "        }\n        return total;")
COMMENTED_OUT = edited((_CHARGE, indent(indent(dedent(_CHARGE), "// "), " " * 12)))
PASTED_TWICE = edited((_LOOP, _LOOP * 3))
THREE_DEEP = edited((_LOOP, _under("open", _LOOP)))

WORSE = {
    "commented out": COMMENTED_OUT,
    "pasted": PASTED_TWICE,
    "buried": BURIED,
    "one line": ONE_LINE,
    "nested": NESTED,
    "cryptic": CRYPTIC,
    "magic": MAGIC,
    "crammed": CRAMMED,
    "littered": LITTERED,
    "undocumented": UNDOCUMENTED,
    "tangled": TANGLED,
}
ORDINARY = {
    "a method": with_method("    public int count() {\n        return orders.size();\n    }\n"),
    "a documented method": with_method(
        """\
    /**
     * Cancels every order of a customer that has not been paid.
     *
     * @param customer whose orders to cancel
     * @return how many were cancelled
     */
    public int cancelUnpaid(Customer customer) {
        int cancelled = 0;
        for (Order order : orders) {
            if (order.belongsTo(customer) && !order.isPaid()) {
                order.cancel();
                cancelled++;
            }
        }
        return cancelled;
    }
"""
    ),
    "a fix": edited(("customer == null", "customer == null || customer.isClosed()")),
    "a debt": edited(("        return total;", "        // TODO check for overflow\n        return total;")),
    "a call": edited(("        return total;", "        customer.recordBalance(total);\n        return total;")),
}
