"""Lookups against servers on loopback that play each tracker's documented traps."""

import base64
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from satdgate.errors import BadUsage
from satdgate.facts.trackers.address import parse_tracker
from satdgate.facts.trackers.lookup import look_up
from support import java

TOKEN = "s3cret-t0ken"


class Request(NamedTuple):
    path: str
    query: dict
    headers: dict
    body: object


@pytest.fixture
def serve():
    """Starts a server whose `answer(request)` gives (status, JSON or bytes[, headers]); it logs its `requests`."""
    servers = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url, data = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = Request(url.path, parse_qs(url.query), self.headers, data and json.loads(data))
            self.server.requests.append(request)
            status, body, *headers = self.server.answer(request)
            self.send_response(status)
            for header in dict(*headers).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        do_POST = do_GET

        def log_message(self, *_):
            pass

    def start(answer):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.answer, server.requests, server.url = answer, [], f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def ask(kind, server, tickets, token=TOKEN, seconds="60", path=None):
    path = ("" if kind == "jira" else "/acme/shop") if path is None else path
    environ = {"SATDGATE_TRACKER_TOKEN": token, "SATDGATE_TRACKER_SECONDS": seconds}
    return look_up(parse_tracker(f"{kind}={server.url}{path}", environ), tickets)


def states(answers):
    return [answer.state for answer in answers.values()]


def github(request):
    """1 is open, 2 closed, 3 a merged pull request, 4 transferred, 5 deleted, 6 moved out of sight; 100 up are open."""
    known = {1: "OPEN", 2: "CLOSED", 3: "MERGED"} | dict.fromkeys(range(100, 400), "OPEN")
    if request.path == "/api/graphql":
        if 'name: "shop"' not in request.body["query"]:
            return 200, {"data": {"repository": None}, "errors": [{"type": "NOT_FOUND"}]}
        asked = re.findall(r"(\w+): issueOrPullRequest\(number: (\d+)\)", request.body["query"])
        found = {alias: {"state": known[int(number)]} if int(number) in known else None for alias, number in asked}
        return 200, {"data": {"repository": found}}
    return {
        "/repos/acme/shop": (200, {"has_issues": True}),
        "/repos/acme/shop/issues/1": (200, {"state": "open"}),
        "/repos/acme/shop/issues/2": (200, {"state": "closed"}),
        "/repos/acme/shop/issues/3": (200, {"state": "closed", "pull_request": {}}),
        "/repos/acme/shop/issues/4": (301, {}, {"Location": "/api/v3/repos/acme/till/issues/9"}),
        "/repos/acme/shop/issues/5": (410, {}),
        "/repos/acme/shop/issues/6": (301, {}, {"Location": "/api/v3/repos/acme/secret/issues/9"}),
        "/repos/acme/till/issues/9": (200, {"state": "open"}),
    }.get(request.path.removeprefix("/api/v3"), (404, {}))


@pytest.mark.parametrize("token", [TOKEN, ""])
def test_github(serve, token):
    server = serve(github)
    tickets = ["#1", "gh-2", f"{server.url}/acme/shop/pull/3", "#4", "#5", "#6", "#7", "acme/secret#1", "SHOP-1"]
    expected = "open closed closed open missing unknown missing unknown unknown"
    assert states(ask("github", server, tickets, token)) == expected.split()
    assert any("graphql" in request.path for request in server.requests) == bool(token)


def test_github_is_asked_in_bulk(serve):
    server = serve(github)
    assert set(states(ask("github", server, [f"#{number}" for number in range(100, 350)]))) == {"open"}
    assert len(server.requests) == 3


def test_a_link_to_another_host_is_not_this_trackers_ticket(serve):
    server = serve(github)
    assert states(ask("github", server, ["https://elsewhere.invalid/acme/shop/issues/2"])) == ["unknown"]
    assert server.requests == []


def gitlab(request):
    """Pages hold 60. 2 is closed, 3 moved, 4 absent."""
    if request.path != "/api/v4/projects/acme%2Fteam%2Fshop/issues":
        return 404, {"message": "404 Project Not Found"}
    issues = [
        {"iid": iid, "state": "closed" if iid in (2, 3) else "opened", "moved_to_id": 9 if iid == 3 else None}
        for iid in map(int, request.query["iids[]"])
        if iid != 4
    ]
    page = int(request.query["page"][0])
    return 200, issues[60 * page - 60 : 60 * page], {"X-Next-Page": str(page + 1) if len(issues) > 60 * page else ""}


