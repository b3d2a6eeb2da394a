"""The pipelines of GitLab CI."""

from collections.abc import Mapping

from satdgate.changes.ci import events
from satdgate.changes.ci.checkout import Checkout, is_commit_id
from satdgate.changes.ci.events import CiRange, NoChangeNamed

FULL_CLONE = 'set `GIT_DEPTH: "0"` in the job\'s variables'


def pipeline_range(checkout: Checkout, environ: Mapping[str, str]) -> CiRange:
    head = environ.get("CI_COMMIT_SHA") or checkout.head
    if target := environ.get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"):
        # In a merge train, the first parent also holds the merge requests ahead of this one.
        parents = checkout.parents(checkout.require(head))
        is_test_merge = len(parents) == 2 and head != environ.get("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA")
        return events.step(checkout, parents[0] if is_test_merge else target, head, "the merge request")
    if base := environ.get("CI_MERGE_REQUEST_DIFF_BASE_SHA"):
        return events.step(checkout, base, head, "the merge request")
    if environ.get("CI_COMMIT_TAG"):
        return events.last_commit(checkout, head)
    branch, default_branch = environ.get("CI_COMMIT_BRANCH"), environ.get("CI_DEFAULT_BRANCH")
    if not branch or not default_branch:
        raise NoChangeNamed("this pipeline names neither a merge request nor a branch; name the base with --base REV")
    # A merge request takes its status from the branch's last pipeline, which must not forget an earlier push's debt.
    is_proposed = environ.get("CI_OPEN_MERGE_REQUESTS") or environ.get("CI_COMMIT_REF_PROTECTED") == "false"
    if is_proposed and branch != default_branch:
        return events.branch_run(checkout, head, branch, default_branch)
    before = environ.get("CI_COMMIT_BEFORE_SHA", "")
    if is_commit_id(before) or environ.get("CI_PIPELINE_SOURCE") == "push":
        return events.push(checkout, before, head, branch, default_branch)
    return events.branch_run(checkout, head, branch, default_branch)
