"""Debts that look alike, edits that repair nothing, and repairs that lie in another file or commit."""

import pytest

from support import analysed, java


def statuses(before, after):
    return sorted(debt.status for debt in analysed(before, after).debts)


def findings(report):
    return [(found["level"], found["rule"]) for found in report["violations"] if found["level"] != "notice"]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("handle the null case", "handle the timeout case"),
        ("close the input stream", "close the output stream"),
        ("2019-04-02 Kim Lee: round", "2019-04-02 Kim Lee: cache"),
    ],
)
def test_one_debt_is_paid_and_one_like_it_is_added(was, now):
    assert statuses(java(f"// TODO {was}"), java(f"check(count);\n// TODO {now}")) == ["added", "paid"]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("add tests for the parser", "add tests for the cache"),
        ("add retries to the payment client", "add retries to the inventory client"),
        ("(Alexandra Richardson, 12 November 2019) log", "(Alexandra Richardson, 12 November 2019) lock"),
    ],
)
def test_alike_debts_in_two_files_are_two_debts(was, now):
    before = {"Cart.java": java(f"// TODO {was}"), "Till.java": java("open();", "Till")}
    after = {"Cart.java": java(""), "Till.java": java(f"// TODO {now}\nopen();", "Till")}
    assert statuses(before, after) == ["added", "silenced"]


@pytest.mark.parametrize(
    ("was", "now"),
    [("this is slow", "improve performance"), ("not thread safe", "add locking"), ("ugly", "split into two methods")],
)
def test_a_complaint_restated_over_unchanged_code_is_edited(was, now):
    assert statuses(java(f"// TODO {was}\nsave();"), java(f"// TODO {now}\nsave();")) == ["edited"]


def test_a_paraphrase_beside_changed_code_is_edited():
    before = java("// TODO enable scheduling, when we are ready to push down the schedule\nrun();")
    assert statuses(before, java("// TODO enable when push down is finalized\nrunOnce();")) == ["edited"]


def test_a_debt_follows_a_rename_that_it_mentions():
    before, after = (java(f"// TODO cache {name}()\n{name}();") for name in ("loadAll", "fetchEverything"))
    assert statuses(before, after) == ["edited"]


@pytest.mark.parametrize(
    ("below", "found"),
    [
        ("// Rounds half up, as SHOP-12 asked for all prices", []),
        ("// retry count was raised for SHOP-12 last year", []),
        ("// See SHOP-12", [("error", "untracked-debt")]),
    ],
)
def test_only_its_own_ticket_can_be_taken_from_a_debt(repo, below, found):
    repo.commit({"Cart.java": java(f"// TODO cache this\n{below}\nsave();")})
    repo.stage({"Cart.java": java("// TODO cache this\nsave();")})
    assert findings(repo.report()) == found


BODY = 'List<Item> all = load(count); if (count > 0) save(all); log.info("Recieved the cart"); this.n = 1;'


@pytest.mark.parametrize(
    ("old", "new", "request_"),
    [
        ("List<Item> all", "final List<Item> all", "make this final"),
        ("save(all);", "{ save(all); }", "add braces"),
        ("all", "items", "find a better name"),
        ("List<Item>", "List<? extends Item>", "fix the generics"),
        ("Recieved", "Received", "fix the typo"),
        ("this.n", "n", "clean this up"),
    ],
)
def test_a_cosmetic_edit_pays_only_a_debt_that_asked_for_it(old, new, request_):
    after = java(BODY.replace(old, new))
    assert statuses(java(f"// TODO handle an empty cart\n{BODY}"), after) == ["silenced"]
    assert statuses(java(f"// TODO {request_}\n{BODY}"), after) == ["paid"]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("if (a) f(); g();", "if (a) { f(); g(); }"),
        ("int a = 1, b = 2; f(a);", "int a = 1, b = 2; f(b);"),
        ("f(a + b * c);", "f((a + b) * c);"),
        ('send("shop/v1/cart");', 'send("shop/v2/cart");'),
    ],
)
def test_an_edit_that_only_looks_cosmetic_is_a_change(was, now):
    assert statuses(java(f"// TODO wrong\n{was}"), java(now)) == ["paid"]


@pytest.mark.parametrize(
    ("text", "path", "status"),
    [
        ("add tests for Cart", "src/test/CartTest.java", "paid"),
        ("untested", "src/test/CartTest.java", "paid"),
        ("add tests for Cart", "src/test/TillTest.java", "silenced"),
        ("handle an empty cart", "src/test/CartTest.java", "silenced"),
        ("write a CartPrinter for this", "CartPrinter.java", "paid"),
    ],
)
def test_a_debt_can_be_paid_by_a_new_file(text, path, status):
    assert statuses(java(f"// TODO {text}"), {"Cart.java": java(""), path: "class Other {}"}) == [status]


@pytest.mark.parametrize("comment", ["// TODO Auto-generated method stub", "// TODO", "// FIXME!"])
def test_noise_may_be_deleted(repo, comment):
    repo.commit({"Cart.java": java(comment)})
    repo.stage({"Cart.java": java("")})
    assert repo.report()["violations"] == []


def test_a_revert_restores_a_debt_and_excuses_no_other(repo):
    repo.commit({"Cart.java": java("// TODO round\ncount++;")})
    paid = repo.commit({"Cart.java": java("count = round(count);")})
    repo.git("revert", "--no-commit", paid)
    assert findings(repo.report()) == [("warning", "untracked-debt")]
    repo.git("commit", "--no-edit")
    assert findings(repo.report("check", "--base", paid)) == [("warning", "untracked-debt")]
    repo.commit({"Cart.java": java("// TODO round\ncount++;\n// TODO cache")})
    assert findings(repo.report("check", "--base", paid)) == [
        ("error", "untracked-debt"),
        ("warning", "untracked-debt"),
    ]


@pytest.mark.parametrize(
    ("last_commit", "status"), [("count = round(count);", "paid"), ("count++; // one", "silenced")]
)
def test_the_last_commit_may_have_paid_the_debt(repo, last_commit, status):
    repo.commit({"Cart.java": java("// TODO round\ncount++;")})
    repo.commit({"Cart.java": java(f"// TODO round\n{last_commit}")})
    repo.stage({"Cart.java": java(last_commit)})
    assert [debt["status"] for debt in repo.report()["debts"]] == [status]


def test_enabling_one_test_does_not_excuse_disabling_another():
    source = "import org.junit.Ignore;\nclass CartTest {{ {} @Test void a() {{ f(); }} {} @Test void b() {{}} }}"
    assert statuses(source.format("@Ignore", ""), source.format("", "@Ignore")) == ["added", "paid"]