def test_gitlab(serve):
    server = serve(gitlab)
    tickets = [*(f"#{number}" for number in range(1, 151)), f"{server.url}/acme/secret/-/issues/2"]
    found = states(ask("gitlab", server, tickets, path="/acme/team/shop.git"))
    assert found == ["open", "closed", "unknown", "missing", *["open"] * 146, "unknown"]
    assert [request.headers["PRIVATE-TOKEN"] for request in server.requests] == [TOKEN] * 4
    assert states(ask("gitlab", server, ["#4"], token="", path="/acme/team/shop")) == ["unknown"]


def test_gitlab_under_a_sub_path(serve):
    def under_sub_path(request):
        is_gitlab = request.path.startswith("/GitLab/api/")
        return gitlab(request._replace(path=request.path.removeprefix("/GitLab"))) if is_gitlab else (404, b"<html>")

    server = serve(under_sub_path)
    tickets = ["#1", "acme/team/shop#2", f"{server.url}/GitLab/acme/team/shop/-/issues/4", "acme/secret#1"]
    found = states(ask("gitlab", server, tickets, path="/GitLab/acme/team/shop"))
    assert found == ["open", "closed", "missing", "unknown"]
    assert sum(request.path.startswith("/api/") for request in server.requests) == 1


def jira(api, authorization):
    """SHOP-2 is done; 3 is only called Closed; 4 has moved; 5 is deleted. Pages hold 2."""

    def issue(key):
        category = {"SHOP-1": "new", "SHOP-2": "done", "SHOP-3": "indeterminate", "SHOP-4": "done"}.get(key)
        status = {"name": "Closed" if key == "SHOP-3" else "Shipped", "statusCategory": {"key": category}}
        return category and {"key": key.replace("SHOP-4", "TILL-9"), "fields": {"status": status}}

    def answer(request):
        call = request.path.removeprefix(f"/jira/rest/api/{api}/")
        if request.headers["Authorization"] != authorization:
            return (401, {}) if call == "myself" else (200, {"issues": []})
        if call == "issue/bulkfetch" and api == 3:
            return 200, {"issues": list(filter(None, map(issue, request.body["issueIdsOrKeys"])))}
        if call == "search" and api == 2:
            issues = [issue(key) for key in re.findall(r"\w+-\d+", request.body["jql"])]
            if None in issues and request.body.get("validateQuery", True):
                return 400, {}
            issues, start = list(filter(None, issues)), request.body["startAt"]
            return 200, {"issues": issues[start : start + 2], "total": len(issues)}
        found = {"name": "kim"} if call in ("myself", "project/SHOP") else issue(call.removeprefix("issue/"))
        return (200, found) if found else (404, {})

    return answer


LOGIN = f"kim@example.org:{TOKEN}"
BASIC = f"Basic {base64.b64encode(LOGIN.encode()).decode()}"


@pytest.mark.parametrize(
    ("api", "token", "authorization"), [(3, LOGIN, BASIC), (2, TOKEN, f"Bearer {TOKEN}"), (2, LOGIN, BASIC)]
)
def test_jira(serve, api, token, authorization):
    server = serve(jira(api, authorization))
    tickets = ["SHOP-1", f"{server.url}/jira/browse/SHOP-2", "SHOP-3", "SHOP-4", "SHOP-5", "SECRET-1", "#1"]
    expected = "open closed open closed missing unknown unknown"
    assert states(ask("jira", server, tickets, token, path="/jira/")) == expected.split()


def test_a_bad_jira_token_makes_no_ticket_missing(serve):
    (answer,) = ask("jira", serve(jira(2, "Bearer another")), ["SHOP-5"], path="/jira").values()
    assert answer.state == "unknown"
    assert "refused the credentials" in answer.cause


@pytest.mark.parametrize("status", [403, 429])
def test_a_short_rate_limit_is_waited_out(serve, status):
    server = serve(lambda request: (status, {}, {"Retry-After": "0"}) if len(server.requests) < 3 else github(request))
    assert states(ask("github", server, ["#2"])) == ["closed"]


