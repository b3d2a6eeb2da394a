"""Methods are found by their braces, and must agree with the grammar."""

import pytest

from satdgate.java.members import members
from satdgate.java.source import JavaFile
from satdgate.readability.methods import touched_methods
from satdgate.readability.revision import Revision
from support import java

SOURCE = """\
package shop;

@SuppressWarnings({"unchecked", "rawtypes"})
public class Cart<T extends Comparable<T>> implements Basket {
    private final String brace = "}";

    Cart(int size) { }

    @Retry(on = {Timeout.class}, times = 3)
    public <R> Map<T, List<R>> group(
            Function<T, R> key, @Named("n") int limit) throws IOException, Late {
        return run(new Task() {
            public void call() { /* { */ }
        });
    }

    record Line(String sku, int count) {
        int größe() { return count; }
    }

    enum Size {
        SMALL, LARGE;

        boolean fits(Class<?> type) { return type == Size.class; }
    }

    interface Priced {
        int price();

        default int twice() { return 2 * price(); }
    }
}
"""


def found_in(source, edit=None):
    revision = Revision(JavaFile("Cart.java", source.encode()))
    revision.mark_changed([range(len(revision.code_lines)) if edit is None else edit])
    return sorted(touched_methods(revision), key=lambda method: method.body.start)


def test_methods_are_those_that_the_parser_finds():
    parsed = [
        member for member in members(JavaFile("Cart.java", SOURCE.encode())) if member.kind == "method" and member.body
    ]
    assert [(method.label, len(method.parameters), method.body.stop) for method in found_in(SOURCE)] == [
        (member.label, len(member.parameter_types), member.end) for member in parsed
    ]


def test_only_touched_methods_are_read():
    assert [method.label for method in found_in(SOURCE, range(12, 12))] == ["Cart.group()"]


@pytest.mark.parametrize(
    ("body", "complexity", "nesting"),
    [
        ("if (a) { f(); } else if (b) { g(); } else { h(); }", 3, 1),
        ("for (X x : xs) { if (a && b && c || d) { f(); } }", 5, 2),
        ("for (int i = 0; i < n; i++) if (a) f(); if (b) g();", 4, 2),
        ("do { f(a ? 1 : 0); } while (b);", 3, 1),
        ("try { f(); } catch (E e) { switch (a) { case 1 -> { g(); } default -> h(); } }", 3, 2),
        ("run(() -> { if (a) { f(); } });", 2, 2),
        ('List<?> motif = f("if (a) while (b)");', 0, 0),
    ],
)
def test_cognitive_complexity_and_nesting(body, complexity, nesting):
    [method] = found_in(java(body))
    assert (method.flow.complexity, method.flow.nesting) == (complexity, nesting)
