"""Reads "remove in 3.0", "once we drop Java 8" and "when we upgrade to Guava 21".

Each number is first read with its name. The words on its two sides then decide whether work waits for it: a clause
("once …"), a heading ("TODO 4.0: …"), or a preposition that follows a request. Any other number is passed over.
"""

import re
from typing import Literal

from satdgate.debt.conditions import phrases
from satdgate.debt.conditions.mentions import Mention, mentions
from satdgate.results import Waits

Bound = Literal["at", "after", "dropped"]  # the work waits for this version, a later one, or the end of its support

_LOOSE_PREPOSITIONS = ("at", "on", "from", "by", "as of")
_NEAR, _NEXT_TO = 40, 20  # characters


def read_version_condition(text: str) -> Waits | None:
    """Of several, as in "will throw in 2.1, to be removed in 2.2", the removal counts, and else the first."""
    found = [(each, bound) for each in mentions(text) if (bound := _in_a_clause(each) or _outside_a_clause(each))]
    if not found:
        return None
    removals = [(each, bound) for each, bound in found if phrases.REMOVES.search(each.before[-_NEAR:])]
    mention, bound = (removals or found)[0]
    return Waits(
        mention.kind,
        mention.number,
        dependency=mention.dependency,
        is_exclusive=bound != "at",
        is_tentative=mention.kind == "dependency" and not _plainly_waits_for_a_product(mention),
        ends_support=bound == "dropped",
    )


def _plainly_waits_for_a_product(mention: Mention) -> bool:
    """Formats, protocols and steps are numbered too: `in Faces 2.1`, `once we drop DataTable V2`."""
    if mention.is_a_generation:
        return False
    return bool(_in_a_clause(mention) or phrases.WILL_BE_REMOVED_IN.search(mention.before))


def _in_a_clause(mention: Mention) -> Bound | None:
    clause = phrases.WHEN_CLAUSE.search(mention.before)
    if not clause:
        return None
    if phrases.ENDS_SUPPORT.search(clause.group()) or phrases.ENDS_SUPPORT_AFTER.match(mention.after):
        return "dropped"
    if phrases.ADOPTS.search(clause.group()):
        return "after" if mention.before.endswith("> ") else "at"
    if adopted := phrases.ADOPTED_AFTER.match(mention.after):
        if mention.kind == "version" and phrases.ONLY_OF_A_DEPENDENCY.search(adopted.group()):
            return None
        return "after" if mention.kind == "version" and "released" in adopted.group() else "at"
    return "at" if mention.kind != "version" and phrases.ONCE.search(mention.before) else None


def _outside_a_clause(mention: Mention) -> Bound | None:
    tag = phrases.TAG.match(mention.before) if mention.opens_the_text else None
    request = mention.before[tag.end() :] if tag else mention.before
    if tag and not request:
        return "at" if _is_a_heading(mention) else None
    if not request.strip("[(") and re.match(r"[:\])]+ (?i:remove|delete|drop)\b", mention.after):  # "[2.4] remove this"
        return "at"
    if phrases.TELLS_THE_PAST_AFTER.match(mention.after):
        return None
    if mention.kind != "version" and mention.is_plainly_a_version and phrases.USES.search(request):
        return "at"
    preposition = phrases.PREPOSITION.search(request)
    if not preposition:
        return None
    lead, word = request[: preposition.start()], (preposition["word"] or "after").lower()
    if lead.strip(" (,:-"):
        waits = _follows_a_request(mention, lead, word, is_tagged=bool(tag))
    else:
        waits = _precedes_a_request(mention, word, is_tagged=bool(tag))
    if not waits:
        return None
    return "after" if preposition["beyond"] else "at"


def _is_a_heading(mention: Mention) -> bool:
    """`TODO 4.0: make this final` and `TODO(Java 11) use isBlank`, but not `TODO Java 9 breaks this`."""
    if mention.after.lower().startswith((" should ", " will ", " must ", " needs ")):  # it is the sentence's subject
        return mention.kind != "java" and "." in mention.number
    if mention.after.startswith((":", ")")) or phrases.ASKS_FOR_WORK.match(mention.after.lstrip()):
        return True
    return mention.is_plainly_a_version and bool(re.match(r" ?[:)\],-]|\W*\Z", mention.after))


def _follows_a_request(mention: Mention, lead: str, preposition: str, is_tagged: bool) -> bool:
    if preposition in ("until", "till"):
        return not phrases.TELLS_WHAT_HAPPENS.search(lead[-_NEAR:])
    if mention.kind == "version" and phrases.NAMES_A_TOOL.search(lead[-_NEXT_TO:]):
        return False
    if mention.kind != "version" and phrases.DEPRECATED_ELSEWHERE.search(lead):
        return False
    if phrases.DESCRIBES.search(lead) or (preposition == "for" and phrases.NAMES_A_PURPOSE.search(lead)):
        return False
    if mention.kind == "version" and preposition == "after" and is_tagged:
        return True
    is_a_deadline = (
        is_tagged and preposition == "in" and not mention.after.strip(" .?") and not phrases.DENIES.search(lead)
    )
    if mention.kind == "java" and (is_a_deadline or (preposition != "before" and phrases.CAN_USE.search(lead))):
        return True
    if mention.kind != "version" and preposition in ("for", "before"):
        return bool(phrases.ASKS_FOR_WORK.search(lead[-_NEXT_TO:]) or phrases.REMOVES.search(lead[-_NEXT_TO:]))
    if not mention.is_plainly_a_version or preposition in _LOOSE_PREPOSITIONS:
        return bool(phrases.REMOVES.search(lead[-_NEAR:]) or (is_a_deadline and phrases.ASKS_FOR_WORK.search(lead)))
    return bool(phrases.ASKS_FOR_WORK.search(lead) or phrases.REMOVES.search(lead[-_NEXT_TO:]))


def _precedes_a_request(mention: Mention, preposition: str, is_tagged: bool) -> bool:
    """`TODO in 3.0, make this final`, but not `From 2.1, this is deprecated and will be removed`."""
    if not mention.is_plainly_a_version or preposition in ("on", "before") or mention.after.startswith(" only"):
        return False
    if not is_tagged and preposition in ("from", "as of", "prior to"):
        return False
    request = mention.after.lstrip(" ,:")
    if is_tagged and preposition != "for" and (mention.kind != "java" or preposition == "with"):
        return not phrases.TELLS_WHAT_HAPPENS.search(request)
    if mention.is_a_generation:  # "for v1, we expect no nulls" describes what is being built now
        return bool(phrases.ASKS_FOR_WORK.match(request))
    asks = phrases.ASKS_FOR_WORK.search(request[:_NEAR])
    return bool(asks or (is_tagged and (not request or preposition == "after")))
