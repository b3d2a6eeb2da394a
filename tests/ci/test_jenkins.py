"""`check --ci` under the variables of Jenkins."""

import pytest

MINE = ["TODO mine"]


def without_credentials(host, job):
    job.clone.git("remote", "set-url", "origin", (host.folder / "gone").as_uri())
    return job


@pytest.mark.parametrize("depth", [0, 1])
def test_a_pull_request_at_its_head(host, depth):
    assert host.jenkins(host.feature, depth=depth, BRANCH_NAME="PR-1", CHANGE_TARGET="main").added() == MINE


def test_a_pull_request_that_jenkins_merged_with_its_target(host):
    job = host.jenkins(host.feature, BRANCH_NAME="PR-1", CHANGE_TARGET="main", GIT_COMMIT=host.feature)
    job.clone.git("merge", "--no-edit", "origin/main")
    assert without_credentials(host, job).added() == MINE


def test_a_forks_own_branch_is_not_the_target(host):
    job = host.jenkins(host.feature, CHANGE_TARGET="feature", CHANGE_FORK="kim")
    job.clone.git("update-ref", "refs/remotes/upstream/feature", host.main)
    assert job.added() == MINE


@pytest.mark.parametrize("variables", [{"BRANCH_NAME": "feature"}, {"GIT_BRANCH": "origin/feature"}])
def test_a_branchs_first_build(host, variables):
    job = host.jenkins(host.feature, **variables)
    assert job.added() == MINE
    assert without_credentials(host, job).added() == MINE


@pytest.mark.parametrize("branch", ["main", "feature"])
def test_a_failed_build_is_not_cleared_by_the_next_commit(host, branch):
    host.switch(branch)
    passed, failed = getattr(host, branch), host.todo("first")
    previous = {"GIT_PREVIOUS_COMMIT": failed, "GIT_PREVIOUS_SUCCESSFUL_COMMIT": passed}
    assert host.jenkins(host.commit(), depth=1, BRANCH_NAME=branch, **previous).added() == ["TODO first"]


@pytest.mark.parametrize("variables", [{"BRANCH_NAME": "main"}, {"BRANCH_NAME": "v1", "TAG_NAME": "v1"}])
def test_a_first_build_of_the_default_branch_or_a_tag_is_not_blamed_for_old_debt(host, variables):
    assert host.jenkins(host.main, **variables).added() == ["TODO landed"]


def test_a_clone_of_one_branch_with_no_credentials(host):
    job = host.jenkins(host.feature, BRANCH_NAME="feature")
    job.clone.git("update-ref", "-d", "refs/remotes/origin/main")
    job.clone.git("update-ref", "--no-deref", "-d", "refs/remotes/origin/HEAD")
    done = without_credentials(host, job).check()
    assert (done.returncode, "withCredentials" in done.stderr) == (3, True)
    job.env["GIT_PREVIOUS_SUCCESSFUL_COMMIT"] = host.fork
    assert job.added() == MINE