def test_a_long_rate_limit_ends_the_lookups(serve):
    headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 3600)}
    server = serve(lambda _: (403, {}, headers))
    assert set(ask("github", server, ["#1", "#2", "a/b#3"]).values()) == {("unknown", "its rate limit is used up")}
    assert len(server.requests) == 1


def test_a_silent_server_gets_one_time_limit_for_all(serve):
    released = threading.Event()
    server = serve(lambda request: released.wait() and github(request))
    answers = ask("github", server, ["#1", "#2", "a/b#3"], seconds="0.2")
    released.set()
    assert all("no answer within 0.2 seconds" in answer.cause for answer in answers.values())


@pytest.mark.parametrize(("kind", "ticket"), [("github", "#2"), ("gitlab", "#2"), ("jira", "SHOP-2")])
def test_a_redirect_to_another_host_is_not_followed(serve, kind, ticket):
    other = serve(github)
    server = serve(lambda request: (307, {}, {"Location": other.url + request.path}))
    (answer,) = ask(kind, server, [ticket]).values()
    assert answer == ("unknown", "it redirected to another host, which was not followed")
    assert other.requests == []


KEYS = st.sampled_from(["data", "repository", "n2", "state", "iid", "issues", "key", "total", "fields", "status"])
JSON = st.recursive(
    st.none() | st.integers(-1, 1) | st.sampled_from(["", "SHOP-2", "open"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize(("kind", "ticket"), [("github", "#2"), ("gitlab", "#2"), ("jira", "SHOP-2")])
@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_no_garbled_reply_closes_a_ticket(serve, kind, ticket):
    server = serve(None)

    @settings(max_examples=60, suppress_health_check=[HealthCheck.too_slow])
    @given(
        st.sampled_from([200, 200, 200, 204, 302, 404, 500]), JSON | st.sampled_from([b"<html>", b"\xff", b"[" * 9999])
    )
    def check(status, body):
        server.answer = lambda _: (status, body)
        (answer,) = ask(kind, server, [ticket], seconds="20").values()
        assert answer.state != "closed"
        assert "no answer within" not in answer.cause

    check()


@pytest.mark.parametrize(
    "setting", ["github", f"gihtub={TOKEN}", "github=https://host.invalid", f"jira=https://kim:{TOKEN}@host.invalid"]
)
def test_a_bad_setting_is_refused_without_being_repeated(setting):
    with pytest.raises(BadUsage) as refusal:
        parse_tracker(setting, {})
    assert TOKEN not in str(refusal.value)


def test_the_gate_with_a_tracker(serve, repo):
    server = serve(lambda request: (500, {"echo": str(request.headers)}) if "/8" in request.path else github(request))
    repo.commit({"Cart.java": java("// TODO(#3) cache this")})
    repo.stage({"Cart.java": java("// TODO(#3) cache this\n" + "".join(f"// TODO(#{n}) task {n}\n" for n in "1278"))})
    env = {"SATDGATE_TRACKER": f"github={server.url}/acme/shop", "SATDGATE_TRACKER_TOKEN": f"{TOKEN}\n"}
    done = repo.satdgate("check", "--report", "json=r.json", "--report", "html=r.html", env=env)
    assert done.returncode == 1
    assert re.findall(r"(?m)^\w+\[(?:closed-ticket|ready-debt).*?(?= in 127|$)", done.stdout) == [
        "error[closed-ticket] new TODO names #2, which is closed",
        "error[closed-ticket] new TODO names #7, which does not exist",
        "warning[ready-debt] TODO is ready: #3 is closed",
    ]
    assert "left #8 unknown: it answered HTTP 500" in done.stdout
    reports = [(repo.path / name).read_text("utf-8") for name in ("r.json", "r.html")]
    assert TOKEN not in "".join([done.stdout, done.stderr, *reports])
    assert {request.headers["Authorization"] for request in server.requests} == {f"Bearer {TOKEN}"}


def test_a_tracker_that_is_down_blocks_nothing(serve, repo):
    server = serve(lambda _: 1 / 0)  # hangs up
    repo.stage({"Cart.java": java("// TODO(#2) cache the total")})
    report = repo.report("check", "--tracker", f"github={server.url}/acme/shop")
    assert report["passed"]
    assert any(note.endswith("left #2 unknown: the connection failed") for note in report["notes"])
