"""Mining, on real repositories."""

import pytest

from satdgate.debt.advice.cases import cases
from satdgate.debt.extract import find_tagged
from satdgate.errors import GateError
from satdgate.java.source import JavaFile
from support import Repo, java
from training import corpus
from training.advice import candidates, dataset, mine
from training.advice.rows import Row

UNCHECKED, CHECKED = java("// TODO reject a negative count"), java("if (count < 0) throw bad;")


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setenv("SATDGATE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SATDGATE_CLONES", str(tmp_path / "clones"))
    monkeypatch.setattr(corpus, "LIST", tmp_path / "repositories.csv")
    yield Repo(tmp_path / "clones" / "acme" / "shop")
    corpus.repository.cache_clear()
    corpus._listed.cache_clear()


def mined(pin):
    corpus.LIST.write_text(f"repository,project,commit,uses\nacme/shop,shop,{pin},history\n")
    return mine.changed_debts(corpus.sources())


def test_only_removals_up_to_the_pin_are_mined(shop):
    silent, moving = java("// TODO round half up", "Tax"), java("// TODO cache the rates", "Rate")
    shop.commit({"Cart.java": UNCHECKED, "Tax.java": silent, "Rate.java": moving, "Late.java": UNCHECKED})
    shop.commit({"Tax.java": java("", "Tax"), "Rate.java": java("load(); // TODO: cache the rate", "Rate")})
    pin = shop.commit({"Cart.java": CHECKED})
    shop.commit({"Late.java": CHECKED})
    removal, silenced = sorted(mined(pin), key=lambda row: row.outcome)
    assert (silenced.path, silenced.outcome, removal.outcome) == ("Tax.java", "silenced", "paid")
    assert (removal.commit, removal.path, removal.text) == (pin, "Cart.java", "TODO reject a negative count")
    assert removal.strategies == ("conditional",)


def test_a_second_run_needs_no_clone(shop):
    shop.commit({"Cart.java": UNCHECKED})
    first = mined(shop.commit({"Cart.java": CHECKED}))
    shop.path.rename(shop.path.with_name("gone"))
    assert mine.changed_debts(corpus.sources()) == first != []


def test_a_bulk_commit_is_dropped(shop):
    names = [f"Cart{number}.java" for number in range(candidates.MAX_FILES + 1)]
    shop.commit(dict.fromkeys(names, UNCHECKED))
    assert mined(shop.commit(dict.fromkeys(names, CHECKED))) == []


def test_a_clone_without_the_pin_is_named(shop):
    shop.commit({"Cart.java": UNCHECKED})
    with pytest.raises(GateError, match="lacks the pinned commit"):
        mined("1" * 40)


def test_a_missing_clone_is_made_in_the_cache(shop, tmp_path, monkeypatch):
    shop.commit({"Cart.java": UNCHECKED})
    pin = shop.commit({"Cart.java": CHECKED})
    shop.git("clone", "--bare", ".", tmp_path / "host" / "acme" / "shop.git")
    monkeypatch.delenv("SATDGATE_CLONES")
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{(tmp_path / 'host').as_uri()}/.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "https://github.com/")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    assert len(mined(pin)) == 1
    assert [folder.name for folder in (tmp_path / "cache" / "clones").iterdir()] == ["acme+shop"]


def test_a_debt_that_moves_to_another_file_is_no_removal(shop):
    shop.commit({"Cart.java": UNCHECKED, "Tax.java": java("", "Tax")})
    assert mined(shop.commit({"Cart.java": CHECKED, "Tax.java": UNCHECKED.replace("Cart", "Tax")})) == []


def test_a_debt_that_outlives_an_edit_of_its_method_is_kept_with_that_edit(shop):
    shop.commit({"Cart.java": java("// TODO cache the rates\nload();\n// TODO reject a negative count")})
    rows = mined(shop.commit({"Cart.java": java("// TODO cache the rates\nload();\nif (count < 0) throw bad;")}))
    [stayed] = [row for row in rows if row.outcome == "stayed"]
    debt, old, new = stayed.edited()
    assert (debt.text, b"throw" in old.bare, b"throw" in new.bare) == ("TODO cache the rates", False, True)


def test_a_mined_method_gives_the_inputs_of_its_whole_file(shop):
    padded = UNCHECKED.replace("{\n", "{\n  int other; // é\n  void first() { save(); }\n\n", 1)
    shop.commit({"Cart.java": padded})
    [row] = mined(shop.commit({"Cart.java": CHECKED}))
    file = JavaFile("Cart.java", padded.encode())
    [case] = cases(file, [found.debt for found in find_tagged(file, ("TODO",), None)])
    cut_file, debt = row.reopened()
    [cut] = cases(cut_file, [debt])
    assert (cut.tokens, cut.groups) == (case.tokens, case.groups)


def removal(commit, text, code=""):
    return Row("shop", "", commit, "", 1, None, text, "paid", (), "method", f"class A {{\n{code}", 0)


def test_repeats_in_a_commit_or_on_the_same_code_are_dropped():
    rows = [removal("a", "TODO x", "f()"), removal("a", "todo: X", "g()"), removal("b", "TODO x", "f( )")]
    other = removal("c", "TODO x", "h()")
    assert list(dataset.distinct([*rows, other])) == [rows[0], other]


def test_training_shares_no_commit_and_no_comment_with_the_test():
    tested = removal("a", "TODO close the stream here")
    rest = [removal("a", "one"), removal("b", "todo: Close the stream here!"), removal("c", "two")]
    assert dataset.apart_from(rest, [tested]) == [rest[2]]
