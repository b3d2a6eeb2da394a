"""Requests to the one host that may see the token. Nothing that a server sends is ever quoted in a message."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3

from satdgate import __version__
from satdgate.facts.trackers.address import TOKEN_VARIABLE

T = TypeVar("T")

MAX_REPLY_BYTES = 16 * 1024 * 1024
BATCH = 100
_MOST_TRIES = 5  # of one request, with its redirects and rate limits
_REDIRECTS = (301, 302, 303, 307, 308)


class Unanswered(Exception):
    """One request got no usable answer. The message is the cause."""


class Unreachable(Exception):
    """No further request is worth making. The message is the cause."""


class Reply(NamedTuple):
    status: int
    body: Any  # parsed JSON, or None
    headers: Mapping[str, str]
    was_redirected: bool = False

    def refusal(self) -> Unanswered:
        if self.status in (403, 404):
            return Unanswered(f"it is private, or is not there (HTTP {self.status}); see to {TOKEN_VARIABLE}")
        return Unanswered("the reply was not understood" if self.status == 200 else f"it answered HTTP {self.status}")


class Client:
    def __init__(self, origin: str, credentials: Mapping[str, str], deadline: float) -> None:
        self._origin = origin
        self._headers = {"User-Agent": f"satdgate/{__version__}", "Accept": "application/json", **credentials}
        self._deadline = deadline
        # Only HTTPS goes by a proxy, which then cannot read the token.
        is_proxied = origin.startswith("https:") and not proxy_bypass(urlsplit(origin).netloc)
        self._proxy = getproxies().get("https") if is_proxied else None
        self._pool: urllib3.PoolManager | None = None

    def request(self, path: str, body: object = None) -> Reply:
        """A GET, or with a body a POST."""
        url = self._origin + path
        for _ in range(_MOST_TRIES):
            reply = self._send(url, body)
            if reply.status == 401:
                raise Unreachable(f"it refused the credentials (HTTP 401); see to {TOKEN_VARIABLE}")
            if reply.status in _REDIRECTS:
                url = self._redirected(url, reply.headers.get("location", ""))
            elif (pause := _rate_limit_pause(reply)) is None:
                return reply._replace(was_redirected=url != self._origin + path)
            elif time.monotonic() + pause < self._deadline:
                time.sleep(pause)
            else:
                raise Unreachable("its rate limit is used up")
        raise Unanswered("it kept redirecting, or asking to wait")

    def _redirected(self, url: str, location: str) -> str:
        try:
            target = urljoin(url, location)
        except ValueError:
            target = ""
        if not target.lower().startswith(f"{self._origin}/"):
            raise Unanswered("it redirected to another host, which was not followed")
        return target

    def _send(self, url: str, body: object) -> Reply:
        time_left = self._deadline - time.monotonic()
        if time_left <= 0:
            raise TimeoutError
        try:
            self._pool = self._pool or _pool(self._proxy)
            response = self._pool.request(
                "GET" if body is None else "POST",
                url,
                json=body,
                headers=self._headers,
                timeout=time_left,
                retries=False,
                redirect=False,
                preload_content=False,
            )
            data = response.read(MAX_REPLY_BYTES + 1)
        except urllib3.exceptions.SSLError as error:
            raise Unreachable("TLS failed; SSL_CERT_FILE can name your certificate authority") from error
        except (urllib3.exceptions.HTTPError, OSError, ValueError) as error:
            if time.monotonic() >= self._deadline:
                raise TimeoutError from error
            raise Unreachable("the connection failed") from error
        if len(data) > MAX_REPLY_BYTES:
            response.close()
            raise Unanswered(f"the reply was over {MAX_REPLY_BYTES >> 20} MiB")
        try:
            return Reply(response.status, json.loads(data), response.headers)
        except (ValueError, RecursionError):
            return Reply(response.status, None, response.headers)


def _pool(proxy: str | None) -> urllib3.PoolManager:
    if not proxy:
        return urllib3.PoolManager()
    login = urllib3.util.parse_url(proxy).auth
    return urllib3.ProxyManager(proxy, proxy_headers=urllib3.make_headers(proxy_basic_auth=login and unquote(login)))


def _rate_limit_pause(reply: Reply) -> float | None:
    """The seconds that the server asks for; None where the reply is no rate limit."""
    retry_after, reset = (reply.headers.get(name, "")[:12] for name in ("retry-after", "x-ratelimit-reset"))
    is_spent = reply.headers.get("x-ratelimit-remaining") == "0"
    if reply.status != 429 and not (reply.status == 403 and (retry_after or is_spent)):
        return None
    if retry_after.isdecimal():
        return int(retry_after)
    return max(1, int(reset) - time.time()) if reset.isdecimal() else float("inf")


def dig(value: Any, *keys: str) -> Any:
    """`value[a][b]`, or None where a reply has another shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))
