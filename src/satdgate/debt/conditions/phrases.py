"""The phrases around a number that make it a condition, or that make it history.

A pattern that ends in `\\Z` is searched for in the words before the number; one named `…_AFTER` matches those after it.
"""

import re

from satdgate.debt.conditions.patterns import LazyPattern

NEAR, NEXT_TO = 40, 20  # how many characters from the number a phrase may stand


def _phrases(pattern: str) -> LazyPattern:
    return LazyPattern(pattern, re.IGNORECASE | re.VERBOSE)


# The tags that open a comment, then a bracket, a ticket or a name: `TODO(kim): `, `FIXME SHOP-1 `, `TODO kim - `.
TAG = LazyPattern(
    r"""\W* (?: (?: @?(?!DEPRECATED|SINCE|NEW|ADDED)[A-Z]{3,}(?![A-Z]|-\d) | (?i:@?todo|fixme) ) [^\w(\[\#]* )+
        (?: [(\[] (?:[^()\[\]]*[)\]])? \W* | (?:[A-Z]+-|\#)\d+\W* | [\w.@-]+(?:,\ ?|\ -\ |:\ ) )?""",
    re.VERBOSE,
)

WHEN_CLAUSE = _phrases(
    r"\b(?:once|when|whenever|after|until|till|as\ soon\ as|now\ that)\b[^,;:]{0,70}\Z | \bif\b[^,;:]{0,40}\Z"
)
# "Fails after the upgrade to Guava 21" names a cause.
BREAKS_WHEN = _phrases(
    r"""\b(?:fail(?:s|ed|ing)?|broken?|breaks|flaky|hangs|(?:not|stopped)\ work\w*|disabled|ignored)
        \ (?:\w+\ ){0,2}(?:after|when|if)\b[^,;:]*\Z"""
)
ONCE = _phrases(r"(?<!\bat\ )\b(?:once|as\ soon\ as)\ (?:\S+\ ){0,5}(?<!before\ )(?<!below\ )\Z")
ENDS_SUPPORT = _phrases(
    r"""\b(?: drop\w* | abandon\w* | retir\w+ | remov\w+ | ditch\w* | stop\w*\ \w+ing | rid\ of | sunset\w*
            | (?:no\ longer|not|don't|dont)\ (?:\w+\ ){0,3}?(?:support|need|care|use|run|target|requir|compatib)\w*
            | (?:no\ longer|not|don't|dont)\ need\ (?:\S+\ ){1,2}compatibility
            | (?:mov|migrat|upgrad|switch)\w+\ (?:away\ from|off(?:\ of)?|past|beyond|from) )
        (?:\ (?:the|all|support|supporting|compatibility|for|of|with|on|about|to))*\ \Z"""
)
ENDS_SUPPORT_AFTER = _phrases(
    r"""(?:\ \w+)?\ (?:is|are|gets?|has\ been|will\ be|goes|reaches)\ (?:finally\ |officially\ )?
        (?: dropped|removed|no\ longer|not\ (?:supported|needed|required)|unsupported|eol|end.of.life|gone|retired|away
          | killed|abandoned|obsolete|out\ of\ support )
      | \ support\ (?:ends|dropped|removed)"""
)
ADOPTS = _phrases(
    r"""\b(?: (?:upgrad|updat|mov|switch|migrat|bump|go|transition|port|rais|chang|convert)\w*
                (?:\ \S+){0,4}?\ (?:to|onto)
            | upgrad\w+ | requir\w+ | target\w* | adopt\w* | reach\w* | hit | releas(?:e|ing) | minimum\ of
            | supports
            | baseline\w*(?:\ (?:is|on|to))? | using | compil(?:ing|ed\ as) | be\ running\ on | (?:is|are)\ (?:on|at)
            | (?:we|we're|we\ are|can|start|to)\ (?:only\ |all\ |finally\ )?(?:on|at|us(?:e|ing)|have|get|support)
            | (?:depend|rely|bas|build|built|compil)\w*\ (?:on|with|against|for)
            | (?:min|baseline|lowest|oldest|required|supported|source|target)\w*(?:\ \S+){0,6}
                \ (?:is|becomes|reaches|>=?) )
        (?:\ (?:a|the|at\ least|only|use|minimum|of|>=?))*\ \Z"""
)
AT_LEAST = _phrases(r"\w\ >=?\ \Z")
ADOPTED_AFTER = _phrases(
    r"""(?:\ or\ \w+)?(?:\ \w+)?\ (?:is|are|becomes?|has\ been|gets)\ (?:(?:the|our|a|officially|finally)\ )*
        (?: min|baseline|base\b|lowest|oldest|required|mandatory|default|in\ use|requirement|released|out\b|available
          | adopted|allowed|used|supported|target|prerequisite )
      | \ (?:comes\ out|releases|lands|ships|arrives|transition|upgrade|migration|as\ (?:the\ |a\ )?(?:min|baseline))"""
)
# Nobody upgrades to their own release: the number is that of a library, which goes unnamed.
UPGRADES = _phrases(r"\b(?:upgrad|updat)")
ENDS_THE_CLAUSE_AFTER = _phrases(r"(?:\ or\ \w+)?\ (?:is|are|becomes|support)\b[^,;:(]{0,30}")
# The clause is about what must be supported, and not about a release.
ABOUT_SUPPORT = _phrases(
    r"\b(?:min(?:imum|imal)?\b|baseline|lowest|oldest|requir|mandatory|prerequisite|allowed|support)"
)
NAMES_A_TOOL = _phrases(r"\b(?:compile|build)\ (?:\w+\ )?\Z")
USES = _phrases(
    r"""(?:\A|[^\w\ ]\ ?|\b(?:todo|fixme|should|can|could|to|just|and)\ )
        (?: use | (?:switch|upgrade|migrate|convert)\ to
          | (?:replac|rewrit|reimplement|simplif)\w+(?:\ \S+){0,5}?\ (?:with|by|using) )\ (?:the\ )?\Z
      | \b(?<!is\ it\ )(?:fixed|resolved)\ in\ \Z
      | \buse\b.{0,60}\bavailable\ (?:since|from|in)\ \Z"""
)

