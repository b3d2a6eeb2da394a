"""Mining, on real repositories."""

import pytest

from satdgate.debt.advice.cases import cases
from satdgate.debt.extract import find_tagged
from satdgate.errors import GateError
from satdgate.java.source import JavaFile
from support import Repo, java
from training import corpus
from training.advice import dataset, mine
from training.advice.removals import Removal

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
    return mine.mine(jobs=1)


def test_only_paid_debts_up_to_the_pin_are_mined(shop):
    silent, moving = java("// TODO round half up", "Tax"), java("// TODO cache the rates", "Rate")
    shop.commit({"Cart.java": UNCHECKED, "Tax.java": silent, "Rate.java": moving, "Late.java": UNCHECKED})
    shop.commit({"Tax.java": java("", "Tax"), "Rate.java": java("load(); // TODO: cache the rate", "Rate")})
    pin = shop.commit({"Cart.java": CHECKED})
    shop.commit({"Late.java": CHECKED})
    [removal] = mined(pin)
    assert (removal.commit, removal.path, removal.text) == (pin, "Cart.java", "TODO reject a negative count")
    assert removal.strategies == ("conditional",)


def test_a_second_run_needs_no_clone(shop):
    shop.commit({"Cart.java": UNCHECKED})
    first = mined(shop.commit({"Cart.java": CHECKED}))
    shop.path.rename(shop.path.with_name("gone"))
    assert mine.mine(jobs=1) == first != []


def test_a_bulk_commit_is_dropped(shop):
    names = [f"Cart{number}.java" for number in range(mine.MAX_PAID + 1)]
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


def test_a_mined_method_gives_the_clues_of_its_whole_file(shop):
    padded = UNCHECKED.replace("{\n", "{\n  int other; // é\n  void first() { save(); }\n\n", 1)
    shop.commit({"Cart.java": padded})
    [example] = dataset.examples(mined(shop.commit({"Cart.java": CHECKED})))
    file = JavaFile("Cart.java", padded.encode())
    [(_, case)] = cases(file, [found.debt for found in find_tagged(file, ("TODO",), None)])
    assert example.groups == case.groups


def removal(commit, text, code="", project="shop"):
    return Removal(project, "", commit, "", None, text, (), f"class A {{\n{code}", 0)


def test_repeats_in_a_commit_or_on_the_same_code_are_dropped():
    rows = [removal("a", "TODO x", "f()"), removal("a", "todo: X", "g()"), removal("b", "TODO x", "f( )")]
    other = removal("c", "TODO x", "h()")
    assert list(dataset.distinct([*rows, other])) == [rows[0], other]


def test_training_shares_no_commit_and_no_comment_with_the_test():
    tested = removal("a", "TODO close the stream here", project="tomcat")
    rest = [removal("a", "one"), removal("b", "todo: Close the stream here!"), removal("c", "two")]
    split = dataset.split([dataset.Example(row, []) for row in (tested, *rest)])
    assert [row.removal for row in split.test] == [tested]
    assert [row.removal for row in split.train + split.validation] == [rest[2]]
