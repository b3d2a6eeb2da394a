"""What a commit message says the commit is for. It gives the label, and is never a feature."""

import re

ORDINARY = "ordinary"  # a fix or a feature, with no word of tidying
UNSTATED = "unstated"  # the message names no purpose, or several

_READABLE = r"readab(?:ility|le)|legib|(?:easier|simpler) to (?:read|understand|follow)|understandab|comprehensib"
_TIDYING = {
    "readability": _READABLE,
    "extraction": r"(?:extract|inlin|introduc)\w* (?:\w+ ){0,3}(?:method|variable|constant|helper)s?\b"
    r"|magic (?:number|const|string|val)"
    r"|(?:reduc|remov|less|avoid|eliminat)\w* (?:\w+ ){0,2}(?:nest|complexity|duplicat\w+ code|code duplication"
    r"|indentation)"
    r"|early (?:return|exit)|return early|guard clause|(?:split|break)\w* (?:up )?(?:a |the )?(?:long|large|big"
    r"|complex) ",
    "simplification": r"simplif|clarity|clearer|clean(?:er) code|streamlin",
    "idioms": r"(?:use|using|replace\w*|convert\w*|switch\w*) (?:\S+ ){0,5}(?:lambda|method ref|diamond|for-?each"
    r"|enhanced for"
    r"|try-with|isempty|multi-?catch|static import|switch expr|text block|named constant|constants? instead|stream api)"
    r"|\bdiamond op|missing (?:@?override|braces|curl)",
    "clean-up": r"clean(?:ed|ing|s)?[- ]?ups?\b|code clean|\btid(?:y|ie)|\bpolish|cosmetic|beautif",
    "renaming": r"\brenam|better (?:\w+ )?nam|\bnaming\b",
    "warnings": r"checkstyle (?:warn|err|viol|fix|issue)|sonar|\bpmd (?:warn|viol|fix)|code ?style|coding (?:style"
    r"|convention)"
    r"|\bstyle (?:fix|issue|nit)|\bunused|dead code|commented[- ]out|(?:redundant|unnecessary|useless) \w",
    "formatting": r"re-?format|\bformatting|white ?space|\bindent|line length|long lines",
    "documentation": r"javadoc|\bcomments?\b(?<!review comments)|clarif|\btypos?\b|spelling",
    "refactoring": r"refactor",
}
TIDYING = tuple(_TIDYING)

_PATTERNS = {intent: re.compile(pattern) for intent, pattern in _TIDYING.items()}
_ANY_TIDYING = re.compile(
    "|".join((*_TIDYING.values(), r"clean|\bstyle|\bformat\b|warning|\bimports?\b|deprecat|\bnits?\b"))
)
_WORK = re.compile(
    r"\b(?:fix(?:e[sd]|ing)?|bugs?|bugfix|add(?:s|ed|ing)?|implement(?:s|ed|ing)?|support(?:s|ed)?|allow(?:s|ed)?"
    r"|feat(?:ure)?|new"
    r"|enabl(?:e|es|ed|ing)|handl(?:e|es|ed|ing)|prevent\w*|npe|crash\w*|fail\w*|leak\w*|race|deadlock|incorrect\w*"
    r"|wrong|broken)\b"
)
_ADDS_OR_FIXES_TIDINESS = re.compile(
    r"\b(?:fix|add)\w* (?:(?:some|a|few|more|missing|minor|the|up) )*(?=javadoc|comment|typo|spelling|format|indent"
    r"|white|checkstyle"
    r"|sonar|pmd|code ?style|style|naming|readab|braces|curly|@?override)"
)
# Readable output, and clean-up that the program does, say nothing about its code.
_OTHER_SENSE = re.compile(
    r"(?:human|machine|user|world|non|un)[- ]?readab|readable ?(?:byte|channel|file|stream)|isreadable"
    r"|(?:output|message|error|log|report|exception)s? (?:\w+ ){0,3}(?:readab|easier to|clearer)"
    r"|(?:readable|clearer) (?:\w+ )?(?:output|message|error|log|report|exception)"
    r"|clean\w*[- ]?up (?:\w+ ){0,2}(?:resources?|threads?|temp\w*|files|director\w+|connections?|sessions?|after|on"
    r"|when)\b"
)
_NO_CHANGE_OF_ITS_OWN = re.compile(r"\brevert|\broll(?:ed|ing)? ?back|\bback(?:ed)? out|^merge[d ]|\bundo\b")


def intent_of(message: str) -> str | None:
    """One of TIDYING, ORDINARY or UNSTATED; None for a revert or a merge."""
    message = message.lower().strip()
    subject = " ".join(message.partition("\n\n")[0].split())[:300]
    if _NO_CHANGE_OF_ITS_OWN.search(subject):
        return None
    if _WORK.search(_ADDS_OR_FIXES_TIDINESS.sub("", subject)):
        return UNSTATED if _ANY_TIDYING.search(message) else ORDINARY
    if _OTHER_SENSE.search(message):
        return UNSTATED
    if _PATTERNS["readability"].search(message):
        return "readability"
    return next((intent for intent, pattern in _PATTERNS.items() if pattern.search(subject)), UNSTATED)
