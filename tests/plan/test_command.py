"""The whole command, with the real models. What is asserted follows from facts, whatever the models say."""

import json
import os
import subprocess

import pytest

from dated_commits import commit_on
from satdgate.plan.formats import FORMATS
from satdgate.plan.records import GROUPS
from support import PROJECT, Repo, java, satdgate

POM = "<project><modelVersion>4.0.0</modelVersion><artifactId>shop</artifactId><version>3.3.2</version></project>\n"
CART = "class Cart {\n  /** @deprecated will be removed in 3.1 */\n  int oldTotal() { return 0; }\n}\n"
RACE = "// FIXME not thread safe: two threads can update the count at once"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("shop"))
    repo.git("remote", "add", "origin", "https://kim:secret@example.org/acme/shop.git")
    stub = java("// TODO Auto-generated method stub", "Aisle")
    owners = "/stock/ @acme/stock\n"
    commit_on(repo, "2018-01-01", {"pom.xml": POM, "Cart.java": CART, "Aisle.java": stub, "CODEOWNERS": owners})
    for month in range(1, 6):
        stock = java(f"{RACE}\ncount += {month};", "Stock")
        commit_on(repo, f"2026-0{month}-01", {"stock/Stock.java": stock}, "Count stock", "Sam Oak")
    return repo


def planned(shop, *arguments, **options):
    return shop.report("plan", "--today", "2026-06-01", *arguments, **options)


def test_the_plan(shop):
    ready, risky, noise = planned(shop)["debts"]
    assert (ready["group"], risky["group"], noise["group"]) == ("ready", "risky", "noise")
    assert "3.3.2" in ready["why"][0]
    assert ready["why"][1] == "no other file names oldTotal"
    assert "file changed 4 times in a year" in risky["why"]
    assert (risky["introduced"]["date"], risky["introduced"]["author"]) == ("2026-01-01", "Sam Oak")
    assert (ready["code_owners"], risky["code_owners"]) == ([], ["@acme/stock"])


@pytest.mark.parametrize(
    ("arguments", "groups"),
    [
        (["--group", "noise", "--group", "ready"], ["ready", "noise"]),
        (["--author", "oak"], ["risky"]),
        (["--code-owner", "stock"], ["risky"]),
        (["--older-than", "5y", "--top", "1"], ["ready"]),
        (["--newer-than", "6 months"], ["risky"]),
        (["--ask", "document", "--group", "risky"], []),
        (["stock"], ["risky"]),
    ],
)
def test_filters(shop, arguments, groups):
    assert [debt["group"] for debt in planned(shop, *arguments)["debts"]] == groups


def test_a_subfolder_gives_the_same_entry(shop):
    assert planned(shop, cwd="stock")["debts"] == planned(shop)["debts"][1:2]


def test_every_format_is_written_and_none_shows_the_remotes_password(shop, tmp_path):
    done = shop.satdgate("plan", *(f"--report={name}={tmp_path / name}" for name in FORMATS))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("3 open debts: 1 ready, 1 risky, 1 noise\n")
    reports = {name: (tmp_path / name).read_text(encoding="utf-8") for name in FORMATS}
    assert all("Stock.java" in report and "secret" not in report for report in reports.values())
    assert "acme/shop · working tree at " in reports["html"]
    page = (PROJECT / "docs/plan.md").read_text(encoding="utf-8")
    assert all(f"`{name}`" in page for name in (*json.loads(reports["json"]), *GROUPS))


def test_the_commit_that_closed_a_debts_ticket_is_mentioned(repo):
    commit_on(repo, "2020-01-01", {"Cart.java": java("// TODO(SHOP-7) round the sum to whole cents")})
    closer = commit_on(repo, "2021-01-01", {"README": "words"}, "Fixes SHOP-7")
    (debt,) = planned(repo)["debts"]
    assert any(closer[:7] in reason for reason in debt["why"])


def test_a_folder_without_history_says_that_ages_are_missing(tmp_path):
    (tmp_path / "Cart.java").write_text(java("// TODO"))
    done = satdgate("plan", cwd=tmp_path)
    assert (done.returncode, done.stdout.split()[:2]) == (0, ["noise", "Cart.java:3"])
    assert "ages are missing" in done.stdout
    assert "ages are missing" in satdgate("plan", "--format", "csv", cwd=tmp_path).stderr


def test_a_partial_clone_without_its_remote_still_gets_a_plan(shop, tmp_path):
    shop.git("config", "uploadpack.allowFilter", "true")
    shop.git("clone", "--quiet", "--filter=blob:none", shop.path.as_uri(), tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    clone.git("remote", "set-url", "origin", (tmp_path / "gone").as_uri())
    report = planned(clone)
    assert len(report["debts"]) == 3
    assert report["notes"][0].startswith("ages are missing for 1 of 3 debts: ")


def test_an_empty_repository(repo):
    assert repo.satdgate("plan").stdout == "no open debt\nnote      no Java files found\n"


@pytest.mark.parametrize("arguments", [["--older-than", "5"], ["--top", "0"], ["--group", "urgent"], ["absent"]])
def test_bad_usage(shop, arguments):
    done = shop.satdgate("plan", *arguments)
    assert (done.returncode, arguments[-1] in done.stderr) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress(shop):
    screen, terminal = os.openpty()
    shop.satdgate("plan", capture_output=False, stdout=subprocess.PIPE, stderr=terminal)
    shown = os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"Reading 3 files" in shown
    assert b"3/3" in shown
