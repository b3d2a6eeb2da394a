"""Reads "remove in 3.0", "once we drop Java 8" and "when we upgrade to Guava 21".

Each number is first read with its name. The words on its two sides then decide whether work waits for it: a clause
("once …"), a heading ("TODO 4.0: …"), or a preposition that follows a request. Any other number is passed over.
"""

import re
from typing import Literal

from satdgate.debt.conditions import phrases
from satdgate.debt.conditions.mentions import Mention, mentions
from satdgate.debt.conditions.prepositions import sets_a_time
from satdgate.results import Waits

# The work waits for this version, for a later one, for the end of its support, or perhaps for this version.
Bound = Literal["at", "after", "dropped", "perhaps"]


def read_version_condition(text: str) -> Waits | None:
    """Of several, as in "will throw in 2.1, to be removed in 2.2", the removal counts, and else the first."""
    found = [(each, bound) for each in mentions(text) if (bound := _bound(each))]
    if not found:
        return None
    removals = [(each, bound) for each, bound in found if phrases.REMOVES.search(each.before[-phrases.NEAR :])]
    mention, bound = (removals or found)[0]
    return Waits(
        mention.kind,
        mention.number,
        dependency=mention.dependency,
        is_exclusive=bound in ("after", "dropped"),
        is_tentative=bound == "perhaps" or (mention.kind == "dependency" and not _plainly_waits_for_a_product(mention)),
        is_about_support=_is_about_support(mention),
    )


def _bound(mention: Mention) -> Bound | None:
    clause = phrases.WHEN_CLAUSE.search(mention.before)
    if mention.kind == "version" and clause and (phrases.UPGRADES.search(clause[0]) or _is_about_support(mention)):
        return None
    return _in_a_clause(mention) or _outside_a_clause(mention)


def _is_about_support(mention: Mention) -> bool:
    """`once we drop 2.x`, `when 1.20 is the minimum`. No build says that of the project's own versions."""
    clause = phrases.WHEN_CLAUSE.search(mention.before)
    if not clause:
        return False
    its_end = phrases.ENDS_THE_CLAUSE_AFTER.match(mention.after)
    whole_clause = clause[0] + (its_end[0] if its_end else "")
    return _in_a_clause(mention) == "dropped" or bool(phrases.ABOUT_SUPPORT.search(whole_clause))


def _plainly_waits_for_a_product(mention: Mention) -> bool:
    """Formats, protocols and steps are numbered too: `in Faces 2.1`, `once we drop DataTable V2`."""
    if mention.is_a_generation:
        return False
    return bool(_in_a_clause(mention) or phrases.WILL_BE_REMOVED_IN.search(mention.before))


def _in_a_clause(mention: Mention) -> Bound | None:
    clause = phrases.WHEN_CLAUSE.search(mention.before)
    if not clause or phrases.BREAKS_WHEN.search(mention.before):
        return None
    if phrases.ENDS_SUPPORT.search(clause.group()) or phrases.ENDS_SUPPORT_AFTER.match(mention.after):
        return "dropped"
    if phrases.ADOPTS.search(clause.group()) or (mention.dependency and phrases.AT_LEAST.search(clause.group())):
        return "after" if mention.before.endswith("> ") else "at"
    if adopted := phrases.ADOPTED_AFTER.match(mention.after):
        return "after" if mention.kind == "version" and "released" in adopted.group() else "at"
    is_the_whole_clause = clause[0].lower() == "when " and mention.after[:1] in ",."  # "when JDK 8, use this"
    return "at" if mention.kind != "version" and (is_the_whole_clause or phrases.ONCE.search(mention.before)) else None


def _outside_a_clause(mention: Mention) -> Bound | None:
    tag = phrases.TAG.match(mention.before) if mention.opens_the_text else None
    request = mention.before[tag.end() :] if tag else mention.before
    if tag and not request:
        return _as_a_heading(mention)
    if not request.strip("[(") and re.match(r"[:\])]+ (?i:remove|delete|drop)\b", mention.after):  # "[2.4] remove this"
        return "at"
    if phrases.TELLS_THE_PAST_AFTER.match(mention.after) or phrases.BREAKS_WHEN.search(request):
        return None
    if mention.kind != "version" and mention.is_plainly_a_version and phrases.USES.search(request):
        return "at"
    if mention.kind == "java" and request.endswith("(") and mention.after.startswith(")"):  # "use repeat (Java 11)"
        return "at" if tag and phrases.CAN_USE.search(request) else None
    preposition = phrases.PREPOSITION.search(request)
    if not preposition:
        return None
    lead, word = request[: preposition.start()], (preposition["word"] or "after").lower()
    if not sets_a_time(mention, lead, word, is_tagged=bool(tag)):
        return None
    return "after" if preposition["beyond"] else "at"


def _as_a_heading(mention: Mention) -> Bound | None:
    """`TODO 4.0: make this final` and `TODO(Java 11) use isBlank`, but not `TODO Java 9 breaks this`."""
    after = mention.after
    if after.lower().startswith((" should ", " will ")) and mention.dependency and "." in mention.number:
        return "at"
    if phrases.A_VERB_AFTER.match(after):
        return None
    if after.startswith((":", ")")) or phrases.ASKS_FOR_WORK.match(after.lstrip()):
        return "at"
    if mention.is_plainly_a_version and re.match(r"(?: or (?:later|newer))? ?[:)\],-]", after):
        return "at"
    if mention.is_plainly_a_version and mention.kind != "version" and re.fullmatch(r"\W*", after):
        return "at"
    if mention.kind == "java":
        return "at" if phrases.CODE_OR_A_GUESS_AFTER.match(after) else None
    return "perhaps" if mention.kind == "version" else None  # "TODO 5.0 trailing slash"
