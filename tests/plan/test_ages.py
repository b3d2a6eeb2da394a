"""Which commit a debt is dated by, in real repositories."""

from datetime import date

import pytest

from dated_commits import commit_on
from satdgate.changes.folders import java_files
from satdgate.changes.git import Repository
from satdgate.engine.scan import scan
from satdgate.facts.ages import date_debts
from satdgate.facts.churn import changes_in_a_year
from support import TAGS_ONLY, Repo, java

COMMENT = "// TODO close the stream when the till is shut, or it leaks"
FILLER = "\n".join(f"count += {number};" for number in range(30))


def dated(repo):
    """The debts of the working tree, and what could not be dated."""
    opened = Repository(repo.path)
    debts = scan(opened.root, java_files([opened.root], opened.root, opened), TAGS_ONLY).debts
    return debts, date_debts(opened, opened.commit("HEAD"), debts, in_work_tree=True, jobs=2, on_file=lambda: None)


def years(repo):
    debts, dating = dated(repo)
    assert dating.notes == []
    return [debt.introduced and debt.introduced.date.year for debt in debts]


def test_a_debt_has_its_commit_day_author_and_title(repo):
    commit_on(repo, "2019-01-01", {"Cart.java": java("")})
    commit = commit_on(repo, "2020-02-03", {"Cart.java": java(COMMENT)}, "Add the total\n\nAnd more.", "Zoë Ø")
    commit_on(repo, "2021-01-01", {"Cart.java": java(f"count++;\n{COMMENT}")}, author="Sam")
    assert dated(repo)[0][0].introduced == (commit, date(2020, 2, 3), "Zoë Ø", "Add the total")


SAME_DEBT = {
    "indented": {"Cart.java": java(f"count++;\n\t\t{COMMENT}")},
    "CRLF": {"Cart.java": java(COMMENT).replace("\n", "\r\n").encode()},
    "re-wrapped": {"Cart.java": java("// TODO close the\n// stream when the till is shut, or it leaks")},
    "a block comment": {
        "Cart.java": java("/*\n * TODO: Close the stream when the till is shut,\n * or it leaks.\n */")
    },
    "behind code": {"Cart.java": java(f"count++; {COMMENT}")},
    "given a ticket": {"Cart.java": java(COMMENT.replace("TODO", "TODO(SHOP-12)"))},
    "retagged": {"Cart.java": java(COMMENT.replace("TODO", "FIXME"))},
    "a typo": {"Cart.java": java(COMMENT.replace("stream", "straem"))},
    "moved down": {"Cart.java": java(f"{FILLER}\n{COMMENT}")},
    "renamed": {"Cart.java": None, "shöp 2/Basket.java": java(COMMENT)},
    "renamed and rewritten": {"Cart.java": None, "Basket.java": java(f"{FILLER}\n/* {COMMENT[3:]} */", "Basket")},
    "moved to another class": {"Cart.java": java(""), "Till.java": java(f"{COMMENT}\n{FILLER}", "Till")},
}


@pytest.mark.parametrize("files", SAME_DEBT.values(), ids=list(SAME_DEBT))
def test_age_survives(repo, files):
    commit_on(repo, "2015-01-01", {"README": "words"})
    commit_on(repo, "2018-01-01", {"Cart.java": java(COMMENT)})
    commit_on(repo, "2024-01-01", files, author="Formatter")
    assert years(repo) == [2018]


@pytest.mark.parametrize("name", ["re-wrapped", "given a ticket", "renamed"])
def test_age_survives_an_edit_that_is_not_committed(repo, name):
    commit_on(repo, "2018-01-01", {"Cart.java": java(COMMENT)})
    repo.write(SAME_DEBT[name])
    assert years(repo) == [2018]


def test_age_survives_a_move_in_two_commits(repo):
    commit_on(repo, "2018-01-01", {"old/Cart.java": java(COMMENT)})
    commit_on(repo, "2024-01-01", {"old/Cart.java": None})
    commit_on(repo, "2024-01-02", {"new/Cart.java": java(COMMENT)})
    assert years(repo) == [2018]


def test_age_survives_one_such_change_after_another(repo):
    commit_on(repo, "2018-01-01", {"Cart.java": java(COMMENT)})
    for year, name in enumerate(["re-wrapped", "behind code", "given a ticket", "a block comment", "renamed"], 2019):
        commit_on(repo, f"{year}-01-01", SAME_DEBT[name])
    assert years(repo) == [2018]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("// TODO add tests for the parser", {"Cart.java": java("// TODO add tests for the cache")}, [2024]),
        ("// TODO cache the sum", {"Cart.java": java("// TODO")}, [2024]),
        (COMMENT, {"Till.java": java(f"{COMMENT}\n{FILLER}", "Till")}, [2018, 2024]),
        (f"{COMMENT}\n{FILLER}", {"Cart.java": java(f"{COMMENT}\n{FILLER}\n{COMMENT}")}, [2018, 2024]),
        ("// TODO", {"Cart.java": java(""), "Till.java": java(f"// TODO\n{FILLER}", "Till")}, [2024]),
    ],
    ids=["replaced", "replaced by a bare tag", "copied", "a twin", "another bare tag"],
)
def test_a_new_debt_does_not_inherit_an_age(repo, before, after, expected):
    commit_on(repo, "2018-01-01", {"Cart.java": java(before)})
    commit_on(repo, "2024-01-01", after)
    assert years(repo) == expected


