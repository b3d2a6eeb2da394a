"""Advice from the real networks."""

import random
import re

import pytest

from satdgate.debt.advice.advise import advise, suggestions
from satdgate.debt.extract import find_stated
from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.java.source import JavaFile
from satdgate.reports.advice import advice_lines
from satdgate.results import STRATEGIES
from support import PROJECT, java

SAMPLE = (PROJECT / "training" / "advice" / "reference.java").read_text(encoding="utf-8")


def opened(source, tags=DEFAULT_TAGS):
    file = JavaFile("Cart.java", source.encode())
    return file, [found.debt for found in find_stated(file, tags, None)]


def advised(source, tags=DEFAULT_TAGS):
    file, debts = opened(source, tags)
    advise(file, debts)
    return debts


def told(debts):
    return [(debt.ask, debt.kind, debt.is_vague, debt.advice) for debt in debts]


@pytest.mark.parametrize(
    ("text", "ask", "kind"),
    [
        ("this is ugly, move it to its own class", "restructure", "design"),
        ("add support for gift cards", "implement", "implementation"),
        ("don't swallow this exception", "errors", "implementation"),
        ("remove this once the old checkout is gone", "remove", "design"),
        ("add more tests", "test", "test"),
        ("this is a bug, it gives the wrong total for empty carts", "fix", "defect"),
        ("too slow, cache the result", "optimize", "design"),
        ("check that count is not negative", "validate", "implementation"),
        ("should this be synchronized?", "concurrency", "defect"),
        ("document this method", "document", "documentation"),
    ],
)
def test_the_ask_is_read_from_the_comment(text, ask, kind):
    [debt] = advised(java(f"// TODO {text}"))
    assert (debt.ask, debt.kind, debt.is_vague) == (ask, kind, False)


def test_every_debt_has_an_ask_and_only_a_persons_debt_in_a_method_has_strategies():
    source = "// TODO rename this class\nclass A {\n// TODO not thread safe\nint x;\n"
    debts = advised(source + "void f() {\n// TODO Auto-generated method stub\n\n// TODO add tests\n}}")
    assert [debt.ask for debt in debts] == ["restructure", "concurrency", "unclear", "test"]
    assert [bool(debt.advice and debt.advice.probabilities) for debt in debts] == [False, False, False, True]
    assert advised("// TODO document this package\npackage shop;")[0].ask == "document"


def test_a_promise_and_a_disabled_test_ask_for_what_they_are():
    source = "class A {\n/** @deprecated will be removed in 3.1 */\n@Deprecated void old() {}\nvoid pay() { old(); }\n"
    promise, disabled = advised(source + "@Disabled @Test void pays() {}\n}")
    assert (promise.ask, disabled.ask) == ("remove", "test")
    assert advice_lines(promise)[-1] == "affects: `old()` is called in pay() (line 4) of this file"


@pytest.mark.parametrize(
    ("comment", "is_vague"),
    [
        ("TODO", True),
        ("FIXME ???", True),
        ("TODO Auto-generated method stub", True),
        ("TODO review the generated test code and remove the default call to fail.", False),
        ("TODO(SHOP-12)", False),
        ("TODO 负数的数量应该被拒绝", False),
        ("TODO rechazar cantidades negativas antes de sumar", False),
    ],
)
def test_vagueness(comment, is_vague):
    assert advised(java(f"// {comment}"))[0].is_vague == is_vague


def test_a_policys_own_tag_is_not_read_as_a_word():
    assert advised(java("// LATER"), ("LATER",))[0].is_vague


def test_the_strategies_follow_the_comment_and_the_code():
    def chance(strategy, body):
        return advised(java(body))[0].advice.probabilities[strategy]

    assert chance("conditional", "// TODO check for null") > 2 * chance("conditional", "// TODO rename")
    caught = "try { save(); } catch (Exception e) {\n// TODO improve\n}"
    assert chance("try-catch", caught) > 2 * chance("try-catch", "save();\n// TODO improve")


