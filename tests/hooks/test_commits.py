"""The real hook managers, driven through real git commands."""

import re
import subprocess
import sys

import pytest

from support import PROJECT, Repo, java

under_both_managers = pytest.mark.parametrize("manager", ["pre-commit", "prek"])

CART = "src/Cart.java"
UNTRACKED, TRACKED = java("// TODO handle null"), java("// TODO(SHOP-1) handle null")


def commit(repo, *arguments, message="A change"):
    return repo.git("commit", "--message", message, *arguments, check=False)


def output(done):
    return done.stdout + done.stderr


def assert_blocked_for(done, *paths):
    """Blocked by the policy and not by a crash, for these files and no others."""
    assert done.returncode != 0, output(done)
    assert re.findall(r"error\[untracked-debt\].*\n\W*([\w/]+\.java):", output(done)) == list(paths), output(done)


def assert_passed(done):
    assert done.returncode == 0, output(done)
    assert len(re.findall(r"(?m)^satdgate\.+Passed", output(done))) == 1, output(done)


def branch_off_with_debt(repo, files=None):
    """Leaves main checked out, and a branch `side` with untracked debt that got in past the hook."""
    repo.git("switch", "--create", "side")
    repo.commit({"src/Side.java": java("// FIXME rounding is wrong", "Side"), **(files or {})})
    repo.git("switch", "main")


@under_both_managers
def test_a_commit_is_blocked_until_its_debt_names_a_ticket(gated):
    gated.stage({CART: UNTRACKED})
    assert_blocked_for(commit(gated), CART)
    assert gated.git("rev-list", "--count", "HEAD").stdout.strip() == "1"
    gated.stage({CART: TRACKED})
    assert_passed(commit(gated))
    assert gated.git("status", "--porcelain").stdout == ""


@under_both_managers
def test_a_warning_passes_and_is_shown(gated):
    gated.stage({"src/Old.java": java("", "Old")})
    done = commit(gated)
    assert_passed(done)
    assert "warning[silenced-debt] TODO removed, but Old.total" in output(done)


def test_with_nothing_to_say_the_hook_adds_nothing_to_pre_commits_own_lines(gated):
    gated.stage({"README": "text"})
    assert [line for line in commit(gated).stderr.splitlines()[1:] if not line.startswith("- ")] == []


def test_the_first_commit_has_no_head(repo, hook_config, manage):
    repo.stage({**hook_config("satdgate"), CART: UNTRACKED})
    manage("install")
    assert_blocked_for(commit(repo), CART)


@under_both_managers
def test_commit_all_is_judged_on_its_temporary_index(gated):
    gated.write({CART: UNTRACKED})
    assert_blocked_for(commit(gated, "--all"), CART)


def test_committing_one_path_judges_that_path_alone(gated):
    gated.stage({"src/Other.java": java("// TODO not in this commit", "Other")})
    gated.write({CART: UNTRACKED})
    assert_blocked_for(commit(gated, CART), CART)
    gated.write({CART: TRACKED})
    assert_passed(commit(gated, CART))


def test_only_what_is_staged_counts(gated):
    gated.stage({CART: UNTRACKED})
    gated.write({CART: TRACKED})
    assert_blocked_for(commit(gated), CART)
    gated.stage({CART: TRACKED})
    gated.write({CART: UNTRACKED})
    assert_passed(commit(gated))


def test_a_commit_that_only_deletes_is_judged(gated):
    gated.stage({"src/Old.java": None})
    done = commit(gated)
    assert_passed(done)
    assert "debt +0 -1" in output(done)


