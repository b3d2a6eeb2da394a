"""What a debt says, without its tag, ticket, signature and dates."""

import re

from satdgate.debt.dates import DATE
from satdgate.debt.tag_usage import UNSPACED
from satdgate.java.suppressions import without_directives
from satdgate.results import Debt

_NAME = r"[A-Z][\w'.-]{0,30}(?: [A-Z][\w'.-]{0,30}){0,2}"
_SIGNATURE = (
    rf"{DATE}[ ,:/-]{{1,3}}(?:by )?(?:{_NAME}|\w{{1,30}}) ?(?:[:)\]]| -|$)"  # 2019-04-02 Kim Lee: ...
    rf"|(?:by |@)?\b{_NAME}[ ,(/-]{{1,3}}(?:on )?{DATE}|{DATE}"
)
_WORD = rf"[{UNSPACED}]|[^\W_{UNSPACED}]+"
_FILLERS = frozenset(
    "a about actually all also an and any are as at be been but by can could do does for from has have here how i "  # noqa: SIM905
    "if in instead into is it its just ll may maybe me might must need needs now of on once or our perhaps please "
    "probably really s shall should so some t than that the their them then there these they this those to too us "
    "ve was we were what when where whether which why will with would you".split()
)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s|ly|ion)$")


def gist(text: str, debt: Debt) -> str:
    """Lower-case words. In a script without spaces, each character is a word."""
    text = without_directives(text)
    for part in (debt.ticket, debt.owner):
        text = text.replace(part, " ", 1) if part else text
    if debt.tag:
        text = re.sub(re.escape(debt.tag), " ", text, flags=re.IGNORECASE)
    if any(map(str.isdigit, text)):
        text = re.sub(_SIGNATURE, " ", text)
    words = re.findall(r"[a-z0-9]+" if text.isascii() else _WORD, text.lower())
    return " ".join(word for word in words if word != "due" and not word.isdigit())


def content_words(gist: str) -> frozenset[str]:
    """Rough stems, without the words that any sentence has."""
    return frozenset(_ENDING.sub("", word) for word in gist.split() if word not in _FILLERS)
