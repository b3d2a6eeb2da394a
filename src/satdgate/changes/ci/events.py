"""What to compare for each kind of event, whichever service reports it."""

from typing import NamedTuple

from satdgate.changes.ci.checkout import Checkout, MissingCommit, is_commit_id
from satdgate.errors import GateError


class NoChangeNamed(GateError):
    """The job was started by something other than a change."""


class CiRange(NamedTuple):
    bases: tuple[str, ...]  # debt is new only if all of them lack it; with none, all debt is new
    head: str
    policy_commit: str | None  # a commit that the change has had no say in
    description: str


def step(checkout: Checkout, base: str, head: str, description: str) -> CiRange:
    """`head` is known to be built on `base`, so the commits between them are not needed."""
    base = checkout.require(base)
    return CiRange((base,), checkout.require(head), base, description)


def proposal(checkout: Checkout, target: str, head: str, description: str) -> CiRange:
    """What `head` would bring to `target`."""
    head = checkout.require(head)
    return CiRange(tuple(checkout.merge_bases(target, head)), head, target, description)


def last_commit(checkout: Checkout, head: str) -> CiRange:
    description = "the last commit, as this run has no change of its own"
    parents = checkout.parents(checkout.require(head))
    return step(checkout, parents[0], head, description) if parents else CiRange((), head, None, description)


def branch_run(checkout: Checkout, head: str, branch: str, default_branch: str) -> CiRange:
    """A run on a branch with no previous state to go by."""
    if branch == default_branch:
        return last_commit(checkout, head)
    return proposal(checkout, checkout.branch_tip(default_branch), head, f"{branch} against {default_branch}")


def push(checkout: Checkout, before: str, head: str, branch: str, default_branch: str) -> CiRange:
    description = f"the push to {branch}"
    parents = checkout.parents(checkout.require(head))
    if parents == [before] or (branch == default_branch and before in parents):
        return step(checkout, before, head, description)
    if branch == default_branch:
        if not is_commit_id(before):
            return CiRange((), head, None, f"the first push to {branch}")
        return proposal(checkout, _previous_tip(checkout, before, branch), head, description)
    if not _is_ancestor(checkout, before, head):  # a new branch, or a force push
        return branch_run(checkout, head, branch, default_branch)
    # Merging the default branch, or fast-forwarding to it, brings in debt that is not this branch's own.
    bases = dict.fromkeys([before, *checkout.merge_bases(checkout.branch_tip(default_branch), head)])
    independent = checkout.repo.ids("merge-base", "--independent", *bases)
    return CiRange(tuple(base for base in bases if base in independent), head, before, description)


def _previous_tip(checkout: Checkout, before: str, branch: str) -> str:
    try:
        return checkout.require(before)
    except MissingCommit as error:
        raise MissingCommit(f"{error}. If {branch} was force-pushed, name the base with --base REV") from error


def _is_ancestor(checkout: Checkout, before: str, head: str) -> bool:
    try:
        return is_commit_id(before) and checkout.merge_bases(checkout.require(before), head) == [before]
    except MissingCommit:
        return False