def test_an_empty_catch_is_pointed_at():
    [debt] = advised(java("try {\nsave();\n} catch (IOException e) {\n// TODO don't catch this\n}"))
    opinion, step = advice_lines(debt)
    assert opinion.startswith("asks for: error handling")
    assert step.startswith("start at: the empty `catch (IOException e)`, line 5")


def test_nothing_is_printed_without_a_step():
    [debt] = advised(java("// TODO add support for gift cards\nsave();"))
    assert debt.ask
    assert advice_lines(debt) == []


def test_a_suggestion_explains_itself_in_the_users_own_words():
    everything = [debt.advice for debt in advised(SAMPLE) if debt.advice and debt.advice.probabilities]
    assert {bool(advice.suggested) for advice in everything} == {True, False}
    for advice in everything:
        assert tuple(advice.probabilities) == STRATEGIES
        assert bool(advice.suggested) == bool(advice.evidence)
        for shown in advice.evidence:
            assert re.sub(r"^\d+ x |^// |\.\.\.$", "", shown) in SAMPLE or shown.endswith(("-line method", " branch"))


@pytest.mark.parametrize(
    ("high", "ask", "expected"),
    [
        ({"return": 0.59}, None, ()),
        ({"method-call": 0.6, "return": 0.9}, None, ("return", "method-call")),
        ({"method-call": 0.6, "return": 0.9}, "remove", ("method-call",)),
        ({"other": 0.9}, "document", ()),
        ({"other": 0.7, "conditional": 0.6}, "fix", ("other",)),
        ({"other": 0.6, "conditional": 0.7}, "fix", ("conditional",)),
    ],
)
def test_suggestions_are_ranked_fit_the_ask_and_other_stands_alone(high, ask, expected):
    assert suggestions(dict.fromkeys(STRATEGIES, 0.1) | high, 0.6, ask) == expected


def test_advice_does_not_depend_on_the_order_of_the_debts():
    file, debts = opened(SAMPLE)
    advise(file, debts[::-1])
    assert told(debts) == told(advised(SAMPLE))


def test_line_endings_and_a_byte_order_mark_change_nothing():
    assert told(advised("\ufeff" + SAMPLE.replace("\n", "\r\n"))) == told(advised(SAMPLE))


def test_broken_and_foreign_code_is_survived():
    chance = random.Random(1)
    count = 0
    for _ in range(60):
        text = list(SAMPLE)
        for _ in range(12):
            text[chance.randrange(len(text))] = chance.choice(["", "{", "}", "(", '"', "é", "名", "²", "\n", "/*"])
        count += sum(debt.advice is not None for debt in advised("".join(text)))
    assert count > 50


def test_nesting_deeper_than_the_recursion_limit():
    body = "".join(f"if (count == {number}) {{ // TODO case {number}\n" for number in range(1200)) + "}" * 1200
    assert sum(debt.advice is not None for debt in advised(java(body))) == 1200


def rules_of(repo):
    return {violation["rule"]: violation["level"] for violation in repo.report()["violations"]}


def test_costly_debt_and_quick_win_run_on_the_network(repo):
    policy = "rules:\n  costly-debt: {level: warning, strategies: [method-call], min-confidence: 0.6}\n"
    repo.commit({".satdgate.yaml": policy + "  quick-win: {level: notice, min-confidence: 0.6}\n"})
    repo.stage({"Cart.java": SAMPLE})
    assert "costly-debt" in rules_of(repo)
    repo.commit()
    repo.stage({"Cart.java": SAMPLE.replace("checkout();", "checkout(true);")})
    assert "quick-win" in rules_of(repo)


def test_only_a_new_vague_debt_gets_a_notice(repo):
    repo.stage({"Cart.java": java("// TODO")})
    assert rules_of(repo)["vague-debt"] == "notice"
    repo.commit()
    repo.stage({"Cart.java": java("// TODO\nsave();")})
    assert "vague-debt" not in rules_of(repo)
