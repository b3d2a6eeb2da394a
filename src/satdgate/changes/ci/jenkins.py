"""The builds of Jenkins: its multibranch variables, and those of its Git plugin."""

from collections.abc import Mapping

from satdgate.changes.ci import events
from satdgate.changes.ci.checkout import Checkout, MissingCommit, is_commit_id
from satdgate.changes.ci.events import CiRange, NoChangeNamed

FULL_CLONE = "have the checkout fetch every branch in full, or wrap the step in `withCredentials`"


def build_range(checkout: Checkout, environ: Mapping[str, str]) -> CiRange:
    # Not GIT_COMMIT: in a pull request it may name the head, or a merge that was made on another agent.
    head = checkout.head
    if target := environ.get("CHANGE_TARGET"):
        return events.proposal(checkout, _target_tip(checkout, environ, target), head, "the pull request")
    if environ.get("TAG_NAME"):
        return events.last_commit(checkout, head)
    branch = environ.get("BRANCH_NAME") or checkout.branch_name(environ.get("GIT_BRANCH", ""))
    if not branch:
        raise NoChangeNamed("this build names neither a pull request nor a branch; name the base with --base REV")
    # The last build that passed, or a failed gate would turn green with the next commit.
    passed = environ.get("GIT_PREVIOUS_SUCCESSFUL_COMMIT", "")
    has_new_commits = is_commit_id(passed) and passed != head
    try:
        default_branch = branch if environ.get("BRANCH_IS_PRIMARY") == "true" else checkout.default_branch()
    except MissingCommit:
        if not is_commit_id(passed):
            raise
        default_branch = branch  # the remote is out of reach, so the branch is compared with its own past
    if not has_new_commits:
        return events.branch_run(checkout, head, branch, default_branch)
    found = events.push(checkout, passed, head, branch, default_branch)
    return found._replace(description=f"{branch} since its last successful build") if passed in found.bases else found


def _target_tip(checkout: Checkout, environ: Mapping[str, str], target: str) -> str:
    # For a fork's pull request, some branch sources make the fork `origin` and fetch the target as `upstream`.
    upstream = checkout.repo.find_commit(f"refs/remotes/upstream/{target}") if environ.get("CHANGE_FORK") else None
    return upstream or checkout.branch_tip(target)
