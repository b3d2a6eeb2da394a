"""GitLab: a project's issues by their numbers, a hundred a call."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from satdgate.facts.tickets import Answer, Reference
from satdgate.facts.trackers.address import TOKEN_VARIABLE, Tracker
from satdgate.facts.trackers.client import BATCH, Client, batches, dig

_STATES = {"opened": Answer("open"), "closed": Answer("closed")}


class GitLab:
    def __init__(self, tracker: Tracker, deadline: float) -> None:
        self._client = Client(tracker.origin, {"PRIVATE-TOKEN": tracker.token} if tracker.token else {}, deadline)
        hidden = Answer("unknown", f"it is confidential, or is not there; set {TOKEN_VARIABLE}")
        self._if_absent = Answer("missing") if tracker.token else hidden

    def answers(self, project: str, numbers: Sequence[str]) -> Iterator[tuple[Reference, Answer]]:
        for batch in batches(numbers):
            found = {str(issue["iid"]): _answer(issue) for issue in self._issues(project, batch)}
            yield from ((Reference(number, project), found.get(number, self._if_absent)) for number in batch)

    def _issues(self, project: str, numbers: Sequence[str]) -> Iterator[Any]:
        query = "&".join([*(f"iids[]={number}" for number in numbers), f"per_page={BATCH}"])
        page = "1"
        while page.isdecimal():
            reply = self._client.request(f"/api/v4/projects/{quote(project, safe='')}/issues?{query}&page={page}")
            is_a_list = reply.status == 200 and isinstance(reply.body, list)
            if not is_a_list or not all(isinstance(dig(issue, "iid"), int) for issue in reply.body):
                raise reply.refusal()
            yield from reply.body
            page = reply.headers.get("x-next-page", "") if reply.body else ""


def _answer(issue: dict[str, Any]) -> Answer:
    if issue.get("moved_to_id"):  # a moved issue is closed, and lives on under another number
        return Answer("unknown", "it was moved to another project")
    return _STATES.get(str(issue.get("state")), Answer("unknown", "the reply was not understood"))
