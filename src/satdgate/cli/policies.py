"""Finds the policy that a command runs under."""

import os

from satdgate.changes.git import Repository
from satdgate.engine.settings import Settings
from satdgate.errors import BadUsage
from satdgate.policy.model import POLICY_FILE, Policy


def load_policy(config: str | None, repo: Repository | None) -> Policy:
    """The file that --config names; else the one at the root of the repository, or in the working folder."""
    if config:
        return _read(config, config)
    root = repo.root if repo else os.getcwd()
    path = os.path.join(root, POLICY_FILE)
    if not os.path.lexists(path):
        left_out = repo.read_sparse_file(POLICY_FILE) if repo else None
        return Policy() if left_out is None else _parse(left_out, POLICY_FILE)
    if not os.path.realpath(path).startswith(os.path.join(root, "")):
        raise BadUsage(f"{POLICY_FILE} is a link to a file outside the project; name that file with --config")
    return _read(path, POLICY_FILE)


def policy_of_base(repo: Repository, base: str, head: str, is_edited: bool) -> tuple[Policy, list[str]]:
    """The policy for a change in CI, with notes. A change has no say in it, so it cannot switch off its own gate."""
    if is_edited:
        _committed(repo, head)  # a broken policy must not land
    try:
        policy = _committed(repo, base)
    except BadUsage:
        if not is_edited:
            raise
        return Policy(), [f"this change repairs the base's broken {POLICY_FILE}; it was judged by the defaults"]
    if policy is not None:
        edit_note = f"this change edits {POLICY_FILE}; it was judged under the policy of its base"
        return policy, [edit_note] if is_edited else []
    if repo.read_file(head, POLICY_FILE) is not None:
        return Policy(), [f"the base has no {POLICY_FILE}, so this change was judged by the defaults, not by its own"]
    return load_policy(None, repo), []  # none, or one that the job itself put there


def _committed(repo: Repository, commit: str) -> Policy | None:
    data = repo.read_file(commit, POLICY_FILE)
    return None if data is None else _parse(data, f"{commit[:10]}:{POLICY_FILE}")


def _parse(data: bytes, name: str) -> Policy:
    from satdgate.policy.load import parse_policy

    return parse_policy(data, name)


def engine_settings(policy: Policy, in_full: bool) -> Settings:
    return Settings(policy.tags, policy.ticket_pattern, policy.is_excluded if policy.exclude else None, in_full=in_full)


def _read(path: str, name: str) -> Policy:
    from satdgate.policy.document import MAX_BYTES

    try:
        with open(path, "rb") as file:
            return _parse(file.read(MAX_BYTES + 1), name)
    except OSError as error:
        raise BadUsage(f"cannot read {name}: {error.strerror}") from error