# In "TODO 1.9 should care about encodings", the version is the sentence's subject, and no heading.
A_VERB_AFTER = _phrases(
    r"\ (?:should|will|must|needs|has|had|is|was|does|did|can|only|no|seems|and|or(?!\ later|\ newer)|to|vs)(?:n?'t)?\b"
)
CODE_OR_A_GUESS_AFTER = LazyPattern(r" (?:maybe|perhaps|just|@|\w*\.\w+\()")

PREPOSITION = _phrases(
    r"""\b(?: (?P<beyond>after|post|following|(?:greater|later|newer|higher)\ than)
            | (?P<word>in|for|with|at|from|by|before|prior\ to|until|till|starting(?:\ (?:with|from|in))?|as\ of|on
                      |around) )
        (?:\ (?:the|a|an|next|future|upcoming|major|minor|release|version|or\ after))*[ :(,-]+\Z"""
)
_WORK = r"""(?:remov|delet|drop|replac|renam|mov|chang|mak|made|switch|revisit|revert|deprecat|enabl|uncomment|clean
    |merg|inlin|simplif|refactor|rewrit|rework|fix|implement|add|us|consider|reconsider|review|throw|turn|convert|kill
    |retir|migrat|eliminat|restor|reenabl|re-enabl|mark|hid|do|done|default|iterat|creat|updat|overrid|requir|check
    |get\ rid|disappear|become|keep|kept|promot|let|extend|pull|push|split|extract|expos|introduc|disallow|reject|stop
    |rethink|unif|consolidat|reduc|fold|undo|address|investigat|enforc|forbid|prefer|decid)"""
ASKS_FOR_WORK = _phrases(
    rf"""(?:\A|[,:;(-]\ ?|\b(?:and|or|then|please|just|can|could|to|we|maybe|perhaps|probably|also)\ )
            {_WORK}(?:e|y|de)?\b
       | \b(?:be|get)\ (?:\w+ly\ )?(?:{_WORK}\w*|private|final|abstract|gone)
       | \b(?:will|shall|should|must|needs?\ to)
            \ (?!(?:also\ |\w+ly\ )?(?:not\b|only\b|work|fail|run|break|crash|start))\w+
       | \b(?:not|no\ longer|still)\ (?:be\ )?(?:needed|necessary) | \bremoval\b | \bgo(?:es|ing)?\ away"""
)
CAN_USE = _phrases(r"\b(?:use|replace|switch\ to|be\ (?:used|changed|replaced|simplified))\b")
REMOVES = _phrases(r"\b(?:remov(?:e|ed|al)|disappear|deleted?|drop(?:ped)?|go\ away|get\ rid)\b")
WILL_BE_REMOVED_IN = _phrases(r"\b(?:be\ removed|for\ removal|disappear|go\ away)\ (?:in|with|from|after)\ \Z")
TELLS_THE_PAST_AFTER = _phrases(r",?\ (?:it|they|this|these|we|there|the\ \w+)\ (?:was|were|had|did|used\ to)\b")
TELLS_WHAT_HAPPENS = _phrases(r"\b(?:was|were|had|did|didn't|used\ to|fails|breaks|returns|throws|doesn't|does\ not)\b")
# "Keep this for Java 8" holds as long as that version does, and is not due when it comes.
KEEPS = _phrases(r"\b(?:keep|kept|retain|leave)\b[^,;:]*\Z")
COMPATIBILITY_AFTER = _phrases(r"\ (?:compat|support|users)")
DENIES = _phrases(r"\b(?:not|no|cannot)\b|n't\b")
# In "remove the workaround for Java 8", the number says which workaround, and not when.
NAMES_A_PURPOSE = _phrases(r"\b(?:work-?arounds?|hacks?|support|tests?|fix|code|checks?|handling|fallback|cases?)\ \Z")
# "Deprecated in 1.2", "fails with 2.0".
DESCRIBES = _phrases(
    r"""(?: (?<!\bbe\ )(?<!being\ )(?<!\bto\ )(?<!ly\ )(?<!will\ )(?<!@)
            \b(?: added|introduced|deprecated|removed|changed|fixed|created|written|used|renamed|moved|dropped
                | (?:un)?defined|found|seen|tested|implemented|supported|disabled|specified|done|standardized
                | indicated|described|stated|mentioned )
          | \b(?:fail\w*|broke\w*|blow\w*|breaks?|works?|worked|working|exists?|existed
                | compatible|missing|happens|runs?|only) )
        (?:\ \w+)?\ \Z
      | \b(?:new|compliant|preview|changes|bugs?|available|present|like|as|is\ (?:needed|required))\ \Z
      | \b(?:was|were|had|(?<!be\ )changed\ to)\b[^,;]{0,60}\Z"""
)
# Said of the JDK or of a library, this is history.
DEPRECATED_ELSEWHERE = _phrases(r"\b(?:is|are)\ (?:deprecated|marked)\ for\ removal\ \Z")
