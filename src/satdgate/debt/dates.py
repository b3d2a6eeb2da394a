"""The date by which a debt is due, told apart from a date of writing and from a date that the data has."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?i:{'|'.join(_MONTHS)})[a-zA-Z]{{0,6}}\.?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
DATE = rf"(?:[0-9]{{1,4}}[-/.][0-9]{{1,2}}[-/.][0-9]{{1,4}}|(?:{_DAY}[ -])?\b{_MONTH}(?: {_DAY})?,?[ -][0-9]{{4}})"

_HAS_A_YEAR = re.compile(r"(?:199|2[01][0-9])[0-9]")
_DUE = rf"""(?aix)
    \b(?P<cue>due(?:[ -](?:date|on|by))?|deadline|expires?(?:\ on)?|by|before|until|after)[\s:=]{{1,4}}
    (?: (?P<year>[0-9]{{4}})[-/.](?P<month>[0-9]{{1,2}})[-/.](?P<day>[0-9]{{1,2}})
      | (?P<words>{_DAY}\ {_MONTH}|{_MONTH}\ {_DAY}),?\ (?P<late_year>[0-9]{{4}})
      | (?P<one>[0-9]{{1,2}})[-/.](?P<other>[0-9]{{1,2}})[-/.](?P<last_year>[0-9]{{4}})
    )(?![0-9])
"""
_FIRST_YEAR = 1995  # no Java debt was due earlier
_CLAUSE_START = r"(?s).*(?:[,;:(\[)\]]|[.!?]\s|\s-\s)"
_WORK = (
    r"(?:re)?(?:move|delete|drop|fix|keep|kept|enable|disable|revert|visit|place|implement|add|finish|do|done|clean|"
    r"migrate|update|upgrade|rid|switch|write|factor|check|review|go|ship|deprecate|need|use)"
)
# "must be created before" sets a deadline; "rows created before" and "fails before" describe.
_OBLIGES = r"\b(?:must|should|can|will|to|needs?) (?:\w+ )?(?:be|go)\b"
_REMOVES_CODE = r"\b(?:remove|delete|drop) (?:this|these|the|support)\b(?!.*ed\s+\Z)"
_STATES = r"\b(?:is|are|was|were|has|have|does|do(?:es)?n.t|fails?|breaks?|returns?|throws?|works?|wrong|broken)\b"
_ENDS_IN_DATA = (
    r"(?:\b(?:data|dates?|time|anything|everything|born|written|made|sent)|\w{3}ed|\b(?:for|with|of|on|if"
    r"|when) (?:\w+ ){0,2}\w+s)\s+\Z"
)
_ACTS_ON_DATA = (
    r"\b(?:handle|support|reject|ignore|skip|migrate|convert|parse|filter|delete|remove|drop|purge|allow|accept"
    r"|treat|exclude|include|check|validate|archive) (?:(?:all|any|old) )*(?!this|tests|methods)\w+s\s+\Z"
)


def find_due_date(text: str) -> date | None:
    if _HAS_A_YEAR.search(text):
        for match in re.finditer(_DUE, text):
            with suppress(ValueError):
                if (day := _date(match)).year >= _FIRST_YEAR and _sets_a_deadline(match):
                    return day
    return None


def _sets_a_deadline(match: re.Match[str]) -> bool:
    cue, text = match["cue"].lower(), match.string.lower()
    clause = re.sub(_CLAUSE_START, "", text[max(0, match.start() - 100) : match.start()].replace("\n", " "), count=1)
    rest = re.split(
        r"[,;:)\]]|[.!?](?:\s|\Z)|\s-\s|\b(?:when|once|because|as|since|so|and|if)\b",
        match.string[match.end() : match.end() + 200],
    )[0]
    if cue.startswith(("due", "deadline")) or re.search(_OBLIGES, clause):
        return True
    if re.search(_STATES, rest) or (re.search(r"[a-z]\s+\Z", clause) and _has_a_predicate(rest)):
        return False
    if cue.startswith("expire"):
        return len(clause.split()) <= 2
    if re.search(rf"\b(?:{_WORK}(?:e?d)?|temporary|only)\s+\Z", clause):
        return True
    if cue in ("after", "by") and re.search(_REMOVES_CODE, clause):
        return True
    if re.search(_ENDS_IN_DATA, clause) or re.search(_ACTS_ON_DATA, clause):
        return False
    if cue == "after":  # far more often a fact than a plan
        return bool(re.search(rf"\b{_WORK}\b", clause)) or len(clause.split()) <= 1
    return cue != "before" or not re.search(_STATES, clause)


def _has_a_predicate(rest: str) -> bool:
    """Whether the sentence goes on after the date, as in "invoices before 2020-01-01 lack a tax id"."""
    return bool(
        re.match(r" (?!(?:at|to|or|unless|for|in|with|then|latest|please|see|per|due|remove|fix)\b)[a-z]", rest)
    )


def _date(match: re.Match[str]) -> date:
    if match["year"]:
        return date(int(match["year"]), int(match["month"]), int(match["day"]))
    if match["last_year"]:
        # 01/02/2027 is one day in London and another in New York. The later reading can block nobody early.
        low, high = sorted((int(match["one"]), int(match["other"])))
        return date(int(match["last_year"]), *((low, high) if high > 12 else (high, low)))
    day, month = sorted(match["words"].lower().split())
    return date(int(match["late_year"]), _MONTHS.index(month[:3]) + 1, int(day.rstrip("stndrh")))
