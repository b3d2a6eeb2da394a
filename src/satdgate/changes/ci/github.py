"""The events of GitHub Actions."""

import json
from collections.abc import Mapping

from satdgate.changes.ci import events
from satdgate.changes.ci.checkout import Checkout
from satdgate.changes.ci.events import CiRange, NoChangeNamed
from satdgate.errors import GateError

FULL_CLONE = "give actions/checkout `fetch-depth: 0`"


class _Event:
    def __init__(self, path: str) -> None:
        try:
            with open(path, "rb") as file:
                self._payload = json.load(file)
        except (OSError, ValueError) as error:
            raise GateError(f"cannot read the event in GITHUB_EVENT_PATH ({error}); use --base REV") from error

    def _value(self, key: str) -> object:
        """What is at a dotted key such as `pull_request.head.sha`."""
        value = self._payload
        for part in key.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        return value

    def is_set(self, key: str) -> bool:
        return self._value(key) is True

    def __getitem__(self, key: str) -> str:
        if not (value := self._value(key)) or not isinstance(value, str):
            raise GateError(f"the event in GITHUB_EVENT_PATH has no {key}; name the base with --base REV")
        return value


def event_range(checkout: Checkout, environ: Mapping[str, str]) -> CiRange:
    name = environ.get("GITHUB_EVENT_NAME", "")
    event = _Event(environ.get("GITHUB_EVENT_PATH", ""))
    commit = environ.get("GITHUB_SHA") or checkout.head
    if name.startswith("pull_request"):
        return _pull_request(checkout, event, commit if name == "pull_request" else None)
    if name == "merge_group":
        return events.step(checkout, event["merge_group.base_sha"], event["merge_group.head_sha"], "the merge group")
    if name in ("schedule", "release") or event.is_set("deleted"):  # after a deletion, the default branch is run
        return events.last_commit(checkout, commit)
    if name not in ("push", "workflow_dispatch"):
        raise NoChangeNamed(f"a {name or 'nameless'} event names no change to judge; name the base with --base REV")
    ref = environ.get("GITHUB_REF") or event["ref"]
    if not ref.startswith("refs/heads/"):
        return events.last_commit(checkout, commit)
    branch, default_branch = ref.removeprefix("refs/heads/"), event["repository.default_branch"]
    if name == "push":
        return events.push(checkout, event["before"], commit, branch, default_branch)
    return events.branch_run(checkout, commit, branch, default_branch)


def _pull_request(checkout: Checkout, event: _Event, test_merge: str | None) -> CiRange:
    # The event's base.sha can be stale, and would blame the pull request for what has landed since.
    head, parents = event["pull_request.head.sha"], checkout.parents(checkout.head)
    if len(parents) == 2 and checkout.head != head and (checkout.head == test_merge or parents[1] == head):
        return events.step(checkout, parents[0], checkout.head, "the pull request")
    if event.is_set("pull_request.merged"):  # by now its base branch holds the head too
        target = checkout.require(event["pull_request.base.sha"])
    else:
        target = checkout.branch_tip(event["pull_request.base.ref"])
    return events.proposal(checkout, target, head, "the pull request")
