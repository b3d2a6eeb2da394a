"""The date by which a debt is due."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_DUE = re.compile(
    rf"""
    \b(?:due(?:[ -](?:date|on))?|by|before|until)[\s:=]{{1,4}}
    (?: (?P<year>[0-9]{{4}})[-/.](?P<month>[0-9]{{1,2}})[-/.](?P<day>[0-9]{{1,2}})
      | (?P<words>{_DAY}\ {_MONTH}|{_MONTH}\ {_DAY}),?\ (?P<late_year>[0-9]{{4}})
      | (?P<one>[0-9]{{1,2}})[-/.](?P<other>[0-9]{{1,2}})[-/.](?P<last_year>[0-9]{{4}})
    )(?![0-9])
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
# "Rows created before 2020-01-01" describes data; "must be created before" sets a deadline.
_DESCRIBES_THE_PAST = re.compile(
    r"(?<!\bbe )\b(?:created|written|added|reported|introduced|stored|saved|inserted|issued|placed|born|recorded|"
    r"dated|generated|registered|data|dates?|records|rows|timestamps?|entries|events)\s\Z",
    re.IGNORECASE,
)


def find_due_date(text: str) -> date | None:
    """The first real date after `due`, `by`, `before` or `until`. Any other date is a date of writing."""
    for match in _DUE.finditer(text):
        lead = text[max(0, match.start() - 20) : match.start()]
        if match.group().lower().startswith("due") or not _DESCRIBES_THE_PAST.search(lead):
            with suppress(ValueError):
                return _date(match)
    return None


def _date(match: re.Match[str]) -> date:
    if match["year"]:
        return date(int(match["year"]), int(match["month"]), int(match["day"]))
    if match["last_year"]:
        # 01/02/2027 is one day in London and another in New York. The later reading can block nobody early.
        low, high = sorted((int(match["one"]), int(match["other"])))
        return date(int(match["last_year"]), *((low, high) if high > 12 else (high, low)))
    day, month = sorted(match["words"].lower().split())
    return date(int(match["late_year"]), _MONTHS.index(month[:3]) + 1, int(day.rstrip("stndrh")))
