"""Chooses the change that `check` judges, and the policy that it is judged under."""

import os
from typing import NamedTuple

from satdgate.changes import ranges
from satdgate.changes.git import Repository
from satdgate.changes.versions import Change
from satdgate.cli.policies import load_policy, policy_of_base
from satdgate.errors import BadUsage
from satdgate.policy.model import POLICY_FILE, Policy

# How the paths of the files that can state a version end, in lower case.
_BUILD_FILE_ENDINGS = (
    "pom.xml",
    "maven.config",
    ".gradle",
    ".gradle.kts",
    ".versions.toml",
    "gradle.properties",
    "version",
    "version.properties",
    "version.txt",
    POLICY_FILE,
)


class Judged(NamedTuple):
    change: Change
    policy: Policy
    notes: list[str]
    is_on_disk: bool = False  # its new side is the work tree, not a commit or the index


def in_ci(repo: Repository, base: str | None, config: str | None, build: bool) -> Judged:
    from satdgate.changes.ci import ci_range

    found = ci_range(repo, os.environ, base=base, build=build)
    change = ranges.against(repo, found.bases, found.head)
    bases = ", ".join(commit[:10] for commit in found.bases) or "nothing"
    notes = [f"judged {found.description} ({found.head[:10]} against {bases})"]
    if config or not found.policy_commit:
        return Judged(change, load_policy(config, repo), notes)
    policy, policy_notes = policy_of_base(repo, found.policy_commit, found.head, POLICY_FILE in change.paths)
    return Judged(change, policy, notes + policy_notes)


def in_local_build(repo: Repository, base: str | None, config: str | None) -> Judged:
    from satdgate.changes.work_tree import unmerged_work

    change, notes = unmerged_work(repo, base, _BUILD_FILE_ENDINGS)
    return Judged(change, load_policy(config, repo), notes, is_on_disk=change.head is None)


def local_change(repo: Repository, base: str | None, head: str | None) -> Change:
    if base is not None:
        return ranges.since_merge_base(repo, base, "HEAD" if head is None else head)
    return ranges.from_hook_environment(repo) or ranges.staged(repo)


def under_local_policy(repo: Repository, change: Change, config: str | None) -> Judged:
    try:
        return Judged(change, load_policy(config, repo), [])
    except BadUsage:
        if config or needs_policy(change):
            raise
    return Judged(change, Policy(), [f"{POLICY_FILE} is broken, which does not matter to a change with no Java"])


def needs_policy(change: Change) -> bool:
    return not change.paths or bool(change.files) or POLICY_FILE in change.paths


def build_files(change: Change) -> list[str]:
    """The changed files that can raise a version. The first commit raises none."""
    return [path for path in change.paths if change.parents and path.lower().endswith(_BUILD_FILE_ENDINGS)]
