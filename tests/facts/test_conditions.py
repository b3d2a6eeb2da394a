"""What is read as a condition, a removal promise or a disabled test, and what is not."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satdgate.debt.conditions import read_condition
from satdgate.debt.tickets import find_ticket_shape
from support import analysed

read = partial(read_condition, find_ticket=partial(find_ticket_shape, pattern=None))


def brief(waits):
    return waits and " ".join(filter(None, [waits.kind, waits.dependency, ">" * waits.is_exclusive + waits.value]))


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("TODO remove in 3.0", "version 3.0"),
        ("TODO(SHOP-1) remove in v3", "version 3"),
        ("TODO(SHOP-1) make this final in 4.0", "version 4.0"),
        ("TODO(#12) rename this in 4.0", "version 4.0"),
        ("TODO SHOP-1 rename this in 4.0", "version 4.0"),
        ("TODO(SHOP-1) 4.0: a record", "version 4.0"),
        ("TODO(SHOP-1) use List.of with Java 11", "java 11"),
        ("TODO remove when we bump jackson to 2.15", "dependency jackson 2.15"),
        ("TODO remove when Guava >= 21", "dependency Guava 21"),
        ("TODO remove once we drop JDK 8 and 11", "java >11"),
        ("TODO replace with String.repeat (Java 11)", "java 11"),
        ("TODO use a record when Java 17", "java 17"),
        ("TODO add a test after merge of #12", "ticket #12"),
        ("TODO keep until 3.0 to support old clients", "version 3.0"),
        ("TODO: remove after 2.7", "version >2.7"),
        ("@deprecated since 11, to be removed in 14", "version 14"),
        ("@deprecated remove in the next major release (6.0.0)", "version 6.0.0"),
        ("TODO 4.0: make this final", "version 4.0"),
        ("TODO(4.0) make this final", "version 4.0"),
        ("TODO (kim) in 5.x, merge these two", "version 5.x"),
        ("FIXME keep until version 2.10.1", "version 2.10.1"),
        ("TODO deprecated since 2.0; drop for 3.0.0-RC1", "version 3.0.0-RC1"),
        ("TODO will throw in 2.1, to be removed in 2.2", "version 2.2"),
        ("TODO use isBlank once we drop Java 8", "java >8"),
        ("TODO remove when JDK 1.7 is no longer supported", "java >1.7"),
        ("TODO simplify once Java 11 support is dropped", "java >11"),
        ("TODO use a record when 17 is the minimum", "java 17"),
        ("TODO use a record when we move to Java 17+", "java 17"),
        ("TODO(JDK11) use Files.readString", "java 11"),
        ("TODO inline this when the minimum Java version is at least 21", "java 21"),
        ("TODO remove when we upgrade to Guava 21", "dependency Guava 21"),
        ("TODO remove once we upgrade jackson-databind to 2.15", "dependency jackson-databind 2.15"),
        ("TODO drop once we are on Spring Boot 3.2", "dependency Spring Boot 3.2"),
        ("TODO delete when we drop Spark 3 support", "dependency Spark >3"),
        ("TODO remove once minSdk is 24", "dependency minSdk 24"),
        ("HACK workaround for LIB-7, fixed in netty 4.1.90", "dependency netty 4.1.90"),
        ("TODO with Java 8, test this on lambdas", "java 8"),
        ("TODO remove once SHOP-12 is fixed", "ticket SHOP-12"),
        ("TODO(SHOP-1) remove when #77 is merged", "ticket #77"),
        ("TODO(SHOP-1) enable once that is fixed", "ticket SHOP-1"),
        ("HACK workaround for https://host/a/b/issues/13", "ticket https://host/a/b/issues/13"),
    ],
)
def test_a_condition_is_read(text, condition):
    assert brief(read(text)) == condition


@pytest.mark.parametrize(
    ("text", "is_tentative"),
    [
        ("TODO remove once we upgrade to Pool 3", False),
        ("TODO this will be removed in Pool 3.1", False),
        ("TODO Pool 3: move this out of the lock", True),
        ("TODO remove with Pool 3.1", True),
        ("TODO remove when we stop supporting DataTable V2", True),
    ],
)
def test_only_a_plain_phrase_is_sure_of_a_dependency(text, is_tentative):
    assert read(text).is_tentative == is_tentative


@pytest.mark.parametrize(
    "text",
    [
        "TODO slow since 2.0",
        "TODO this was added in 1.2",
        "TODO deprecated as of 3.1, find a replacement",
        "TODO the field was removed in 2.0",
        "FIXME fails on Java 9",
        "FIXME does not work with Guava 21",
        "TODO add a workaround for Java 8",
        "TODO support HTTP 1.1",
        "TODO check this; it was called until 2.12",
        "TODO do this in step 2",
        "TODO check in section 4.2",
        "TODO retry after 1.5 seconds",
        "TODO remove after 2020-05-04",
        "TODO: kim, 3.22.2006 - is this a bug?",
        "TODO 2. compare the values",
        'TODO use "q=1.0" in the header',
        "TODO(SHOP-12) retry when offline",
        "TODO see #12",
        "TODO the manager fails to start due to #12",
        "TODO inline this after V8 limit is fixed",
        "TODO for v1, we expect no mixed deletes, but may need to add them",
        "TODO remove this once version 1.38 is allowed",
        "TODO we should compile this with 1.8",
        "TODO restore the heuristic as it existed in 1.0",
        "TODO check the removal, as in 2.0 it was allowed",
        "FIXME fails after the upgrade to Guava 21",
        "TODO keep this for Java 8",
        "TODO change this for Java 8 compatibility",
        "TODO remove when we upgrade to 2.15",
        "TODO use API v2",
        "TODO remove this when 1.20.4+ is minimum supported",
        "TODO remove this after 1.20 is the minimum version",
        "TODO check for an exception, as indicated in JAXWS 6.4.2",
        "DEPRECATED 2.4: use total()",
    ],
)
def test_history_and_other_numbers_are_no_conditions(text):
    assert read(text) is None


WORDS = st.sampled_from(
    "TODO remove in after once we drop Java JDK Guava is the minimum to upgrade v 8 17 1.8 3.0 2.x 9999999 "  # noqa: SIM905
    'SHOP-1 #2 fixed workaround for . , : ( ) [ ] {@link } " - + ٣ ² 版本 İ'.split()
)


@given(st.lists(WORDS | st.text(max_size=3), max_size=25), st.sampled_from([" ", ""]))
def test_any_text_gives_a_condition_that_it_states_or_none(words, gap):
    text = gap.join(words)
    waits = read(text)
    assert waits is None or (waits.met is None and waits.value[-1] in text)


@pytest.mark.parametrize("piece", ["1.", "once ", "in 3.0 ", "a", "TODO ", "(", "version ", "Java 8 is ", "AAA"])
def test_a_long_repetitive_comment_ends(piece):
    analysis = analysed(None, f"class A {{\n  // TODO {piece * 20_000} remove in 3.0\n  // {piece * 20_000}\n}}")
    assert analysis.debts


def stated(source):
    return [(debt.origin, debt.line, debt.text, brief(debt.waits)) for debt in analysed(None, source).debts]


def test_a_removal_promise_is_a_debt_without_a_tag():
    source = """\
        class Cart {
          /**
           * The old total.
           * @deprecated Use {@link #total()}. Will be
           *     removed in 3.1.
           */
          int oldTotal() { return 0; }
          // Remove this once we drop Java 8.
          int shim;
        }
    """
    assert stated(source) == [
        ("promise", 4, "@deprecated Use {@link #total()}. Will be removed in 3.1.", "version 3.1"),
        ("promise", 8, "Remove this once we drop Java 8.", "java >8"),
    ]


@pytest.mark.parametrize(
    "comment",
    [
        "/** @deprecated since 2.0, use total() */",
        "/** @deprecated since 2.0; will be removed in a future release */",
        "/** Removes the item. @since 1.2 */",
        "// Entries will be removed after 2.5 seconds",
        "// This API was scheduled for removal in Java 9",
        'String s = "will be removed in 3.1";',
    ],
)
def test_other_talk_of_removal_is_no_promise(comment):
    assert stated(f"class Cart {{\n  {comment}\n  int total;\n}}") == []


def test_a_promise_that_its_annotation_repeats_is_one_debt():
    source = "class Cart {\n  /** Will be removed in 3.1. */\n  @Deprecated // remove in 3.1\n  int total;\n}"
    assert stated(source) == [("promise", 2, "Will be removed in 3.1.", "version 3.1")]


def test_a_tagged_promise_is_one_debt():
    assert stated("class Cart {\n  // TODO will be removed in 3.1\n}") == [
        ("tag", 2, "TODO will be removed in 3.1", "version 3.1")
    ]


@pytest.mark.parametrize(
    ("imported", "annotation", "text", "ticket"),
    [
        ("org.junit.jupiter.api.Disabled", "@Disabled", "@Disabled", None),
        (
            "org.junit.jupiter.api.*",
            '@Disabled(value = "flaky, " +\n "SHOP-3")',
            '@Disabled("flaky, SHOP-3")',
            "SHOP-3",
        ),
        ("org.junit.Ignore", "@Ignore // see SHOP-4", "@Ignore // see SHOP-4", "SHOP-4"),
        ("org.junit.Ignore", "// see SHOP-5\n  @Ignore", "@Ignore", "SHOP-5"),
        ("org.testng.annotations.Ignore", '@Ignore("slow")', '@Ignore("slow")', None),
        ("java.util.List", '@org.junit.Ignore("slow")', '@Ignore("slow")', None),
    ],
)
def test_a_disabled_test_is_a_debt(imported, annotation, text, ticket):
    source = f"import {imported};\nclass CartTest {{\n  {annotation}\n  @Test void adds() {{}}\n}}"
    (debt,) = analysed(None, source).debts
    assert (debt.origin, debt.tag, debt.text, debt.ticket) == ("disabled-test", None, text, ticket)
    assert debt.subject.name == "CartTest.adds()"


@pytest.mark.parametrize(
    ("reason", "condition"),
    [("until we move to Java 17", "java 17"), ("Java 17", None), ("broken after upgrading to Guava 21", None)],
)
def test_a_disabled_test_waits_for_what_its_reason_states(reason, condition):
    source = f'class CartTest {{\n  @org.junit.Ignore("{reason}")\n  void adds() {{}}\n}}'
    assert stated(source)[0][3] == condition


@pytest.mark.parametrize(
    ("imported", "line"),
    [
        ("androidx.room.Ignore", "@Ignore"),
        ("org.junit.jupiter.api.*", "@DisabledOnOs(WINDOWS)"),
        ("org.junit.Ignore", "// @Ignore"),
        ("org.junit.Ignore", '@DisplayName("@Ignore")'),
    ],
)
def test_other_annotations_disable_no_test(imported, line):
    assert stated(f"import {imported};\nclass Cart {{\n  {line}\n  void adds() {{}}\n}}") == []
