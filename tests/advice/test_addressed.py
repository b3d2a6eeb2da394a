"""Whether an edit dealt with the debt whose comment it removed, by the real network."""

import pytest

from satdgate.debt.addressed.edit import hunks, pieces
from satdgate.debt.addressed.score import Scorer
from satdgate.debt.extract import find_tagged
from satdgate.java.members import members
from satdgate.java.source import JavaFile
from support import java

STEPS = "\n".join(f"Line line{number} = lines.get({number});\nprint(line{number});" for number in range(5))
OPEN = java(f"// TODO reject a negative count\nreserve(count);\n{STEPS}\nlog(total);")
FIXED = java(f"if (count < 0) throw new NegativeCount();\nreserve(count);\n{STEPS}\nlog(total);")
UNRELATED = java(f"reserve(count);\n{STEPS}\nlog(subtotal);")


def method(source):
    return members(JavaFile("Cart.java", source.encode()))[1]


def scored(before, after):
    old = method(before)
    return Scorer()(find_tagged(old.file, ("TODO",), None)[0].debt, old, method(after))


def test_a_fix_scores_high_and_an_unrelated_edit_low():
    (fixed, is_fix_flagged), (unrelated, is_flagged) = scored(OPEN, FIXED), scored(OPEN, UNRELATED)
    assert fixed > 0.9
    assert unrelated < 0.4
    assert (is_fix_flagged, is_flagged) == (False, True)


def test_layout_is_no_edit():
    [hunk] = hunks(pieces(method(OPEN)), pieces(method(UNRELATED.replace("(", "(\n  "))))
    assert (hunk.removed.split(), hunk.added.split()) == ([b"log(total);"], [b"log(", b"subtotal);"])


@pytest.mark.parametrize("body", ["", "}", "a();" * 20_000])
def test_any_edit_can_be_scored(body):
    assert 0 <= scored(OPEN, java(body))[0] <= 1


@pytest.mark.parametrize(("after", "rules"), [(FIXED, []), (UNRELATED, [("unaddressed-debt", "notice")])])
def test_the_status_stays_paid_and_only_an_unrelated_edit_gets_a_notice(repo, after, rules):
    repo.commit({"Cart.java": OPEN})
    repo.stage({"Cart.java": after})
    report = repo.report()
    [debt] = report["debts"]
    assert (debt["status"], debt["addressed"]) == ("paid", scored(OPEN, after)[0])
    assert [(each["rule"], each["level"]) for each in report["violations"]] == rules
