"""Whether a word is used as a tag, or as prose, a name or a placeholder. Its neighbours tell."""

import re

UNSPACED = "\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u3040-\u9fff\uac00-\ud7ff\uff66-\uff9f"  # Thai to Korean

# Such a tag is no word of any language, so it is one in lower case too.
_COINED = (
    r"(?:NO|DON?T|DONOT|STOP|FIX|TECH|REMOVE|DELETE|TEST|DOC|CHECK)_?(?:SHIP|COMMIT|CHECKIN|MERGE|PUSH|RELEASE"
    r"|SUBMIT|ME|IT|DEBT)|[^AEIOUY]{3,}"
)
_PART_OF_A_NAME_BEFORE = re.compile(r"(?:\w[.#$=']|['=$\\%]|[^\W_]-|\w/|\s/)\Z", re.ASCII)
_PART_OF_A_NAME_AFTER = re.compile(
    r"\.[a-z_]\w*(?:\(|\.\w|\b(?!\ \w))|'|\(\s*\)\s*[;.]|\ ?=[^=>]|-XX|/[a-z]\w*(?![\w :])"
)
_MARKED = re.compile(r"[ \t]*(?::(?!:)|[!\uff1a\uff01\u2014]|-+\s)|[(\[\uff08](?!\])|[ \t]+[(\[][^\s()]{1,30}[)\]]")
_OPENS_A_LINE = re.compile(r"(?:\A|\n|//|/\*)(?:[^\w\n]|<\w+>|NOPMD|NOSONAR|NON-NLS-\d)*\Z")
_OPENS_A_CLAUSE = re.compile(r"(?:[.!?;:,)\]]\s|\s-+\s?|[(\[\uff0c\u3002\uff1b])\s*\Z")
_AFTER_A_DETERMINER = re.compile(
    r"(?i)\b(?:an?|the|any|each|every|no|my|our|your|its|their|see|all|some|these|those|of|per|another)\s+\Z"
)
_IS_AN_OBJECT = (
    r"(?i)\b(?:(?:an?|the|each|every|any)\s+(?:new|open|old|existing|given|first|last|single|\w+ed)|from|into|in"
    r"|as|to|(?:status|state|column)(?: is)?)\s+\Z"
)
_SENTENCE_GOES_ON = r" (?:from|to|by|per|and|or|in|into|with|of|on|as|is|was|has) (?!\w+[(.]\w)"
_IN_A_LIST_OF_STATES = r"(?:,| ?->| or| and) ?[A-Z_]{3,}(?:,| ?->| or | and )"
_AFTER_A_WORD = r"[\w,] +\Z"
_NAMES_A_THING = (
    r"\s+(?:lists?|items?|comments?|tags?|markers?|notes?|entry|entries|apps?|state|status|above|below|column)\b"
    r"(?! (?:all|the|an?|every|each|this|these|them|it|out|that|why|what)\b)"
)
_NAMES_A_CLASS = (
    r" (?:repository|service|controller|entity|model|object|class|dto|dao|api|id|title|manager|is|has|with|that"
    r"|of|\w{3,}ed)\b"
)
# "todo" is also Spanish and Portuguese for "all".
_IBERIAN = (
    r"(?i)\s+(?:el|la|lo|los|las|es|esto|eso|este|esse|isso|isto|aquel\w*|est[a\xe1]|se|en|de|del|que|un|una|bien"
    r"|bem|ok|o|os|mundo|dia|listo|correcto|certo"
    r"|\w+(?<![aei]r) (?:debe|deve|tiene|tem|puede|pode|que|es|ser[a\xe1]|precisa|necesita))\b"
)
_NOTHING_MORE = r"[^\w\n]*(?:\n|\Z)"


def is_unspaced(character: str) -> bool:
    return not character.isascii() and any(
        first <= character <= last for first, last in zip(UNSPACED[::3], UNSPACED[2::3], strict=True)
    )


def opens(before: str, after: str) -> bool:
    if _MARKED.match(after):
        return True
    starts = _OPENS_A_LINE.search(before) or _OPENS_A_CLAUSE.search(before)
    return bool(starts) and not _AFTER_A_DETERMINER.search(before)


def is_tag(name: str, written: str, before: str, after: str) -> bool:
    if not name.replace("_", "").isalnum():
        return written == name  # a tag like [DEBT] is never prose
    is_a_heading = written.isupper() and (after.startswith(": ") if before.endswith("/") else before == "$")
    if (_PART_OF_A_NAME_BEFORE.search(before) and not is_a_heading) or _PART_OF_A_NAME_AFTER.match(after):
        return False
    if before.endswith("@since "):  # a release tool fills in the version
        return False
    if before.endswith("@") and (_OPENS_A_LINE.search(before) or (name == "TODO" and before.endswith(" @"))):
        return True
    if is_unspaced(written[0]):
        return opens(before, after)
    if written.isupper() and " " not in written and "-" not in written:
        return _is_shouted_tag(name.upper(), before, after)
    return _is_quiet_tag(name.upper(), written, before, after)


def _is_shouted_tag(name: str, before: str, after: str) -> bool:
    if name == "XXX":  # more often a placeholder than a tag, unless it stands where a tag does
        if before.endswith(("<", "{")) or after.startswith((">", "}", ".X", " XXX-")):
            return False
        if re.search(r"[a-z] XXX [^\n]*\Z", before):  # as in "request XXX to node XXX: refused"
            return False
        starts_a_sentence = _OPENS_A_LINE.search(before) or re.search(r"(?:[.!?]|(?<!&quot);|\s-+)\s+\Z", before)
        return bool(after.startswith(": ") or (starts_a_sentence and not _AFTER_A_DETERMINER.search(before)))
    if re.match(_IN_A_LIST_OF_STATES, after):
        return False
    if _MARKED.match(after) or name == "HACK" or not before:
        return True
    if _AFTER_A_DETERMINER.search(before) or (re.search(r"[a-z] \Z", before) and re.match(_SENTENCE_GOES_ON, after)):
        return False
    if re.search(_IS_AN_OBJECT, before) and (before[-1] != "\n" or re.match(r" (?:to|for|and|or)\b|[.,]", after)):
        return False
    return not (re.search(_AFTER_A_WORD, before) and re.match(_NAMES_A_THING, after))


def _is_quiet_tag(name: str, written: str, before: str, after: str) -> bool:
    """Lower or mixed case, or split in two: a tag only where prose would not have it."""
    opens_a_line = _OPENS_A_LINE.search(before)
    if name == "TODO" and written.isalnum() and is_unspaced(before.rstrip()[-1:]):
        return not is_unspaced(after[:1])
    if not (opens_a_line or _OPENS_A_CLAUSE.search(before)) or _AFTER_A_DETERMINER.search(before):
        return False
    if " " in written or "-" in written:
        in_a_wrapped_sentence = written.islower() and re.search(r"\w\n\Z", before)
        return bool(opens_a_line and not in_a_wrapped_sentence and (written.isupper() or after.startswith(":")))
    if _MARKED.match(after):
        return bool(opens_a_line or after.startswith((":", "(")))
    if re.fullmatch(_COINED, name) and name != "XXX":
        return True
    if not opens_a_line and not (name == "TODO" and before.endswith("- ")):
        return False
    if re.match(_NOTHING_MORE, after):
        return not re.search(r"\w\n\Z", before)
    if name != "TODO" or re.match(_IBERIAN, after) or re.match(_NAMES_A_THING, after):
        return False
    return written != "Todo" or not re.match(_NAMES_A_CLASS, after)
