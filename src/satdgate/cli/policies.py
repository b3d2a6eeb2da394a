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
        return Policy()
    if not os.path.realpath(path).startswith(os.path.join(root, "")):
        raise BadUsage(f"{POLICY_FILE} is a link to a file outside the project; name that file with --config")
    return _read(path, POLICY_FILE)


def committed_policy(repo: Repository, commit: str) -> Policy | None:
    data = repo.read_file(commit, POLICY_FILE)
    if data is None:
        return None
    from satdgate.policy.load import parse_policy

    return parse_policy(data, f"{commit[:10]}:{POLICY_FILE}")


def engine_settings(policy: Policy) -> Settings:
    return Settings(policy.tags, policy.ticket_pattern, policy.is_excluded if policy.exclude else None)


def _read(path: str, name: str) -> Policy:
    from satdgate.policy.document import MAX_BYTES
    from satdgate.policy.load import parse_policy

    try:
        with open(path, "rb") as file:
            return parse_policy(file.read(MAX_BYTES + 1), name)
    except OSError as error:
        raise BadUsage(f"cannot read {name}: {error.strerror}") from error
