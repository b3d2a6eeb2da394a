"""GitLab: a project's issues by their numbers, a hundred a call."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from satdgate.facts.tickets import Answer, Reference
from satdgate.facts.trackers.address import TOKEN_VARIABLE, Tracker
from satdgate.facts.trackers.client import BATCH, Client, Unanswered, batches, dig

_STATES = {"opened": Answer("open"), "closed": Answer("closed")}
_DEEPEST_SUB_PATH = 2


class GitLab:
    def __init__(self, tracker: Tracker, deadline: float) -> None:
        self._client = Client(tracker.origin, {"PRIVATE-TOKEN": tracker.token} if tracker.token else {}, deadline)
        # In host/gitlab/acme/shop, `gitlab` may be a group or the sub-path that GitLab runs under. Only asking tells.
        folders = tracker.path.split("/")[:-2][:_DEEPEST_SUB_PATH]
        self._sub_paths = ["/".join(folders[:depth]) for depth in range(len(folders) + 1)]
        hidden = Answer("unknown", f"it is confidential, or is not there; set {TOKEN_VARIABLE}")
        self._if_absent = Answer("missing") if tracker.token else hidden

    def answers(self, project: str, numbers: Sequence[str]) -> Iterator[tuple[Reference, Answer]]:
        for batch in batches(numbers):
            found = {str(issue["iid"]): _answer(issue) for issue in self._issues_under_any_path(project, batch)}
            yield from ((Reference(number, project), found.get(number, self._if_absent)) for number in batch)

    def _issues_under_any_path(self, project: str, numbers: Sequence[str]) -> list[Any]:
        refusals = []
        for sub_path in self._sub_paths:
            try:
                issues = list(self._issues(sub_path, project, numbers))
            except Unanswered as refusal:
                refusals.append(refusal)
            else:
                self._sub_paths = [sub_path]
                return issues
        raise refusals[0]

    def _issues(self, sub_path: str, project: str, numbers: Sequence[str]) -> Iterator[Any]:
        api = f"/{sub_path}/api/v4" if sub_path else "/api/v4"
        name = quote(project.removeprefix(f"{sub_path.lower()}/"), safe="")
        query = "&".join([*(f"iids[]={number}" for number in numbers), f"per_page={BATCH}"])
        page = "1"
        while page.isdecimal():
            reply = self._client.request(f"{api}/projects/{name}/issues?{query}&page={page}")
            is_a_list = reply.status == 200 and isinstance(reply.body, list)
            if not is_a_list or not all(isinstance(dig(issue, "iid"), int) for issue in reply.body):
                raise reply.refusal()
            yield from reply.body
            page = reply.headers.get("x-next-page", "") if reply.body else ""


def _answer(issue: dict[str, Any]) -> Answer:
    if issue.get("moved_to_id"):  # a moved issue is closed, and lives on under another number
        return Answer("unknown", "it was moved to another project")
    return _STATES.get(str(issue.get("state")), Answer("unknown", "the reply was not understood"))
