"""Jira Cloud and Data Center. Closed is the status category `done`, whatever a workflow calls the status."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import Any

from satdgate.facts.tickets import Answer, Reference
from satdgate.facts.trackers.address import TOKEN_VARIABLE, Tracker
from satdgate.facts.trackers.client import BATCH, Client, Reply, Unreachable, batches, dig

_CLOUD, _DATA_CENTER = "3", "2"  # their API versions
_NO_SUCH_CALL = (404, 405, 410)


class Jira:
    def __init__(self, tracker: Tracker, deadline: float) -> None:
        token = tracker.token
        authorization = f"Basic {b64encode(token.encode()).decode()}" if ":" in token else f"Bearer {token}"
        self._client = Client(tracker.origin, {"Authorization": authorization} if token else {}, deadline)
        self._root = f"/{tracker.path}".rstrip("/")
        self._has_token = bool(token)
        # A guess, which the first call that does not exist puts right.
        self._api = _CLOUD if tracker.host.endswith(".atlassian.net") or "@" in token else _DATA_CENTER
        self._is_readable: dict[str, bool] = {}

    def answers(self, _: str, keys: Sequence[str]) -> Iterator[tuple[Reference, Answer]]:
        if self._has_token:
            self._sign_in()
        for batch in batches(keys):
            found = {issue["key"]: _answer(issue) for issue in self._issues(batch)}
            self._is_readable |= dict.fromkeys(map(_project, found), True)
            yield from ((Reference(key), found[key]) for key in batch if key in found)
            yield from self._absent([key for key in batch if key not in found], found.keys() - set(batch))

    def _absent(self, keys: list[str], new_keys: set[str]) -> Iterator[tuple[Reference, Answer]]:
        """A moved issue comes back under its new key, and only a call for the old key tells which that is."""
        replies = {}
        for key in keys:
            if new_keys or self._can_read(_project(key)):
                replies[key] = self._call(f"issue/{key}?fields=status")
                new_keys.discard(str(dig(replies[key].body, "key")))
        for key in keys:
            reply = replies.get(key)
            if reply and reply.status == 200:
                answer = _answer(reply.body)
            elif reply and reply.status == 404 and self._has_token and not new_keys and self._can_read(_project(key)):
                answer = Answer("missing")
            else:
                answer = Answer("unknown", f"it is private, or is not there; see to {TOKEN_VARIABLE}")
            yield Reference(key), answer

    def _sign_in(self) -> None:
        """Jira can take a bad token for an anonymous user, and then finds nothing."""
        reply = self._call("myself")
        if reply.status in _NO_SUCH_CALL:
            self._try_the_other_api()
            reply = self._call("myself")
        is_anonymous = reply.headers.get("x-ausername") == "anonymous"
        if reply.status == 403 or is_anonymous:
            raise Unreachable(f"it refused the credentials; see to {TOKEN_VARIABLE}")
        if reply.status != 200 or not isinstance(reply.body, dict):
            raise reply.refusal()

    def _issues(self, keys: Sequence[str]) -> list[Any]:
        reply = self._page(keys, 0)
        if reply.status in _NO_SUCH_CALL:
            self._try_the_other_api()
            reply = self._page(keys, 0)
        issues: list[Any] = []
        while True:
            page, total = dig(reply.body, "issues"), dig(reply.body, "total")
            is_a_list = reply.status == 200 and isinstance(page, list)
            if not is_a_list or not all(isinstance(dig(issue, "key"), str) for issue in page):
                raise reply.refusal()
            issues += page
            if self._api == _CLOUD or not page or not isinstance(total, int) or len(issues) >= min(total, BATCH):
                return issues
            reply = self._page(keys, len(issues))

    def _page(self, keys: Sequence[str], start: int) -> Reply:
        if self._api == _CLOUD:
            return self._call("issue/bulkfetch", {"issueIdsOrKeys": list(keys), "fields": ["status"]})
        # Without validateQuery, one deleted key fails the whole batch.
        search = {"jql": f"key in ({', '.join(keys)})", "validateQuery": False, "fields": ["status"]}
        return self._call("search", {**search, "startAt": start, "maxResults": BATCH})

    def _can_read(self, project: str) -> bool:
        if project not in self._is_readable:
            reply = self._call(f"project/{project}")
            self._is_readable[project] = reply.status == 200 and isinstance(reply.body, dict)
        return self._is_readable[project]

    def _try_the_other_api(self) -> None:
        self._api = _DATA_CENTER if self._api == _CLOUD else _CLOUD

    def _call(self, resource: str, body: object = None) -> Reply:
        return self._client.request(f"{self._root}/rest/api/{self._api}/{resource}", body)


def _project(key: str) -> str:
    return key.rpartition("-")[0]


def _answer(issue: Any) -> Answer:
    category = dig(issue, "fields", "status", "statusCategory", "key")
    if category not in ("new", "indeterminate", "done"):
        return Answer("unknown", "its status has no category")
    return Answer("closed" if category == "done" else "open")
