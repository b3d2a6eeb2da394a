"""GitHub: GraphQL in bulk where there is a token, then REST for what that leaves open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from satdgate.facts.tickets import Answer, Reference
from satdgate.facts.trackers.address import Tracker
from satdgate.facts.trackers.client import Client, Unanswered, batches, dig

_STATES = {"open": Answer("open"), "closed": Answer("closed"), "merged": Answer("closed")}
_FIELDS = "{ ... on Issue { state } ... on PullRequest { state } }"


class GitHub:
    def __init__(self, tracker: Tracker, deadline: float) -> None:
        has_api_host = tracker.host == "github.com" or tracker.host.endswith(".ghe.com")
        origin = f"https://api.{tracker.host}" if has_api_host else tracker.origin
        self._rest, self._graphql = ("", "/graphql") if has_api_host else ("/api/v3", "/api/graphql")
        self._has_token = bool(tracker.token)
        self._client = Client(origin, {"Authorization": f"Bearer {tracker.token}"} if tracker.token else {}, deadline)
        self._shows_issues: dict[str, bool] = {}

    def answers(self, project: str, numbers: Sequence[str]) -> Iterator[tuple[Reference, Answer]]:
        found: dict[str, Answer] = {}
        for batch in batches(numbers) if self._has_token else ():
            with suppress(Unanswered):
                for number, answer in self._in_bulk(project, batch):
                    found[number] = answer
                    yield Reference(number, project), answer
        # GraphQL cannot tell a transferred issue from one that never was.
        for number in (number for number in numbers if number not in found):
            try:
                answer = self._one(project, number)
            except Unanswered as cause:
                answer = Answer("unknown", str(cause))
            yield Reference(number, project), answer

    def _in_bulk(self, project: str, numbers: Sequence[str]) -> Iterator[tuple[str, Answer]]:
        owner, _, name = project.partition("/")
        fields = " ".join(f"n{number}: issueOrPullRequest(number: {number}) {_FIELDS}" for number in numbers)
        query = f'query {{ repository(owner: "{owner}", name: "{name}") {{ {fields} }} }}'
        repository = dig(self._client.request(self._graphql, {"query": query}).body, "data", "repository")
        for number in numbers:
            if answer := _STATES.get(str(dig(repository, f"n{number}", "state")).lower()):
                yield number, answer

    def _one(self, project: str, number: str) -> Answer:
        reply = self._client.request(f"{self._rest}/repos/{project}/issues/{number}")
        if reply.status == 200 and (answer := _STATES.get(str(dig(reply.body, "state")))):
            return answer
        # A 404 after a redirect is an issue that was transferred to a repository which the token cannot read.
        if reply.status in (404, 410) and not reply.was_redirected and self._can_read_issues(project):
            return Answer("missing")
        raise reply.refusal()

    def _can_read_issues(self, project: str) -> bool:
        if project not in self._shows_issues:
            reply = self._client.request(f"{self._rest}/repos/{project}")
            is_readable = reply.status == 200 and isinstance(reply.body, dict)
            self._shows_issues[project] = is_readable and dig(reply.body, "has_issues") is not False
        return self._shows_issues[project]