@under_both_managers
def test_a_linked_worktree_is_judged_under_its_own_policy(gated, tmp_path):
    gated.git("worktree", "add", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    linked.stage({CART: UNTRACKED})
    assert_blocked_for(commit(linked), CART)
    linked.stage({".satdgate.yaml": "rules: {untracked-debt: warning}"})
    assert_passed(commit(linked))


def test_committing_from_a_subfolder_judges_the_whole_change(gated):
    gated.stage({CART: UNTRACKED, "docs/notes": ""})
    assert_blocked_for(gated.git("-C", "docs", "commit", "--message", "A change", check=False), CART)


@pytest.mark.parametrize("manager", ["prek"])
@pytest.mark.parametrize("in_linked_worktree", [False, True])
def test_a_prek_workspace_runs_the_hook_in_a_subproject(repo, hook_config, manage, tmp_path, in_linked_worktree):
    [(name, config)] = hook_config("satdgate").items()
    repo.commit({name: "repos: []", f"shop/{name}": config, ".satdgate.yaml": "exclude: [shop/gen]"})
    manage("install")
    if in_linked_worktree:
        repo.git("worktree", "add", tmp_path / "linked")
        repo = Repo(tmp_path / "linked")
    repo.stage({"shop/Cart.java": UNTRACKED, "shop/gen/Lexer.java": java("// TODO excluded", "Lexer")})
    assert_blocked_for(commit(repo), "shop/Cart.java")


def test_an_amend_is_judged_on_what_it_changes(gated):
    gated.commit({CART: UNTRACKED})
    assert_passed(commit(gated, "--amend"))
    gated.stage({"src/New.java": java("// TODO cache this", "New")})
    assert_blocked_for(commit(gated, "--amend"), "src/New.java")


@under_both_managers
def test_a_clean_merge_does_not_answer_for_the_other_branchs_debt(gated):
    branch_off_with_debt(gated)
    gated.commit({"README": "text"})
    assert_passed(gated.git("merge", "--no-edit", "side", check=False))


@under_both_managers
def test_after_a_conflict_only_debt_that_no_parent_has_is_new(gated):
    branch_off_with_debt(gated, {CART: java("// TODO from the side\ncount += 1;")})
    gated.commit({CART: java("count += 2;")})
    assert "CONFLICT" in gated.git("merge", "side", check=False).stdout
    gated.stage({CART: java("// TODO from the side\ncount += 3;\n// FIXME guessed at this merge")})
    assert_blocked_for(commit(gated), CART)
    gated.stage({CART: java("// TODO from the side\ncount += 3;")})
    assert_passed(commit(gated))


def test_a_squash_merge_is_a_new_commit_with_new_debt(gated):
    branch_off_with_debt(gated)
    gated.git("merge", "--squash", "side")
    assert_blocked_for(commit(gated), "src/Side.java")


def test_a_rebase_does_not_answer_for_the_new_bases_debt(gated):
    branch_off_with_debt(gated, {CART: java("// TODO from the side\ncount += 1;")})
    gated.commit({CART: java("count += 2;")})
    assert "CONFLICT" in gated.git("rebase", "side", check=False).stdout
    gated.stage({CART: java("// TODO from the side\ncount += 3;")})
    assert_passed(commit(gated))
    gated.git("rebase", "--continue")


def test_a_cherry_pick_brings_its_debt_as_new(gated):
    branch_off_with_debt(gated, {CART: java("count += 1;")})
    gated.commit({CART: java("count += 2;")})
    assert "CONFLICT" in gated.git("cherry-pick", "side", check=False).stdout
    gated.stage({CART: java("count += 3;")})
    assert_blocked_for(commit(gated), "src/Side.java")


@under_both_managers
def test_from_ref_judges_a_range_that_is_not_checked_out(gated, manage):
    branch_off_with_debt(gated)
    gated.commit({CART: UNTRACKED})
    assert_blocked_for(manage("run", "--from-ref", "main", "--to-ref", "side"), "src/Side.java")


@pytest.fixture
def published(gated, tmp_path):
    gated.git("init", "--bare", tmp_path / "remote")
    gated.git("remote", "add", "origin", tmp_path / "remote")
    return gated


@under_both_managers
def test_a_push_with_the_root_commit_judges_all_of_it(published):
    assert_blocked_for(published.git("push", "origin", "main", check=False), "src/Old.java")


@under_both_managers
def test_a_push_judges_the_branch_that_is_pushed(published):
    published.git("push", "--no-verify", "origin", "main")
    branch_off_with_debt(published)
    published.commit({CART: TRACKED})
    assert_blocked_for(published.git("push", "origin", "side", check=False), "src/Side.java")
    assert_passed(published.git("push", "origin", "main", check=False))


@pytest.mark.parametrize("catch_up", ["merge", "rebase"])
def test_a_push_does_not_answer_for_what_the_remote_has(published, catch_up):
    branch_off_with_debt(published)
    published.commit({CART: TRACKED})
    published.git("push", "--no-verify", "origin", "main", "side")
    published.git(catch_up, "side")
    assert_passed(published.git("push", "--force", "origin", "main", check=False))


@under_both_managers
def test_all_files_needs_the_scan_hook(repo, hook_config, manage):
    repo.commit({**hook_config("satdgate", "satdgate-scan"), CART: UNTRACKED})
    staged_only = manage("run", "--all-files", "satdgate")
    assert_passed(staged_only)
    assert "nothing staged" in output(staged_only)
    assert_blocked_for(manage("run", "--all-files", "satdgate-scan"), CART)


@under_both_managers
def test_the_message_hook_checks_a_promise_and_repeats_nothing(gated, hook_config, manage):
    gated.commit({**hook_config("satdgate", "satdgate-message"), ".satdgate.yaml": "rules: {readability-claim: error}"})
    manage("install", "-t", "commit-msg", "-t", "prepare-commit-msg", "-t", "post-commit")
    gated.stage({"src/Old.java": java("count -= size();", "Old").replace("{\n", "{\n  // TODO(SHOP-1) split\n", 1)})
    refused = commit(gated, message="Improve readability")
    assert refused.returncode != 0
    assert "error[readability-claim]" in output(refused)
    accepted = commit(gated, message="Subtract the size")
    assert_passed(accepted)
    assert output(accepted).count("debt +1 -1") == 1


def test_an_old_debts_due_date_does_not_block_an_unrelated_change(gated):
    overdue = "// TODO(SHOP-1, due 2001-01-01) drop this\n"
    gated.commit({CART: java(overdue)})
    gated.stage({CART: java(overdue + "count++;")})
    done = commit(gated)
    assert_passed(done)
    assert "warning[expired-debt]" in output(done)


def test_a_broken_policy_stops_the_commit_and_names_the_fix(gated):
    gated.stage({".satdgate.yaml": "\ufeffrules:\r\n  silenced-debt: off\r\n  untraked-debt: Error\r\n"})
    done = commit(gated)
    assert "exit code: 2" in output(done)
    assert ".satdgate.yaml:3: unknown rule 'untraked-debt'; did you mean 'untracked-debt'?" in output(done)


@pytest.mark.skipif(sys.platform == "win32", reason="the demo is a POSIX shell script")
def test_the_demo_blocks_passes_and_pays():
    done = subprocess.run(["sh", PROJECT / "demo" / "run.sh"], capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, output(done)
    assert re.findall(r"\.(Failed|Passed)", done.stdout) == ["Failed", "Passed", "Passed", "Passed"]
    assert re.search(r"(?s)error\[untracked-debt\].*\npaid .*warning\[readability-regression\]", done.stdout)
