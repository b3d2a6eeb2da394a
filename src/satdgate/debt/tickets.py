"""The ticket and the owner that a debt names."""

import re

from satdgate.errors import BadUsage

_PATTERN_SECONDS = 0.5
_URL = r"https?://[^\s<>\"')\]]+"
_TRACKER_URL = re.compile(
    r"/(?:issues?|pulls?|merge_requests|tickets?|bugs?|tasks?|story|work_?items(?:/edit)?|browse)/(?:\w+-)?\d+"
    r"|(?:show_bug\.cgi|view_bug\.do|issues/detail|view\.php)\?(?:bug_)?id=(?:\w+-)?\d+"
    r"|(?:crbug|bugzil|jira|youtrack|linear\.app|tracker)\S{0,200}[/=-]\d+",
    re.IGNORECASE,
)
_CANDIDATE = re.compile(
    rf"""
      (?P<url>{_URL})
    | (?<![\w-])(?P<project>[A-Z][A-Z0-9_]{{1,30}}|gh)-\d+(?!\w|\.\d)
    | (?:(?<![\w/.-])[\w.-]{{1,100}}/[\w.-]{{1,100}}|(?<![\w&])(?i:issue|bug|pr|gh)?)(?P<number>\#[1-9]\d*)(?!\w)
    | \b(?i:bug|issue|ticket|bugzilla|bz)[ :]{{0,2}}\d{{2,}}\b
    | \bb/\d{{4,}}\b
    """,
    re.VERBOSE,
)
# These look like a tracker's project keys, and name standards.
_STANDARDS = frozenset(
    "AES ANSI ASCII ASN BASE BCP CESU COVID CP CRC CWE DES ECMA EUC FIPS GMT HMAC HTML HTTP IEC IEEE IPV ISO JEP "  # noqa: SIM905
    "JLS JSR LATIN MD MPEG PKCS RFC RSA SHA SHA2 SHA3 SQL SSL TLS UCS UTC UTF WGS WINDOWS X86".split()
)
_RELEASES = re.compile(r"(?:JDK|JAVA|JRE|API|SDK)-\d{1,2}")
_ORDINAL = re.compile(
    r"\b(?:step|item|case|option|rule|point|phase|stage|part|line|row|column|arg|argument|param|parameter|test|"
    r"attempt|try|note|example|number|approach|pass|thread|node|scenario|section|priority|colou?r)\s+\Z",
    re.IGNORECASE,
)
_OWNER = re.compile(r"(?:\s*[(\[]([^)\]]{1,100})[)\]])?(?:[\s:-]*(@[\w.-]*\w))?")
_PERSON = re.compile(r"@?[^\W\d][\w.@-]*(?: [A-Z][\w.-]*)?")


def find_ticket(text: str, pattern: str | None) -> str | None:
    """The first ticket in the text: by the policy's pattern, or else ABC-12, #12 or an issue tracker's URL."""
    if pattern:
        return _search_in_time(pattern, text)
    return next((match.group().rstrip(".,;:") for match in _CANDIDATE.finditer(text) if _is_ticket(match)), None)


def _search_in_time(pattern: str, text: str) -> str | None:
    import regex  # unlike `re`, it can give up

    try:
        match = regex.search(pattern, text, timeout=_PATTERN_SECONDS)
    except TimeoutError:
        raise BadUsage(
            f"the ticket-pattern '{pattern}' backtracks without end on a comment; take out its nested repetition"
        ) from None
    return match.group() if match else None


def _is_ticket(match: re.Match[str]) -> bool:
    if match["url"]:
        return bool(_TRACKER_URL.search(match["url"], 0, 500))
    if match["project"]:
        return match["project"] not in _STANDARDS and not _RELEASES.fullmatch(match.group())
    return not (match["number"] and _ORDINAL.search(match.string[max(0, match.start() - 20) : match.start()]))


def find_owner(after_tag: str, pattern: str | None) -> str | None:
    """Who is named right after the tag: `TODO(jd)`, `TODO(jd, ABC-12)` or `TODO @jd`."""
    match = _OWNER.match(after_tag)
    parts = (part.strip() for part in re.split(r"[,;:]", ",".join(match.groups("")))) if match else ()
    return next((part for part in parts if _PERSON.fullmatch(part) and not find_ticket(part, pattern)), None)
