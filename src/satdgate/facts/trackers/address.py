"""The tracker that the user named. It never comes from the judged repository, which could send the token elsewhere."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from satdgate.errors import BadUsage
from satdgate.facts.tickets import Reference, parse_reference

TOKEN_VARIABLE = "SATDGATE_TRACKER_TOKEN"
TIME_LIMIT_VARIABLE = "SATDGATE_TRACKER_SECONDS"

_EXAMPLES = {
    "github": "https://github.com/OWNER/REPOSITORY",
    "gitlab": "https://gitlab.com/GROUP/PROJECT",
    "jira": "https://SITE.atlassian.net",
}
_URL = re.compile(r"(https?)://((?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?)((?:/[\w.~-]*)*)", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class Tracker:
    kind: str
    scheme: str
    host: str  # with its port, if one was given
    path: str  # the repository, or where Jira lives on its host; no slash at either end
    token: str = field(default="", repr=False)
    seconds: float = 10  # for all lookups together

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"

    @property
    def name(self) -> str:
        return f"{self.host}/{self.path}".rstrip("/")

    def reference(self, ticket: str) -> Reference | None:
        """None for a ticket of some other tracker."""
        found = parse_reference(ticket)
        if not found or found.host not in (None, self.host):
            return None
        if self.kind == "jira":
            return None if found.id.isdigit() else Reference(found.id)
        return Reference(found.id, found.project or self.path.lower()) if found.id.isdigit() else None


def parse_tracker(setting: str, environ: Mapping[str, str]) -> Tracker:
    """No message repeats the setting: a token may have been pasted into it."""
    kind, _, url = (part.strip() for part in setting.partition("="))
    kind = kind.lower()
    if kind not in _EXAMPLES:
        raise BadUsage(f"the tracker must be KIND=URL, with KIND one of {', '.join(_EXAMPLES)}")
    if "@" in url:
        raise BadUsage(f"the tracker's URL must be its web address, with no user or token; use {TOKEN_VARIABLE}")
    match = _URL.fullmatch(url)
    path = _trimmed(kind, match[3]) if match else ""
    if not match or (kind != "jira" and "/" not in path):
        raise BadUsage(f"the tracker's URL must look like {_EXAMPLES[kind]}")
    token = environ.get(TOKEN_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise BadUsage(f"{TOKEN_VARIABLE} holds a space, a line break or another character that no token has")
    seconds = environ.get(TIME_LIMIT_VARIABLE, "").strip() or str(Tracker.seconds)
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", seconds) or not float(seconds):
        raise BadUsage(f"{TIME_LIMIT_VARIABLE} must be a number of seconds, such as 30")
    return Tracker(kind, match[1].lower(), match[2].lower(), path, token, float(seconds))


def _trimmed(kind: str, path: str) -> str:
    """People paste the address of a clone, or of the page that they have open."""
    if kind == "jira":
        return re.sub(r"/(?:browse|projects|secure|jira/software)(?:/.*)?\Z", "", path).strip("/")
    path = path.partition("/-/")[0].strip("/")
    return ("/".join(path.split("/")[:2]) if kind == "github" else path).removesuffix(".git")
