"""Reads "remove in 3.0", "once we drop Java 8" and "when we upgrade to Guava 21".

Each number is first read with its name (conditions_mentions.py). The words on its two sides then decide whether work
waits for it. A number with no such words is history or description, and is passed over.
"""

import re

from satdgate.debt.conditions_mentions import Mention, mentions
from satdgate.results import Waits


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


_WHEN = r"\b(?:once|when|whenever|after|until|till|as\ soon\ as|if)\b"
_IN_A_WHEN_CLAUSE = _words(rf"{_WHEN}[^,;:]{{0,70}}\Z")
_ENDS_SUPPORT_BEFORE = _words(
    r"""\b(?: drop\w* | abandon\w* | retir\w+ | remov\w+ | ditch\w* | stop\w*\ \w+ing | rid\ of | sunset\w*
            | (?:no\ longer|not|don't|dont)\ (?:\w+\ ){0,3}?(?:support|need|care|use|run|target|requir|compatib)\w*
            | (?:mov|migrat|upgrad|switch)\w+\ (?:away\ from|off(?:\ of)?|past|beyond|from) )
        (?:\ (?:the|all|support|compatibility|for|of|with|on|about|to))*\ \Z"""
)
_ENDS_SUPPORT_AFTER = _words(
    r"""(?:\ \w+)?\ (?:is|are|gets?|has\ been|will\ be|goes|reaches)\ (?:finally\ |officially\ )?
        (?:dropped|removed|no\ longer|not\ (?:supported|needed|required)|unsupported|eol|end.of.life|gone|retired|away)
      | \ support\ (?:ends|dropped|removed)"""
)
_ADOPTS_BEFORE = _words(
    r"""\b(?: (?:upgrad|updat|mov|switch|migrat|bump|go|transition|port|rais|chang)\w*(?:\ [\w.-]+){0,4}?\ (?:to|onto)
            | upgrad\w+ | requir\w+ | target\w* | adopt\w* | reach\w* | hit | releas(?:e|ing)
            | baseline\w*(?:\ (?:is|on|to))?
            | (?:we|we're|we\ are|can|start|to)\ (?:only\ |all\ |finally\ )?(?:on|at|us(?:e|ing)|have|get|support)
            | (?:depend|rely|bas|build|built|compil)\w*\ (?:on|with|against)
            | (?:min|lowest|oldest)\w*(?:\ \w+){0,4}\ (?:is|becomes|reaches|>=?) )
        (?:\ (?:a|the|at\ least|only|use|minimum|of|>=))*\ \Z"""
)
_ADOPTED_AFTER = _words(
    r"""(?:\ or\ \w+)?(?:\ \w+)?\ (?:is|are|becomes?|has\ been|gets)\ (?:(?:the|our|a|officially|finally)\ )*
        (?:min|baseline|base\b|lowest|oldest|required|requirement|released|out\b|available|adopted|used|supported|target)
      | \ (?:comes\ out|lands|ships|arrives|transition|upgrade|migration|as\ (?:the\ |a\ )?(?:min|baseline))"""
)
_PREPOSITION = _words(
    r"""\b(?P<word>in|for|with|at|from|by|before|after|post|until|till|starting(?:\ (?:with|from|in))?|as\ of|on|around)
        (?:\ (?:the|a|an|next|future|upcoming|major|minor|or\ after))*[ :(,-]+\Z"""
)
_WORK = r"""(?:remov|delet|drop|replac|renam|mov|chang|mak|made|switch|revisit|revert|deprecat|enabl|uncomment|clean
    |merg|inlin|simplif|refactor|rewrit|rework|fix|implement|add|us|consider|reconsider|review|throw|turn|convert|kill
    |retir|migrat|eliminat|restor|reenabl|re-enabl|mark|hid|do|done|get\ rid|disappear|become|keep|kept)"""
