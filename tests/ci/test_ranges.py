"""`check --ci` in the shallow checkouts that the services make."""

from pathlib import Path

import pytest

from hosting import ZEROS

MINE = ["TODO mine"]
on_both_services = pytest.mark.parametrize("service", ["github", "gitlab"])


def test_a_pull_request_needs_one_more_commit_and_is_not_blamed_for_its_base(host):
    job = host.pull_request()
    assert job.added() == MINE
    assert job.commits() == {job.env["GITHUB_SHA"], host.main}


def test_a_pull_request_checked_out_at_its_own_head(host):
    assert host.pull_request(checked_out=host.feature).added() == MINE


def test_a_pull_request_whose_head_is_a_merge_of_its_base(host):
    host.switch("feature")
    head = host.merge("main")
    assert host.pull_request(checked_out=head).added() == MINE


def test_pull_request_target_judges_the_head_although_the_base_is_checked_out(host):
    assert host.pull_request("pull_request_target").added() == MINE


def test_a_merge_queue_entry(host):
    assert host.merge_queue().added() == MINE


def test_a_merge_request_beyond_the_clones_depth(host):
    job = host.gitlab(host.feature, MERGE_REQUEST_DIFF_BASE_SHA=host.fork, MERGE_REQUEST_TARGET_BRANCH_SHA="")
    assert job.added() == MINE
    assert job.commits() == {host.feature, host.fork}


@pytest.mark.parametrize("in_a_train", [False, True])
def test_a_merged_results_pipeline(host, in_a_train):
    host.git("switch", "--quiet", "--detach")
    merge = host.test_merge(onto=host.todo("ahead") if in_a_train else "main")
    shas = {"DIFF_BASE": host.fork, "TARGET_BRANCH": host.main, "SOURCE_BRANCH": host.feature}
    assert host.gitlab(merge, **{f"MERGE_REQUEST_{name}_SHA": sha for name, sha in shas.items()}).added() == MINE


@on_both_services
def test_a_push_of_one_commit_needs_one_more(host, service):
    job = host.push("main", host.fork, host.main, service)
    assert job.added() == ["TODO landed"]
    assert job.commits() == {host.fork, host.main}


@on_both_services
@pytest.mark.parametrize("branch", ["main", "feature"])
def test_a_push_of_several_commits(host, service, branch):
    host.switch(branch)
    host.todo("first")
    assert host.push(branch, getattr(host, branch), host.todo("second"), service).added() == [
        "TODO first",
        "TODO second",
    ]


@on_both_services
def test_a_new_branch(host, service):
    assert host.push("feature", ZEROS, host.feature, service).added() == MINE


def test_a_new_branch_that_forked_long_ago(host):
    for number in range(12):
        host.commit(message=f"Later {number}")
    assert host.push("feature", ZEROS, host.feature).added() == MINE


@on_both_services
@pytest.mark.parametrize("keep_old", [False, True])
def test_a_force_push_after_a_rebase(host, service, keep_old):
    assert host.force_push(service, keep_old=keep_old).added() == MINE


def test_a_push_that_merges_the_default_branch_answers_only_for_its_own_debt(host):
    host.switch("feature")
    host.merge("main")
    assert host.push("feature", host.feature, host.todo("later")).added() == ["TODO later"]


def test_a_push_that_fast_forwards_to_the_default_branch_answers_only_for_its_own_debt(host):
    host.git("switch", "--create", "topic", "main")
    assert host.push("topic", host.fork, host.todo("later")).added() == ["TODO later"]


def test_a_merge_pushed_to_the_default_branch_answers_for_what_it_merges(host):
    assert host.push("main", host.main, host.merge("feature")).added() == MINE


@on_both_services
def test_the_first_push_of_a_repository_brings_all_its_debt(host, service):
    assert host.push("main", ZEROS, host.main, service).added() == ["TODO landed", "TODO old"]


def test_a_force_push_to_the_default_branch(host):
    host.git("reset", "--quiet", "--hard", host.fork)
    assert host.push("main", host.main, host.todo("instead")).added() == ["TODO instead"]


def test_a_force_push_to_the_default_branch_does_not_pass_when_the_old_tip_is_gone(host):
    done = host.push("main", "1" * 40, host.main).check()
    assert done.returncode == 3
    assert "If main was force-pushed, name the base with --base" in done.stderr


