"""Whether `in 3.0` or `with Java 11` says when work is to be done, or only describes something."""

from satdgate.debt.conditions import phrases
from satdgate.debt.conditions.mentions import Mention
from satdgate.debt.conditions.phrases import NEAR, NEXT_TO

_LOOSE_PREPOSITIONS = ("at", "on", "from", "by", "as of")


def sets_a_time(mention: Mention, lead: str, preposition: str, is_tagged: bool) -> bool:
    """`lead` is what the sentence says before the preposition, without its tag."""
    if not lead.strip(" (,:-"):
        return _precedes_a_request(mention, preposition, is_tagged)
    if lead.endswith(", ") and _precedes_a_request(mention, preposition, is_tagged=False):  # "…, after 2.5, remove it"
        return True
    return _follows_a_request(mention, lead, preposition, is_tagged)


def _follows_a_request(mention: Mention, lead: str, preposition: str, is_tagged: bool) -> bool:
    if preposition in ("until", "till"):
        return not phrases.TELLS_WHAT_HAPPENS.search(lead[-NEAR:])
    if _says_which_and_not_when(mention, lead, preposition):
        return False
    if mention.kind == "version" and preposition == "after" and is_tagged:
        return True
    is_a_deadline = (
        is_tagged and preposition == "in" and not mention.after.strip(" .?") and not phrases.DENIES.search(lead)
    )
    if mention.kind == "java" and (is_a_deadline or (preposition != "before" and phrases.CAN_USE.search(lead))):
        return True
    if mention.kind != "version" and preposition in ("for", "before"):
        return bool(phrases.ASKS_FOR_WORK.search(lead[-NEXT_TO:]) or phrases.REMOVES.search(lead[-NEXT_TO:]))
    if mention.dependency and preposition == "in" and phrases.ASKS_FOR_WORK.search(lead[-NEAR:]):
        return True
    if not mention.is_plainly_a_version or preposition in _LOOSE_PREPOSITIONS:
        return bool(phrases.REMOVES.search(lead[-NEAR:]) or (is_a_deadline and phrases.ASKS_FOR_WORK.search(lead)))
    return bool(phrases.ASKS_FOR_WORK.search(lead) or phrases.REMOVES.search(lead[-NEXT_TO:]))


def _says_which_and_not_when(mention: Mention, lead: str, preposition: str) -> bool:
    """`added in 1.2`, `the workaround for Java 8`, `keep this for Java 8`, `compile with 1.8`."""
    if phrases.DESCRIBES.search(lead) or (preposition == "for" and phrases.NAMES_A_PURPOSE.search(lead)):
        return True
    serves_that_version = phrases.KEEPS.search(lead) or phrases.COMPATIBILITY_AFTER.match(mention.after)
    if serves_that_version and preposition in ("for", "with", "on"):
        return True
    return bool((phrases.NAMES_A_TOOL if mention.kind == "version" else phrases.DEPRECATED_ELSEWHERE).search(lead))


def _precedes_a_request(mention: Mention, preposition: str, is_tagged: bool) -> bool:
    """`TODO in 3.0, make this final`, but not `From 2.1, this is deprecated and will be removed`."""
    if not mention.is_plainly_a_version or preposition in ("on", "before") or mention.after.startswith(" only"):
        return False
    if not is_tagged and preposition in ("from", "as of", "prior to"):
        return False
    request = mention.after.lstrip(" ,:")
    if is_tagged and mention.after.startswith(":"):
        return True
    if is_tagged and preposition != "for" and (mention.kind != "java" or preposition == "with"):
        return not phrases.TELLS_WHAT_HAPPENS.search(request)
    if mention.is_a_generation:  # "for v1, we expect no nulls" describes what is being built now
        return bool(phrases.ASKS_FOR_WORK.match(request))
    asks = phrases.ASKS_FOR_WORK.search(request[:NEAR])
    return bool(asks or (is_tagged and (not request or preposition == "after")))
