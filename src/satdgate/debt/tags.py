"""Task tags as people write them, told apart from the same words used as prose, names or placeholders."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from satdgate.java.comments import Comment
from satdgate.java.source import JavaFile

_SPLIT_SPELLINGS = {"TODO": ("TO DO", "TO-DO"), "FIXME": ("FIX ME", "FIX-ME")}
_NOT_PROSE = re.compile(
    r"""
      https?://\S+
    | \{@(?:code|link|linkplain|literal|value|snippet)\b(?:[^{}]|\{[^{}]{0,500}\}){0,2000}\}
    | <(pre|code|tt)>(?:(?!<\1>).){0,5000}?</\1>
    | `[^`\n]{1,200}`
    | "[^"\n]{0,200}"
    """,
    re.VERBOSE | re.DOTALL,
)
_REACH = 40  # how much text on each side decides what a word is
_PART_OF_A_NAME_BEFORE = re.compile(r"(?:\w[.#$=']|['=$\\%]|[^\W_]-|\w/|\s/)\Z")
_PART_OF_A_NAME_AFTER = re.compile(r"\.[a-z_]\w*(?:\(|\.\w|\b(?!\ \w))|'|\(\s*\)\s*[;.]|\ ?=[^=>]|-XX|/[a-z]")
_MARKED = re.compile(r"[ \t]*(?::(?!:)|!|-+\s|\u2014)|[(\[]|[ \t]+[(\[][^\s()]{1,30}[)\]]")
_OPENS_A_LINE = re.compile(r"(?:\A|\n|//|/\*)(?:[^\w\n]|<\w+>|NOPMD|NOSONAR|NON-NLS-\d)*\Z")
_OPENS_A_CLAUSE = re.compile(r"(?:[.!?;:,)\]]\s|\s-+\s?|[(\[])\s*\Z")
_AFTER_A_DETERMINER = re.compile(
    r"\b(?:an?|the|any|each|every|no|my|our|your|its|their|see|all|some|these|those|of|per|another)\s+\Z", re.IGNORECASE
)
_AFTER_A_WORD = re.compile(r"[\w,] +\Z")
_NAMES_A_THING = re.compile(
    r"\s+(?:lists?|items?|comments?|tags?|markers?|notes?|entry|entries|apps?|state|status|above|below)\b"
)
# "todo" is also Spanish and Portuguese for "all".
_IBERIAN = re.compile(
    r"\s+(?:el|la|lo|los|las|es|esto|eso|este|est[aá]|se|en|de|del|que|un|una|bien|ok|o|os|mundo|dia)\b", re.IGNORECASE
)
_LINK = re.compile(r"(?:\([^)\n]{0,80}\))?[ /:,]{1,2}")  # as in TODO/FIXME or TODO(jd): XXX
_NOTHING_MORE = re.compile(r"[^\w\n]*(?:\n|\Z)")


class Tag(NamedTuple):
    name: str  # as the policy spells it
    start: int
    end: int
    opens: bool  # it begins a line or a clause, or is marked as in `TODO:`


class TagFinder:
    def __init__(self, tags: tuple[str, ...]) -> None:
        self._names = {
            spelling.lower(): tag for tag in tags for spelling in (tag, *_SPLIT_SPELLINGS.get(tag.upper(), ()))
        }
        self._needles = [spelling.encode() if spelling.isascii() else b"" for spelling in self._names]
        spellings = sorted(self._names, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_whole_word, spellings)) or "(?!)", re.IGNORECASE)

    def suspects(self, file: JavaFile) -> list[Comment]:
        """The comments that spell a tag at all. Few do, and this finds them at C speed."""
        lowered = file.source.lower()
        needles = [needle for needle in self._needles if needle in lowered]
        if not needles:
            return []
        comments = file.comments
        hits = {
            comment
            for needle in needles
            for comment in comments
            if lowered.find(needle, comment.start, comment.end) >= 0
        }
        return [comment for comment in comments if comment in hits]

    def find(self, text: str) -> Iterator[Tag]:
        """The tags in a comment's text, whose lines are joined by newlines."""
        if not self._pattern.search(text):
            return
        text = _NOT_PROSE.sub(lambda match: re.sub(r"[^\n]", "_", match.group()), text)
        previous_end = -1
        for match in self._pattern.finditer(text):
            name = self._names.get(match.group().lower())
            start, end = match.span()
            before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
            chained = previous_end >= 0 and match.group().isupper() and _LINK.fullmatch(text, previous_end, start)
            if name and (chained or _is_tag(name, match.group(), before, after)):
                previous_end = end
                yield Tag(name, start, end, _opens(before, after))


@cache
def tag_finder(tags: tuple[str, ...]) -> TagFinder:
    return TagFinder(tags)


def _whole_word(spelling: str) -> str:
    left = r"(?<!\w)" if spelling[0].isalnum() else ""
    right = r"(?!\w)" if spelling[-1].isalnum() else ""
    return left + re.escape(spelling) + right


def _opens(before: str, after: str) -> bool:
    if _MARKED.match(after):
        return True
    return bool(_OPENS_A_LINE.search(before) or _OPENS_A_CLAUSE.search(before)) and not _AFTER_A_DETERMINER.search(
        before
    )


def _is_tag(name: str, written: str, before: str, after: str) -> bool:
    if not name.isalnum():
        return written == name  # a tag like [DEBT] is never prose
    if _PART_OF_A_NAME_BEFORE.search(before) or _PART_OF_A_NAME_AFTER.match(after):
        return False
    if before.endswith("@since "):  # a release tool fills in the version
        return False
    if before.endswith("@") and (_OPENS_A_LINE.search(before) or (name == "TODO" and before.endswith(" @"))):
        return True
    if written.isupper() and written.isalnum():
        return _is_shouted_tag(name.upper(), before, after)
    return _is_quiet_tag(name.upper(), written, before, after)


def _is_shouted_tag(name: str, before: str, after: str) -> bool:
    if name == "XXX":  # more often a placeholder than a tag, unless it stands where a tag does
        if before.endswith(("<", "{")) or after.startswith((">", "}", ".X", " XXX-")):
            return False
        starts_a_sentence = _OPENS_A_LINE.search(before) or re.search(r"(?:[.!?;]|\s-+)\s+\Z", before)
        return bool(after.startswith(": ") or (starts_a_sentence and not _AFTER_A_DETERMINER.search(before)))
    if _MARKED.match(after) or name == "HACK":
        return True
    if _AFTER_A_DETERMINER.search(before):
        return False
    return not (_AFTER_A_WORD.search(before) and _NAMES_A_THING.match(after))


def _is_quiet_tag(name: str, written: str, before: str, after: str) -> bool:
    """Lower or mixed case, or split in two: a tag only where prose would not have it."""
    opens_a_line = _OPENS_A_LINE.search(before)
    if not (opens_a_line or _OPENS_A_CLAUSE.search(before)) or _AFTER_A_DETERMINER.search(before):
        return False
    if not written.isalnum():
        in_a_wrapped_sentence = written.islower() and re.search(r"\w\n\Z", before)
        return bool(opens_a_line and not in_a_wrapped_sentence and (written.isupper() or after.startswith(":")))
    if _MARKED.match(after):
        return bool(opens_a_line or after.startswith((":", "(")))
    if name == "FIXME":
        return True
    if not opens_a_line:
        return False
    if _NOTHING_MORE.match(after):
        return not re.search(r"\w\n\Z", before)
    return name == "TODO" and written != "Todo" and not _IBERIAN.match(after) and not _NAMES_A_THING.match(after)
