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
_ONCE = _words(r"(?<!\bat\ )\b(?:once|as\ soon\ as)\ (?:\S+\ ){0,5}\Z")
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
    r"""\b(?: (?:upgrad|updat|mov|switch|migrat|bump|go|transition|port|rais|chang)\w*(?:\ \S+){0,4}?\ (?:to|onto)
            | upgrad\w+ | requir\w+ | target\w* | adopt\w* | reach\w* | hit | releas(?:e|ing)
            | baseline\w*(?:\ (?:is|on|to))? | starts?\ using | compiling | (?:is|are)\ (?:on|at)
            | (?:we|we're|we\ are|can|start|to)\ (?:only\ |all\ |finally\ )?(?:on|at|us(?:e|ing)|have|get|support)
            | (?:depend|rely|bas|build|built|compil)\w*\ (?:on|with|against|for)
            | (?:min|lowest|oldest)\w*(?:\ \w+){0,4}\ (?:is|becomes|reaches|>=?) )
        (?:\ (?:a|the|at\ least|only|use|minimum|of|>=))*\ \Z"""
)
_ADOPTED_AFTER = _words(
    r"""(?:\ or\ \w+)?(?:\ \w+)?\ (?:is|are|becomes?|has\ been|gets)\ (?:(?:the|our|a|officially|finally)\ )*
        (?:min|baseline|base\b|lowest|oldest|required|mandatory|default|in\ use|requirement|released|out\b|available|adopted|used|supported|target)
      | \ (?:comes\ out|lands|ships|arrives|transition|upgrade|migration|as\ (?:the\ |a\ )?(?:min|baseline))"""
)
_PREPOSITION = _words(
    r"""\b(?P<word>in|for|with|at|from|by|before|after|post|until|till|starting(?:\ (?:with|from|in))?|as\ of|on|around)
        (?:\ (?:the|a|an|next|future|upcoming|major|minor|or\ after))*[ :(,-]+\Z"""
)
_WORK = r"""(?:remov|delet|drop|replac|renam|mov|chang|mak|made|switch|revisit|revert|deprecat|enabl|uncomment|clean
    |merg|inlin|simplif|refactor|rewrit|rework|fix|implement|add|us|consider|reconsider|review|throw|turn|convert|kill
    |retir|migrat|eliminat|restor|reenabl|re-enabl|mark|hid|do|done|default|iterat|creat|updat|overrid|requir|check|get\ rid|disappear|become|keep|kept)"""
_ASKS_FOR_WORK = _words(
    rf"""(?:\A|[,:;(-]\ ?|\b(?:and|or|then|please|just|should|must|can|could|will|shall|to|we|maybe|probably|also)\ )
            {_WORK}(?:e|y|de)?\b
       | \b(?:be|get)\ (?:\w+ly\ )?(?:{_WORK}\w*|private|final|abstract|gone)
       | \b(?:will|shall)\ (?!not\b|(?:only\ )?(?:work|fail))\w+ | \b(?:not|no\ longer|still)\ (?:be\ )?(?:needed|necessary)
       | \bremoval\b | \bgo(?:es|ing)?\ away"""
)
_CAN_USE = _words(r"\b(?:use|be\ (?:used|changed|replaced|simplified))\b")
_REMOVES = _words(r"\b(?:remov(?:e|ed|al)|disappear|deleted?|drop(?:ped)?|go\ away|get\ rid)\b")
# The last verb before the number tells history or behaviour: "deprecated in 1.2", "fails with 2.0".
_DESCRIBES = _words(
    r"""(?: (?<!\bbe\ )(?<!\bto\ )(?<!ly\ )\b(?:added|introduced|deprecated|removed|changed|fixed|created|written|used|renamed
                                    |moved|dropped|(?:un)?defined|found|seen|tested|implemented|supported|disabled|specified|done)
          | \b(?:fail\w*|broke\w*|breaks?|works?|worked|working|exists?|compatible|missing|happens) )
        (?:\ \w+)?\ \Z
      | \b(?:compliant|preview|bugs?|available|present|only|like|as|is\ (?:needed|required))\ \Z
      | \b(?:was|were|had)\b[^,;]{0,60}\Z | \b(?:is|are)\ (?:deprecated|marked)\ for\ removal\ \Z"""
)
_ONLY_A_TAG = re.compile(r"\W*(?:(?:@?[A-Z]{3,}|(?i:@?todo|fixme))\W*)+(?:\([^()]*\)\W*|[\w.@-]+(?:, ?| - |: ))?")
_USES = _words(
    r"(?:\A|[^\w\ ]\ ?|\b(?:todo|fixme|should|can|could|to|just|and)\ )(?:use|(?:replac|rewrit|reimplement|simplif)\w+(?:\ \S+){0,5}?\ (?:with|by|using)|(?:switch|upgrade|update|migrate|convert)\ to)\ (?:the\ )?\Z"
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
        if mention.kind != "version" and _ONCE.search(before) and not before.endswith(("before ", "below ")):
            return False
    if mention.opens_the_text and _ONLY_A_TAG.fullmatch(before):
        return False if _is_a_heading(mention) else None
    if mention.kind != "version" and mention.is_plainly_a_version and _USES.search(before):
        return False
    preposition = _PREPOSITION.search(before)
    if not preposition or not _governs_work(mention, before[: preposition.start()], preposition["word"].lower()):
        return None
    return preposition["word"].lower() in ("after", "post") and "or after" not in preposition.group()


def _is_a_heading(mention: Mention) -> bool:
    """`TODO 4.0: make this final` and `TODO(Java 11) use isBlank`, but not `TODO Java 9 breaks this`."""
    is_set_off = re.match(r" ?[:)\],-]\W*\w", mention.after)
    asks = _ASKS_FOR_WORK.match(mention.after.lstrip())
    return bool(asks or (is_set_off and (mention.is_plainly_a_version or mention.after.startswith(":"))))


def _governs_work(mention: Mention, lead: str, preposition: str) -> bool:
    if _DESCRIBES.search(lead) and preposition not in ("until", "till"):
        return False
    tag = _ONLY_A_TAG.match(lead) if mention.opens_the_text else None
    lead = lead[tag.end() :] if tag else lead
    if not lead.strip(" (,:-"):  # "TODO in 3.0, make this final"; but "from 2.1, this is deprecated" is history
        if not tag and preposition in ("from", "as of"):
            return False
        return (
            mention.is_plainly_a_version
            and preposition not in ("on", "before")
            and not mention.after.startswith(" only")
            and bool(_ASKS_FOR_WORK.search(mention.after.lstrip()) or tag)
        )
    if preposition in ("until", "till") or (preposition in ("after", "post") and mention.kind == "version" and tag):
        return True
    if mention.kind == "java" and preposition in ("on", "with", "in") and _CAN_USE.search(lead):
        return True
    if mention.kind != "version" and preposition in ("for", "before"):  # "remove the workaround for Java 8"
        return False
    if not mention.is_plainly_a_version or preposition in ("at", "on", "from", "by", "as of"):
        return bool(_REMOVES.search(lead[-40:]))
    return bool(_ASKS_FOR_WORK.search(lead))