def test_a_file_with_old_mac_line_ends_is_dated(repo):
    commit_on(repo, "2018-01-01", {"Cart.java": java(COMMENT).replace("\n", "\r").encode()})
    assert years(repo) == [2018]


def test_a_debt_that_is_not_committed_has_no_age(repo):
    commit_on(repo, "2018-01-01", {"Cart.java": java(COMMENT)})
    repo.write({"Cart.java": java(f"// TODO round the sum\n{COMMENT}"), "Till.java": java("// XXX slow", "Till")})
    debts, dating = dated(repo)
    assert [debt.id in dating.uncommitted for debt in debts] == [True, False, True]
    assert years(repo) == [None, 2018, None]


def test_a_merged_debt_is_its_authors_and_not_the_mergers(repo):
    commit_on(repo, "2017-01-01", {"Cart.java": java("")})
    repo.git("switch", "--quiet", "--create", "feature")
    commit_on(repo, "2018-01-01", {"Cart.java": java(COMMENT)})
    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--quiet", "--no-ff", "--no-edit", "feature")
    assert years(repo) == [2018]


@pytest.mark.parametrize("form", ["{}\n", "\ufeff{}  # reworded\r\n", "# short\n{:.10}\nnonsense\n" + "f" * 40])
def test_ignored_commits_are_passed_over(repo, form):
    commit_on(repo, "2018-01-01", {"Cart.java": java("// TODO den Strom schliessen")})
    translation = commit_on(repo, "2024-01-01", {"Cart.java": java("// TODO close the stream")})
    assert years(repo) == [2024]
    repo.write({".git-blame-ignore-revs": form.format(translation).encode()})
    assert years(repo) == [2018]


def test_the_mailmap_names_the_author(repo):
    commit_on(repo, "2018-01-01", {"Cart.java": java(COMMENT)}, author="kl")
    commit_on(repo, "2019-01-01", {".mailmap": "Kim Lee <kim@example.org> <kl@example.org>\n"})
    assert dated(repo)[0][0].introduced.author == "Kim Lee"


def test_a_shallow_clone_dates_only_what_it_saw_arrive(repo, tmp_path):
    commit_on(repo, "2018-01-01", {"Cart.java": java(COMMENT)})
    commit_on(repo, "2019-01-01", {"README": "words"})
    commit_on(repo, "2020-01-01", {**SAME_DEBT["re-wrapped"], "Till.java": java("// XXX slow", "Till")})
    repo.git("clone", "--quiet", "--depth=2", repo.path.as_uri(), tmp_path / "clone")
    (old, new), dating = dated(Repo(tmp_path / "clone"))
    assert (old.introduced, new.introduced.date.year) == (None, 2020)
    assert dating.notes[0].startswith("ages are missing for 1 of 2 debts, as this is a shallow clone")


def test_many_files_are_dated_without_writing_to_the_repository_or_obeying_its_settings(repo):
    for number in range(8):
        commit_on(repo, f"201{number}-01-01", {f"A{number}.java": java(f"// TODO step {number}", f"A{number}")})
    repo.write({".gitattributes": "*.java diff=x filter=x\n"})
    settings = {"blame.ignoreRevsFile": "absent", "blame.showRoot": "true", "diff.x.textconv": "false"}
    for name, value in {**settings, "filter.x.clean": "false", "filter.x.required": "true"}.items():
        repo.git("config", name, value)
    before = sorted(repo.path.rglob("*"))
    assert years(repo) == list(range(2010, 2018))
    assert sorted(repo.path.rglob("*")) == before


def test_changes_are_counted_for_a_year_through_renames_and_without_sweeps(repo):
    others = [f"A{number}.java" for number in range(60)]
    commit_on(repo, "2020-01-01", {"Cart.java": java(FILLER), **dict.fromkeys(others, "class A {}\n")})
    for number, day in enumerate(["2021-01-01", "2023-03-01", "2023-04-01"]):
        commit_on(repo, day, {"Cart.java": java(f"{FILLER}\ncount -= {number};")})
    commit_on(repo, "2023-05-01", {"Cart.java": None, "Till.java": java(f"{FILLER}\ncount -= 2;")})
    commit_on(repo, "2023-06-01", {"Till.java": java(FILLER), **dict.fromkeys(others, "class B {}\n")})
    head = commit_on(repo, "2023-07-01", {"Till.java": java(f"{FILLER}\ncount--;")})
    assert changes_in_a_year(Repository(repo.path), head, date(2030, 1, 1)) == {"Till.java": 3}
    assert changes_in_a_year(Repository(repo.path), head, date(2021, 6, 1)) == {"Till.java": 1}
