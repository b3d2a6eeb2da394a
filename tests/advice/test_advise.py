"""Advice from the real network."""

import random
import re

import pytest

from satdgate.debt.advice.advise import advise, suggestions
from satdgate.debt.advice.model import shipped_model
from satdgate.debt.extract import find_tagged
from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.java.source import JavaFile
from satdgate.results import STRATEGIES
from support import PROJECT, java

SAMPLE = (PROJECT / "training" / "advice" / "reference.java").read_text(encoding="utf-8")


def opened(source):
    file = JavaFile("Cart.java", source.encode())
    return file, [found.debt for found in find_tagged(file, DEFAULT_TAGS, None)]


def advised(source):
    return advise(*opened(source))


def chance(strategy, body):
    return advised(java(body))[0].probabilities[strategy]


def test_only_a_persons_debt_in_a_method_is_advised():
    source = "// TODO a\nclass A {\n// TODO b\nint x;\nvoid f() {\n// TODO Auto-generated method stub\n\n// TODO c\n}}"
    assert [advice is not None for advice in advised(source)] == [False, False, False, True]


def test_the_network_reads_the_comment_and_the_code():
    assert chance("conditional", "// TODO check for null\nsave();") > chance("conditional", "// TODO rename\nsave();")
    caught = "try { save(); } catch (Exception e) {\n// TODO improve\n}"
    assert chance("try-catch", caught) > 2 * chance("try-catch", "save();\n// TODO improve")


def test_only_confident_advice_is_shown_and_it_explains_itself():
    everything = list(filter(None, advised(SAMPLE)))
    assert {bool(advice.suggested) for advice in everything} == {True, False}
    for advice in everything:
        assert tuple(advice.probabilities) == STRATEGIES
        is_confident = max(advice.probabilities.values()) >= shipped_model().threshold
        assert bool(advice.suggested) == bool(advice.next_step) == bool(advice.evidence) == is_confident
        for shown in advice.evidence:
            assert re.sub(r"^\d+ x |^// |\.\.\.$", "", shown) in SAMPLE or shown.endswith(("-line method", " branch"))


@pytest.mark.parametrize(
    ("high", "expected"),
    [
        ({"return": 0.59}, ()),
        ({"method-call": 0.6, "return": 0.9}, ("return", "method-call")),
        ({"other": 0.7, "conditional": 0.6}, ("other",)),
        ({"other": 0.6, "conditional": 0.7}, ("conditional",)),
    ],
)
def test_suggestions_are_ranked_and_other_stands_alone(high, expected):
    assert suggestions(dict.fromkeys(STRATEGIES, 0.1) | high, 0.6) == expected


def test_a_debts_advice_depends_on_neither_order_nor_company():
    file, debts = opened(SAMPLE)
    assert advise(file, debts[::-1])[::-1] == advise(file, debts) == [advise(file, [debt])[0] for debt in debts]


def test_line_endings_and_a_byte_order_mark_change_nothing():
    assert advised("\ufeff" + SAMPLE.replace("\n", "\r\n")) == advised(SAMPLE)


def test_broken_and_foreign_code_is_survived():
    chance_ = random.Random(1)
    count = 0
    for _ in range(40):
        text = list(SAMPLE)
        for _ in range(12):
            text[chance_.randrange(len(text))] = chance_.choice(["", "{", "}", "(", '"', "é", "名", "²", "\n", "/*"])
        count += sum(advice is not None for advice in advised("".join(text)))
    assert count > 50


def test_nesting_deeper_than_the_recursion_limit():
    body = "".join(f"if (count == {number}) {{ // TODO case {number}\n" for number in range(1200)) + "}" * 1200
    assert sum(advice is not None for advice in advised(java(body))) == 1200


def test_both_advice_rules_run_on_the_network(repo):
    policy = "rules:\n  costly-debt: {level: warning, strategies: [method-call], min-confidence: 0.6}\n"
    repo.commit({".satdgate.yaml": policy + "  quick-win: {level: notice, min-confidence: 0.6}\n"})
    repo.stage({"Cart.java": SAMPLE})
    assert "costly-debt" in {violation["rule"] for violation in repo.report()["violations"]}
    repo.commit()
    repo.stage({"Cart.java": SAMPLE.replace("checkout();", "checkout(true);")})
    assert "quick-win" in {violation["rule"] for violation in repo.report()["violations"]}
