"""What tickets look like, and the things that only look like one."""

import re

# ASCII boundaries, as Chinese and Japanese put no space around a key. `more` makes it CVE-2021-44228 or ISO-8859-1.
KEY = r"(?<![A-Za-z0-9_])(?P<key>[A-Z][A-Z0-9_]{0,30}|gh)-(?P<digits>[0-9]+)(?P<more>(?:[-.][0-9]+)*)(?![A-Za-z0-9_])"
URL = r"(?P<url>(?:https?://|(?<![\w./-])(?:[a-z0-9-]{1,40}\.){1,4}(?:com|org|net|io|app)/)[!#-&*-;=?-Z^-z|~]+)"
NUMBER = (
    r"(?:(?<![\w/.-])(?P<repository>[\w.-]{1,100}/[\w.-]{1,100}|AB"
    r"|[a-zA-Z][\w-]{1,30}))?(?<!&)(?<![^\w-][0-9])\#(?P<number>[1-9][0-9]*)(?![A-Za-z0-9_])"
)
NAMED = (
    r"(?<![A-Za-z])(?i:bug|issue|ticket|bugzilla|bz|jira)[ :-]{0,2}(?i:id[ :]{0,2})?[0-9]{2,}(?![A-Za-z0-9_])"
    r"|\bb/[0-9]{4,}\b"
)
# Right after the tag, as in `TODO(8698)`. A year, a round number or a quantity is none.
BARE_NUMBER = (
    r"(?:[ :(\[]{1,3}|-)(?!(?:19|20)\d\d|\d+00\b|(?:1024|2048|4096|8192|65535|65536)\b)"
    r"([1-9]\d{3,5})(?:[)\]:]| ?\Z| ?\n| [A-Z-])"
)
LOWER_CASE_KEY = r"[ :(\[]{1,3}([A-Za-z][a-z]{2,30}-[1-9]\d*)\b(?![.-]\d)"  # right after the tag, too

_TRACKER_URL = (
    r"(?i)/(?:issues?|pulls?|pull-requests|merge_requests|tickets?|\+?bugs?|tasks?|story|stories|work_?items(?:/edit)?"
    r"|_workitems(?:/edit)?|browse|work_packages|defects?|cases?|rfe|feature-requests)/(?:\w+-)?\d+"
    r"|(?:bug|issue|ticket|workitem|view\.php|\btracker)\S{0,80}[?&](?:bug_|a|selectedIssue)?(?:id)?=(?:\w+-)?\d+"
    r"|^(?:https?://)?[^/]*(?:bug|issue|jira|youtrack|linear\.app|\btracker)[^#]{0,200}(?:[/=-]|issue)\d+"
    r"|/(?:jira|youtrack|bugzilla)/\S{0,200}[/=-]\d+"
    r"|trello\.com/c/\w+|asana\.com/\d\S*\d{6}|clickup\.com/t/\w+|pad\.lv/\d+|eclip\.se/\d+|//b/\d+"
)
# These count only in the tag's brackets, or where the repository uses them.
_STANDARD = r"AES|ANSI|ASCII|BCP|CRC|CWE|ECMA|FIPS|GMT|HTTP|IEEE|ISO|JEP|JLS|JSR|LATIN|PKCS|RFC|RSA|SHA|TLS|UCS|UT[CF]"
_RELEASE = r"(?:JDK|JAVA|JRE|UTF)-\d\d?|(?:[QH][1-4]|FY|JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)-20\d\d"


def is_tracker_url(url: str) -> bool:
    return bool(re.search(_TRACKER_URL, url[:500]))


def is_standard(key: str) -> bool:
    return bool(re.fullmatch(_STANDARD, key))


def is_release(key: str, digits: str) -> bool:
    """JDK-17, Q3-2027 or UTF-8: no ticket wherever it stands."""
    return bool(re.fullmatch(_RELEASE, f"{key}-{digits}"))