@pytest.mark.parametrize("variables", [{"OPEN_MERGE_REQUESTS": "shop/shop!3"}, {"COMMIT_REF_PROTECTED": "false"}])
def test_a_second_push_to_a_gitlab_branch_does_not_clear_the_debt_of_the_first(host, variables):
    push = {"COMMIT_BRANCH": "feature", "COMMIT_BEFORE_SHA": host.mine, "PIPELINE_SOURCE": "push"}
    assert host.gitlab(host.feature, **push, **variables).added() == MINE


def test_a_push_that_deletes_a_branch_is_run_on_the_default_branch(host):
    event = {"ref": "refs/heads/feature", "before": host.feature, "after": ZEROS, "deleted": True}
    assert host.github("push", host.main, event, ref="refs/heads/main").added() == ["TODO landed"]


def test_a_pull_request_that_was_merged_by_fast_forward(host):
    host.git("reset", "--quiet", "--hard", host.feature)
    merged = {"merged": True, "head": {"sha": host.feature}, "base": {"ref": "main", "sha": host.fork}}
    assert host.github("pull_request", host.feature, {"pull_request": merged}).added() == MINE


def test_a_manual_run_on_a_branch(host):
    assert host.github("workflow_dispatch", host.feature, {}, ref="refs/heads/feature").added() == MINE


@pytest.mark.parametrize("variables", [{"COMMIT_TAG": "v1"}, {"COMMIT_BRANCH": "main", "PIPELINE_SOURCE": "schedule"}])
def test_a_run_with_no_change_of_its_own_judges_the_last_commit_and_says_so(host, variables):
    done = host.gitlab(host.main, **variables).check()
    assert "TODO landed" in done.stdout
    assert "TODO old" not in done.stdout
    assert "judged the last commit" in done.stdout


@pytest.mark.parametrize("base", ["main", "origin/main", "v1", "HEAD~2", "the fork's id"])
def test_a_given_base_is_fetched(host, base):
    host.git("tag", "--annotate", "--message=Release", "v1", "main")
    job = host.push("feature", host.mine, host.feature)
    assert job.added("--base", host.fork if " " in base else base) == MINE


def test_a_full_clone_needs_no_remote(host):
    job = host.push("feature", ZEROS, host.feature, depth=0)
    job.clone.git("remote", "set-url", "origin", (host.folder / "gone").as_uri())
    assert job.added() == MINE


def test_a_full_clone_stays_full(host):
    job = host.push("main", host.fork, host.main, depth=0)
    host.git("switch", "--quiet", "--detach", host.fork)
    job.added("--base", host.todo("elsewhere"))
    assert job.clone.git("rev-parse", "--is-shallow-repository").stdout == "false\n"


@pytest.mark.parametrize(("service", "fix"), [("github", "fetch-depth: 0"), ("gitlab", "GIT_DEPTH")])
@pytest.mark.parametrize("is_new_branch", [False, True])
def test_a_base_that_cannot_be_fetched_is_exit_3_with_the_fix(host, service, fix, is_new_branch):
    job = host.push("feature", ZEROS if is_new_branch else host.mine, host.feature, service)
    job.clone.git("remote", "set-url", "origin", (host.folder / "gone").as_uri())
    done = job.check()
    assert (done.returncode, done.stdout) == (3, "")
    assert fix in done.stderr


def test_a_pull_request_cannot_switch_off_its_own_gate(host):
    host.commit({".satdgate.yaml": "fail-on: error\n"})
    host.switch("feature")
    host.merge("main")
    host.commit({".satdgate.yaml": "fail-on: never\n"})
    done = host.pull_request().check()
    assert done.returncode == 1
    assert "edits .satdgate.yaml" in done.stdout


@pytest.mark.parametrize("event", ["", "[]", "{}", '{"merge_group": {"base_sha": "--all", "head_sha": "--all"}}'])
def test_a_broken_event_file_is_exit_3(host, event):
    job = host.merge_queue()
    Path(job.env["GITHUB_EVENT_PATH"]).write_text(event)
    done = job.check()
    assert done.returncode == 3
    assert "--base" in done.stderr


def test_an_event_that_names_no_change_does_not_pass(host):
    done = host.github("issue_comment", host.main, {}).check()
    assert done.returncode == 3
    assert "issue_comment" in done.stderr


def test_another_ci_system_is_told_to_give_a_base(host):
    done = host.satdgate("check", "--ci")
    assert done.returncode == 3
    assert "--base" in done.stderr
    host.switch("feature")
    assert "TODO mine" in host.satdgate("check", "--ci", "--base", "main").stdout
