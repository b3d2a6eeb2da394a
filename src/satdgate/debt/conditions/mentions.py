"""The numbers in a comment that could be versions, each with what it is a version of."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from satdgate.debt.conditions.patterns import LazyPattern

Kind = Literal["version", "java", "dependency"]

_NOT_PROSE = re.compile(r"https?://\S+|\{@link\w* [^{}]*\}|\"[^\"]{0,200}\"")
_MARKUP = re.compile(r"</?\w{1,6}>|\{@(?:code|literal) |[}`*]")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bver)(?<!\bv)[.!?]+ ")
_NUMBER = re.compile(
    r"""(?: (?<![\w.\#/$%=+-]) (?P<v>v\.?)? | (?<=java)|(?<=jdk)|(?<=jre)|(?<=java-)|(?<=jdk-)
          | (?:(?<=[a-z]-)|(?<=[a-z]{3}))(?=\d+\.[\dx]) )
        (?P<number> \d{1,4} (?:\.(?!(?:19|20)\d\d)(?:\d{1,4}|x\b)){0,3}
                    (?:[-.]?(?:alpha|beta|rc|m)[-.]?\d{1,2}|-alpha|-beta)? )
        (?:[-.](?:snapshot|final|release|ga)\b|[u_]\d+)? \+? (?![\w%]|/(?!\d+\.)|[-.,:]\d|\ ?[*=<>])""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_A_QUANTITY = LazyPattern(
    r" ?(?:ms|[kmg]b|(?:milli)?sec\w*|minutes?|mins?|hours?|days?|weeks?|months?|years?|times|bytes?|bits?|percent"
    r"|(?:more )?(?:releases|versions|steps|places|cases|lines|threads|items|elements|retries|attempts)|spec\w*"
    r"|package|format|files?|schema|protocol|messages?|requests?|records?|serializ\w+|encoding)\b",
    re.IGNORECASE,
)
_VERSION_WORD = LazyPattern(
    r"(?:\b(?:(?:major |minor )?(?:versions?|release(?: of)?)|ver\.?|v\.?|level)[ :]+)+\Z", re.IGNORECASE
)
_JAVA = LazyPattern(r"\b(?:java(?: se)?|(?:open)?jdk|jre|jvm|j2se)[ -]?\Z", re.IGNORECASE)
_JAVA_EARLIER = LazyPattern(
    r"\b(?:java|jdk|jre)\b[^,;\d]{0,40} (?:is|to|becomes|reaches|>=?) (?:at least |>=? )?\Z", re.IGNORECASE
)
_NAME = LazyPattern(r"(?:\b(?P<first>[A-Z][\w-]*) )?\b(?P<last>[A-Za-z](?:[\w.-]{0,40}\w)?)(?:'s)?[ -]?\Z")
_NAME_EARLIER = LazyPattern(
    r"\b(?:(?:upgrad|updat|bump|mov|rais|switch|migrat)\w* (?:up )?(?:the |our )?"
    r"(?P<object>[\w.-]+)(?: version| dependency)? to"
    r"|(?P<subject>[\w.-]+)(?: version| dependency)? (?:(?:is|gets|has been) (?:(?:upgraded|updated|bumped) to|at)"
    r"|is|reaches|>=?)) (?:at least )?\Z",
    re.IGNORECASE,
)
_NAME_LATER = LazyPattern(r" (?:release |version )?of (?:the )?([A-Za-z][\w-]*)")
_REMOVED_IN = LazyPattern(r"\b(?:be removed|removal) in \Z")
_THE_MINIMUM = LazyPattern(r" (?:is|becomes) (?:the |our )?(?:min|baseline)", re.IGNORECASE)
_ORDINARY_WORD = LazyPattern(
    r"""in|for|with|at|from|by|before|after|post|pre|until|till|of|on|to|onto|as|since|than|and|or|the|an?|next|future
      |once|when|whenever|if|is|are|be|becomes?|we|it|this|that|our|only|least|up|off|past|beyond|around|starting|upcoming
      |against|following|prior|will|should|can|must|but|into|under|via|like|all|old|new|current|was|were|has
      |todo|fixme|xxx|hack|have|get|hit|us(?:e|ing)|min(?:imum)?|major|minor|baseline|project|version|code|not|about|now
      |(?:drop|remov|requir|support|target|reach|releas|upgrad|updat|deprecat|abandon|adopt|mov|replac|bump)\w*""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBERS_SOMETHING_ELSE = LazyPattern(
    r"(?:standard|step|section|chapter|phase|stage|part|line|case|rule|item|bug|issue|ticket|pr|rfc|jsr|jep|port"
    r"|index|table|test|figure|page|option|type|java ?ee|q|sprint|http|tls|value|size|position|row|column|node"
    r"|bit|byte|round|format|protocol|schema|milestone|iteration|attempt|scenario|approach|level|prio|priority|why)s?",
    re.IGNORECASE,
)
# In "after v3 serialization is deployed", v3 says which serialization.
_A_NOUN = LazyPattern(
    r" (?!(?:is|has|and|or|of|as|in|to|so|if|we|it|the|this|when|with|once|but|since|because|use|releases?|onwards?)\b)"
    r"[A-Za-z]"
)
_MORE_JAVA_RELEASES = LazyPattern(r"(?:, \d\d)*,? (?:and|&) (?:(?i:java|jdk) ?)?(\d\d)\b")
_JAVA_RELEASE = LazyPattern(r"(?:1\.\d|[5-9]|[1-4]\d)(?:\.[\dx]+)*")


class Mention(NamedTuple):
    kind: Kind
    number: str
    dependency: str | None
    before: str  # its sentence, up to its name
    after: str  # the rest of its sentence
    opens_the_text: bool  # it is in the first sentence
    is_plainly_a_version: bool = True  # false of `Jackson 2`, which has the shape of `Step 2`
    is_a_generation: bool = False  # `v2` and `version 2`, as formats and protocols are numbered


def mentions(text: str) -> Iterator[Mention]:
    prose = " ".join(_MARKUP.sub("", _NOT_PROSE.sub("X_", text)).replace("\u2019", "'").split())
    named: dict[str, Mention] = {}  # by major number: in "broken in Z3 4.13; drop this with 4.14" both are Z3's
    for position, sentence in enumerate(_SENTENCE_END.split(prose)):
        for match in _NUMBER.finditer(sentence):
            if _A_QUANTITY.match(sentence, match.end()) or not (mention := _mention(match, position == 0)):
                continue
            major = mention.number if mention.kind == "java" else mention.number.partition(".")[0]
            if mention.kind != "version":
                named[major] = mention
            elif earlier := named.get(mention.number) or named.get(major):
                mention = mention._replace(kind=earlier.kind, dependency=earlier.dependency)
            yield mention


def _mention(match: re.Match[str], opens_the_text: bool) -> Mention | None:
    number, after = match["number"], match.string[match.end() :]
    written_before = match.string[max(0, match.start() - 200) : match.start()]
    version_word = _VERSION_WORD.search(written_before)
    before = written_before[: version_word.start()] if version_word else written_before
    java = _JAVA.search(before)
    if java or _JAVA_EARLIER.search(before) or (number.isdigit() and _is_the_minimum(before, after)):
        before = before[: java.start()] if java else before
        if listed := _MORE_JAVA_RELEASES.match(after):  # of "Java 8 and 11", the last is reached last
            number, after = listed[1], after[listed.end() :]
        return Mention("java", number, None, before, after, opens_the_text) if _JAVA_RELEASE.fullmatch(number) else None
    name, before = _split_off_name(before)
    if not name and (later := _NAME_LATER.match(after)):
        name, after = later[1], after[later.end() :]
    if name and _NUMBERS_SOMETHING_ELSE.fullmatch(name):
        return None
    is_a_generation = number.isdigit() and bool(match["v"] or version_word)
    if is_a_generation and not name and _A_NOUN.match(after):
        return None
    if is_a_generation and match["v"] and name == "API":  # a web service's, and not Android's API level
        return None
    is_plainly_a_version = "." in number or is_a_generation
    if not is_plainly_a_version and not (len(number) < 3 and (name or _REMOVED_IN.search(before))):
        return None
    kind: Kind = "dependency" if name else "version"
    return Mention(kind, number, name, before, after, opens_the_text, is_plainly_a_version, is_a_generation)


def _is_the_minimum(before: str, after: str) -> bool:
    """In "when 17 is the minimum", a number with no name is Java's."""
    return bool(_THE_MINIMUM.match(after)) and not _split_off_name(before)[0]


def _split_off_name(before: str) -> tuple[str | None, str]:
    """The name of what the number is a version of, and the words before it."""
    named = _NAME.search(before)
    if named and not _ORDINARY_WORD.fullmatch(named["last"]):
        has_two_words = named["first"] and not _ORDINARY_WORD.fullmatch(named["first"])
        start = named.start("first" if has_two_words else "last")
        return before[start : named.end("last")], before[:start]
    earlier = _NAME_EARLIER.search(before)
    name = earlier and (earlier["object"] or earlier["subject"])
    return name if name and not _ORDINARY_WORD.fullmatch(name) else None, before
