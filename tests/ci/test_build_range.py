"""What `check --build` judges."""

import pytest

from support import Repo, java


def added(repo, *arguments, **options):
    debts = repo.report("check", "--build", *arguments, **options)["debts"]
    return sorted(debt["text"] for debt in debts if debt["status"] == "added")


@pytest.fixture
def clone(host):
    host.git("clone", "--quiet", host.path, host.folder / "clone")
    return Repo(host.folder / "clone")


def test_a_fresh_clone_passes(clone):
    assert added(clone) == []


def test_everything_on_disk_that_the_main_line_lacks_is_judged_and_nothing_is_written(clone):
    clone.git("switch", "feature")
    clone.stage({"Staged.java": java("// TODO staged", "Staged"), ".gitignore": "target/"})
    clone.write({"Old.java": java("// TODO old\ncount++;\n// TODO edited", "Old")})
    clone.write({"a/New.java": java("// TODO new", "New"), "target/Built.java": java("// TODO ignored", "Built")})

    def git_files():
        return {path: path.read_bytes() for path in (clone.path / ".git").rglob("*") if path.is_file()}

    before = git_files()
    assert added(clone, cwd="a") == ["TODO edited", "TODO mine", "TODO new", "TODO staged"]
    assert git_files() == before


def test_a_file_moved_on_disk_keeps_its_old_debt(clone):
    clone.write({"shop/Old.java": (clone.path / "Old.java").read_bytes(), "Old.java": None})
    assert added(clone) == []


def test_a_fix_on_disk_counts_before_it_is_committed(clone):
    clone.git("switch", "feature")
    clone.write({"Mine.java": java("", "Mine")})
    assert added(clone) == []


def test_an_unfinished_merge_does_not_answer_for_the_main_line(clone):
    clone.git("switch", "feature")
    clone.git("merge", "--no-commit", "main")
    assert added(clone) == ["TODO mine"]


def test_a_fork_that_lags_is_not_blamed_for_its_upstream(clone, host):
    clone.git("update-ref", "refs/remotes/origin/main", host.root)
    clone.git("update-ref", "refs/remotes/upstream/main", host.main)
    assert added(clone) == []


def test_a_maintenance_branch_names_its_own_base(clone):
    clone.git("switch", "feature")
    assert added(clone, "--base", "origin/feature") == []


def test_with_no_remote(host):
    assert added(host) == ["TODO landed"]
    host.write({"New.java": java("// TODO new", "New")})
    assert added(host) == ["TODO new"]
    host.switch("feature")
    assert added(host) == ["TODO mine", "TODO new"]


def test_before_the_first_commit(repo):
    repo.write({"New.java": java("// TODO new", "New")})
    assert added(repo) == ["TODO new"]


def test_a_clone_that_lacks_the_main_line_does_not_pass(host):
    done = host.checkout(host.feature, depth=1).satdgate("check", "--build")
    assert (done.returncode, "--base" in done.stderr) == (3, True)


def test_in_a_ci_job_the_event_names_the_change(host):
    job = host.pull_request()
    assert added(job.clone, env=job.env) == ["TODO mine"]


def test_a_job_that_no_change_started_can_still_build(host):
    job = host.github("deployment", host.feature, {})
    assert added(job.clone, env=job.env) == []
