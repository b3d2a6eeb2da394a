"""Which policy judges a change, and repositories that are sparse, partial or refused."""

import os
import shutil

import pytest

from support import Repo, java

PLAIN = java("count++;")
WITH_DEBT = java("// TODO round the total\ncount++;")
POLICY, OPEN_DOOR, BROKEN = ".satdgate.yaml", "exclude: ['**']\n", "rules: {nonsense: error}\n"


def in_ci(repo, base_files, change):
    base = repo.commit({"Cart.java": PLAIN, **base_files})
    repo.commit(change)
    return repo.satdgate("check", "--ci", "--base", base)


def test_a_change_cannot_bring_the_first_policy_for_itself(repo):
    done = in_ci(repo, {}, {"Cart.java": WITH_DEBT, POLICY: OPEN_DOOR})
    assert (done.returncode, "judged by the defaults" in done.stdout) == (1, True)


def test_a_policy_that_the_job_put_there_applies(repo):
    repo.write({POLICY: OPEN_DOOR})
    assert in_ci(repo, {}, {"Cart.java": WITH_DEBT}).returncode == 0


@pytest.mark.parametrize("repair", [OPEN_DOOR, None])
@pytest.mark.parametrize(("source", "code"), [(PLAIN, 0), (WITH_DEBT, 1)])
def test_the_repair_of_a_broken_policy_is_judged_by_the_defaults(repo, repair, source, code):
    done = in_ci(repo, {POLICY: BROKEN}, {"Cart.java": source, POLICY: repair})
    assert (done.returncode, "judged by the defaults" in done.stdout) == (code, True)


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ({}, {POLICY: BROKEN}),
        ({POLICY: BROKEN}, {POLICY: BROKEN + "#\n"}),
        ({POLICY: BROKEN}, {"Cart.java": WITH_DEBT}),
    ],
)
def test_a_policy_that_stays_or_becomes_broken_is_refused(repo, base, change):
    done = in_ci(repo, base, change)
    assert (done.returncode, "unknown rule 'nonsense'" in done.stderr) == (2, True)


def test_a_broken_policy_stops_no_commit_without_java_in_any_format(repo):
    repo.commit({POLICY: BROKEN})
    repo.stage({"notes.txt": "x"})
    assert {repo.satdgate("check", "--format", name).returncode for name in ("text", "json", "junit", "sarif")} == {0}


def test_a_policy_outside_a_sparse_checkout_applies(repo):
    repo.commit({POLICY: "rules: {untracked-debt: warning}\n", "src/Cart.java": PLAIN})
    repo.git("sparse-checkout", "set", "--no-cone", "/src/")
    assert not (repo.path / POLICY).exists()
    repo.stage({"src/Cart.java": WITH_DEBT})
    assert [found["level"] for found in repo.report()["violations"] if found["rule"] == "untracked-debt"] == ["warning"]


@pytest.mark.parametrize("pattern", [r"([A-Z]+-?)+\d+", r"(A|AA)+\d", r"(\w+\s?)+#\d+"])
def test_a_backtracking_ticket_pattern_gets_an_answer_or_is_named(repo, pattern):
    repo.stage({POLICY: f"ticket-pattern: '{pattern}'\n", "Cart.java": java(f"// TODO {'A' * 60}")})
    done = repo.satdgate("check", timeout=60)
    assert done.returncode == 1 or (done.returncode, pattern in done.stderr) == (2, True)


def test_a_folder_pattern_excludes_no_folder_that_only_starts_like_it(repo):
    repo.stage({POLICY: "exclude: ['gen/']\n", "gen/A.java": WITH_DEBT, "general/B.java": WITH_DEBT})
    assert [debt["path"] for debt in repo.report()["debts"]] == ["general/B.java"]


def test_scan_gives_gits_refusal_of_a_repository(repo):
    repo.commit({"Cart.java": WITH_DEBT})
    done = repo.satdgate("scan", env={"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"})
    assert (done.returncode, "safe.directory" in done.stderr, done.stdout) == (3, True, "")


@pytest.fixture
def partial_clone(repo, tmp_path):
    repo.commit({f"C{number}.java": java(f"count += {number};") for number in range(60)})
    renamed = {"C0.java": None, "D0.java": java("count += 0; count++;")}
    repo.commit({f"C{number}.java": java(f"// TODO round\ncount -= {number};") for number in range(60)} | renamed)
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--filter=blob:none", "--no-checkout", repo.path.as_uri(), tmp_path / "clone")
    return Repo(tmp_path / "clone")


def test_a_partial_clone_fetches_once(partial_clone, tmp_path):
    trace = tmp_path / "trace"
    for _ in range(2):
        report = partial_clone.report("check", "--base", "HEAD^", env={"GIT_TRACE": str(trace)})
        assert (report["counts"]["added"], trace.read_text().count("built-in: git fetch")) == (59, 1)


def test_a_partial_clone_names_its_unreachable_remote(repo, partial_clone):
    shutil.move(repo.path, os.fspath(repo.path) + "-gone")
    done = partial_clone.satdgate("check", "--base", "HEAD^")
    assert (done.returncode, "remote origin is unreachable" in done.stderr) == (3, True)
