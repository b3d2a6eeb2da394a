"""The words without which a comment states no debt. A search can ask for them without loading the parser."""

import re
from collections.abc import Iterable

SPLIT_SPELLINGS = {"TODO": ("TO DO", "TO-DO"), "FIXME": ("FIX ME", "FIX-ME")}
PROMISE_STEMS = ("@deprecated", "remov", "delet", "drop", "go away", "disappear")
DISABLES_A_TEST = "@[a-z.]*(Disabled|Ignore)"


def debt_words(tags: Iterable[str]) -> re.Pattern[str]:
    """The pattern means the same to `git grep`."""
    spellings = [spelling for tag in tags for spelling in (tag, *SPLIT_SPELLINGS.get(tag.upper(), ()))]
    stems = [f"{stem}(e|ed|al|ion|ped)?([^a-z]|$)" for stem in PROMISE_STEMS]
    return re.compile("|".join([*map(re.escape, spellings), *stems, DISABLES_A_TEST]), re.IGNORECASE)
