import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satdgate.debt.detector.untagged import find_untagged
from satdgate.java.source import JavaFile
from support import java

ADMISSIONS = [
    "this is ugly, but the parser leaves us no choice",
    "Temporary workaround until the billing service is fixed",
    "not sure why this is needed",
    "Ideally we would cache the prices, but this will do for now.",
    "There must be a better way to find the owner.",
    "kludge: sleep so that the listener has time to start",
    "This should probably be moved to the Order class",
    "a bit of a hack to get at the private field",
    "Refunds are not implemented yet",
]
ORDINARY = [
    "// add the item to the cart",
    "// the total should be zero after clearing",
    "// is the cart empty?",
    "// write to a temporary file, then rename it",
    "// hackers may probe this",
    "// Todo el stock se recarga",
    "// mark the row as dirty",
    "// fall through",
    "// ---------------------------------------------",
    "/** Returns the fixed price, or null if the item is not for sale. */",
    "/** Removes the item. Does nothing if it is not in the cart.\n * @param item the item that should be removed\n */",
    "/** @throws UnsupportedOperationException if the currency is not supported */",
    "/** This class is not thread-safe. Callers must hold the cart's lock. */",
    "/** @deprecated use {@link #total()} instead. */",
    "/** Finds bugs in broken orders, and reports each problem to the listener. */",
    "/** {@inheritDoc} */",
]
COMMENTED_OUT = [
    "// int total = cart.total();\n// if (total > limit) {\n//     return false;\n// }",
    '// System.out.println("this is an ugly hack, not sure why it works");',
    '// throw new UnsupportedOperationException("not implemented yet");',
    "// applyWorkaround(uglyHack, temporaryFix);",
    "// return broken ? null : maybe.get();",
    "/* for (Item item : items) {\n     fix(item);\n   } */",
]
LICENCES = [
    """Licensed under the Apache License, Version 2.0 (the "License"); you may not use this file except in compliance
    with the License. Unless required by applicable law or agreed to in writing, software distributed under the License
    is distributed on an "AS IS" BASIS, WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.""",
    """This program is distributed in the hope that it will be useful, but WITHOUT ANY WARRANTY; without even the
    implied warranty of MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE. You should have received a copy of the GNU
    General Public License along with this program; if not, write to the Free Software Foundation.""",
    """Copyright (c) 2027 Shop Ltd. THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND. IN NO EVENT SHALL
    THE AUTHORS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY. DO NOT ALTER OR REMOVE THIS FILE HEADER.""",
]


def found(source):
    return find_untagged(JavaFile("Cart.java", source.encode()).comments)


@pytest.mark.parametrize("text", ADMISSIONS)
def test_an_admission_is_found(text):
    [finding] = found(java(f"// {text}"))
    assert (finding.line, finding.text) == (3, text)
    assert 0.5 < finding.confidence <= 1


@pytest.mark.parametrize("comment", ORDINARY + COMMENTED_OUT)
def test_ordinary_comments_and_commented_out_code_are_quiet(comment):
    assert found(comment) == []


@pytest.mark.parametrize("opener", ["/*", "/**"])
@pytest.mark.parametrize("licence", LICENCES)
def test_licence_headers_are_quiet(licence, opener):
    assert found(f"{opener} {licence} */") == []


def test_a_finding_is_the_admitting_passage_of_a_long_javadoc():
    [finding] = found("""
        /**
         * Sums the prices of all items in the cart.
         *
         * <p>Discounts are applied first. This is an ugly workaround
         * for a bug in the tax service.
         *
         * @param count the number of items
         * @return the sum, in cents
         */""")
    assert (finding.line, finding.text) == (5, "This is an ugly workaround for a bug in the tax service.")


def test_a_remark_after_commented_out_code_is_found():
    [finding] = found("// cart.clear();\n// cart.save(); // not sure why this breaks")
    assert (finding.line, finding.text) == (2, "not sure why this breaks")


def test_adjoining_admissions_are_one_finding_and_separate_ones_two():
    first, second = "This is ugly.", "There must be a better way."
    assert [each.text for each in found(f"// {first}\n// {second}")] == [f"{first} {second}"]
    assert [each.line for each in found(f"// {first}\n// Sum the prices.\n// {second}")] == [1, 3]


def test_the_same_comment_twice_is_found_on_each_line():
    assert [each.line for each in found("// this is ugly\nint a;\n// this is ugly")] == [1, 3]


def test_a_directive_changes_neither_text_nor_confidence():
    [plain], [marked] = found("// this is ugly"), found("// this is ugly satdgate: ignore[unmarked-debt]")
    assert plain[1:] == marked[1:]


@given(
    st.lists(
        st.sampled_from([*ADMISSIONS, "Sums the prices.", "Then; save it, e.g. to disk."]), min_size=1, max_size=8
    ),
    st.integers(15, 120),
    st.integers(0, 12),
    st.booleans(),
)
def test_wrapping_and_indentation_change_nothing(sentences, width, indent, as_block):
    text = " ".join(sentences)
    lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    lines = ["/*", *(f" * {line}" for line in lines), " */"] if as_block else [f"// {line}" for line in lines]
    wrapped = "\n".join(" " * indent + line for line in lines)
    assert [each[2:] for each in found(wrapped)] == [each[2:] for each in found(f"// {text}")]


@given(st.text())
def test_any_text_can_be_read(text):
    assert all(finding.text for finding in found(f"/* {text} this is ugly */"))


@pytest.mark.parametrize("piece", ["a", "a.", "{@code ", '("', "<code>", " ", "?", "A-", "1.", "/", "Aa"])
def test_a_huge_comment_is_read_to_its_end(piece):
    findings = found(f"// not sure why, ugly hack {piece * 100_000}\n//\n// This is an ugly workaround.")
    assert findings[-1].text.endswith("This is an ugly workaround.")


def test_the_gate_warns_of_untagged_debt_and_says_nothing_else(repo):
    repo.stage({"Cart.java": java("// Count first.\n// This is an ugly workaround for the tax bug.")})
    report = repo.report()
    [debt] = report["debts"]
    assert (debt["tag"], debt["line"], debt["text"]) == (None, 4, "This is an ugly workaround for the tax bug.")
    assert [(each["rule"], each["level"]) for each in report["violations"]] == [("unmarked-debt", "warning")]
    assert repo.satdgate("check").stderr == ""
