"""The date by which a debt is due."""

import re
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
# Only orders that cannot be misread: 01/02/2027 is one day in London and another in New York.
_DUE = re.compile(
    rf"""
    \b(?:due(?:[ -](?:date|on))?|by|before|until)[\s:=]{{1,4}}
    (?: (?P<year>[0-9]{{4}})[-/.](?P<month>[0-9]{{1,2}})[-/.](?P<day>[0-9]{{1,2}})
      | (?P<words>{_DAY}\ {_MONTH}|{_MONTH}\ {_DAY}),?\ (?P<late_year>[0-9]{{4}})
    )(?![0-9])
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


def find_due_date(text: str) -> date | None:
    """The first real date after `due`, `by`, `before` or `until`. Any other date is a date of writing."""
    for match in _DUE.finditer(text):
        try:
            return _date(match)
        except ValueError:
            continue
    return None


def _date(match: re.Match[str]) -> date:
    if match["year"]:
        return date(int(match["year"]), int(match["month"]), int(match["day"]))
    day, month = sorted(match["words"].lower().split())
    return date(int(match["late_year"]), _MONTHS.index(month[:3]) + 1, int(day.rstrip("stndrh")))