_ASKS_FOR_WORK = _words(
    rf"""(?:\A|[,:;(-]\ ?|\b(?:and|or|then|please|just|should|must|can|could|will|shall|to|we|maybe|probably|also)\ )
            {_WORK}(?:e|y|de)?\b
       | \b(?:be|get)\ (?:\w+ly\ )?(?:{_WORK}\w*|private|final|abstract|gone)
       | \bremoval\b | \bgo(?:es|ing)?\ away"""
)
_REMOVES = _words(r"\b(?:remov(?:e|ed|al)|deleted?|drop(?:ped)?|go\ away|get\ rid)\b")
# The last verb before the number tells history or behaviour: "deprecated in 1.2", "fails with 2.0".
_DESCRIBES = _words(
    r"""(?: (?<!\bbe\ )(?<!ly\ )\b(?:added|introduced|deprecated|removed|changed|fixed|created|written|used|renamed
                                    |moved|dropped|defined|found|seen|tested|implemented|supported|disabled|specified|done)
          | \b(?:was|were|had|fail\w*|broke\w*|breaks?|works?|worked|working|bugs?|exists?|compatib\w+|missing|support
                |available|present|happens|default|only|like|as|behaviou?r|tests?|workaround|needed|required) )
        (?:\ \w+)?\ \Z"""
)
_ONLY_A_TAG = re.compile(r"\W*(?:(?:@?[A-Z]{3,}|(?i:@?todo|fixme))\W*)+(?:\([^()]*\)\W*|[\w.@-]+, ?)?")
_USES = _words(
    r"\b(?:use|(?:replac|rewrit|reimplement|simplif)\w+(?:\ \S+){0,5}?\ (?:with|by|using)|switch\ to)\ (?:the\ )?\Z"
)


def read_version_condition(text: str) -> Waits | None:
    for mention in mentions(text):
        is_exclusive = _ends_support(mention) or _bound(mention)
        if is_exclusive is not None:
            return Waits(mention.kind, mention.number, dependency=mention.dependency, is_exclusive=is_exclusive)
    return None


def _ends_support(mention: Mention) -> bool:
    clause = _IN_A_WHEN_CLAUSE.search(mention.before)
    if not clause:
        return False
    return bool(_ENDS_SUPPORT_BEFORE.search(clause.group()) or _ENDS_SUPPORT_AFTER.match(mention.after))


def _bound(mention: Mention) -> bool | None:
    """Whether the work waits for a version beyond this one (True) or for this one (False); None if for neither."""
    before = mention.before
    if clause := _IN_A_WHEN_CLAUSE.search(before):
        if _ADOPTS_BEFORE.search(clause.group()):
            return before.endswith("> ")
        if _ADOPTED_AFTER.match(mention.after):
            return mention.kind == "version" and "releas" in mention.after[:20]
    if mention.opens_the_text and _ONLY_A_TAG.fullmatch(before):
        return False if _is_a_heading(mention) else None
    if mention.kind == "java" and _USES.search(before):
        return False
    preposition = _PREPOSITION.search(before)
    if not preposition or not _governs_work(mention, before[: preposition.start()], preposition["word"].lower()):
        return None
    return preposition["word"].lower() in ("after", "post") and "or after" not in preposition.group()


def _is_a_heading(mention: Mention) -> bool:
    """`TODO 4.0: make this final` and `TODO(Java 11) use isBlank`, but not `TODO Java 9 breaks this`."""
    is_set_off = re.match(r" ?[:)\],-]|\W*\Z", mention.after)
    asks = _ASKS_FOR_WORK.match(mention.after.lstrip())
    return bool(asks or is_set_off or (mention.kind == "version" and "." in mention.number))


def _governs_work(mention: Mention, lead: str, preposition: str) -> bool:
    if _DESCRIBES.search(lead) and preposition not in ("until", "till"):
        return False
    tag = _ONLY_A_TAG.match(lead) if mention.opens_the_text else None
    lead = lead[tag.end() :] if tag else lead
    if not lead.strip(" (,:-"):  # "TODO in 3.0, make this final"
        return preposition not in ("on", "before") and bool(_ASKS_FOR_WORK.search(mention.after.lstrip()) or tag)
    if preposition in ("until", "till"):
        return True
    if mention.kind == "dependency" or preposition in ("with", "at", "on", "from", "by", "as of"):
        is_weak = preposition not in ("in", "after", "post")
        return bool(_REMOVES.search(lead[-40:]) or (not is_weak and _ASKS_FOR_WORK.search(lead[-60:])))
    return bool(_ASKS_FOR_WORK.search(lead))
