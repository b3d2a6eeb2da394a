"""Whether two texts are one debt reworded, or two debts.

Likeness of letters is not enough: "handle the null case" and "handle the timeout case" are alike, and differ in the
one word that matters. So where each text has a content word that the other lacks, more evidence is needed.
"""

import re
from typing import NamedTuple

from satdgate.debt.gist import content_words, gist
from satdgate.debt.tracking.records import UNCHANGED, Occurrence
from satdgate.pairing import similarity

_IN_PLACE = 0.6  # how alike two texts in one subject must be
_ELSEWHERE = 0.8
_DIFFERENT = -1.0
_TELLING_WORDS = 4  # a first line longer than this identifies a debt, whatever follows it
_BRIEF = 3  # content words
_MISSPELT = 0.75
_MAX_WORDS_COMPARED = 12

# Any request can be framed in these, so sharing them says nothing.
_FRAME = content_words("add handle case test fix implement support check use remove make get set better proper code")
_IDENTIFIER = r"\b\w*(?:[a-z][A-Z]|[_\d])\w*|(?<=\w[.#])\w+|\b\w+(?=\(\)|[.#]\w)|(?<=[a-z] )[A-Z][a-z]\w+"
_STATES_A_PROBLEM = (
    r"^(?:this|it|these|too|very|not|no|why|might|may|\w+$)\b"
    r"|\b(?:is|are|isn|aren|doesn|does|seems|looks|fails|breaks|leaks|sucks|smells)\b"
)
_TOPICS = {
    "speed": r"slow|fast|quick|perf\b|perform|optimi|speed|efficien|expensive|quadratic|cach|latency",
    "memory": r"memory|allocat|leak|close|releas|dispos",
    "threads": r"thread|synchroni|concurren|race|racy|lock|atomic|volatile",
    "design": r"ugly|hack|mess|kludge|clean|tidy|refactor|simplif|rewrit|restructur|complex|complicat|too long|split",
    "copies": r"duplicat|copy|copied|past|repeat|extract|share|reuse",
    "defect": r"bug|broken|wrong|incorrect|fail|crash|not work|t work|repair|correct",
    "errors": r"exception|error|swallow|throw|catch",
    "checks": r"validat|null|npe|saniti|verify|unchecked|guard",
    "tests": r"test|coverage|flaky",
    "docs": r"document|javadoc|explain|describe",
    "settings": r"hard ?cod|configur|magic|constant|setting|propert",
    "unused": r"unused|dead|obsolete|deprecat|remove|delete|drop|get rid|not needed|no longer",
    "missing": r"implement|stub|unfinished|finish|incomplete|missing|unsupported",
    "logs": r"log|metric|monitor",
}


class Phrasing(NamedTuple):
    text: str
    gist: str
    first_line_gist: str
    is_generic: bool  # a bare tag or an IDE's stub


class Circumstances(NamedTuple):
    same_subject: bool
    same_spot: bool  # the same code follows both
    only_comment_changed: bool


def phrasing(occurrence: Occurrence) -> Phrasing:
    debt = occurrence.debt
    words = gist(debt.text, debt)
    return Phrasing(debt.text, words, gist(occurrence.first_line, debt), debt.is_noise or not words)


def circumstances(was: Occurrence, now: Occurrence) -> Circumstances:
    same_subject = was.subject_key == now.subject_key
    return Circumstances(same_subject, was.following_code == now.following_code, was.repair == UNCHANGED)


def rewording_margin(was: Phrasing, now: Phrasing, where: Circumstances) -> float:
    """How far two texts are more alike than a rewording must be; below zero, they are two debts."""
    one, other = was.gist, now.gist
    if one.removeprefix(was.first_line_gist) == other.removeprefix(now.first_line_gist):
        one, other = was.first_line_gist, now.first_line_gist  # the same lines below may be an unrelated comment
    alike = similarity(one, other)
    if was.first_line_gist == now.first_line_gist and was.first_line_gist.count(" ") >= _TELLING_WORDS:
        return max(alike - _ELSEWHERE, 0.0)
    if not where.same_subject:
        if _is_cut_short(one, other) and not (was.is_generic or now.is_generic):
            return 0.0
        needed = _IN_PLACE if where.same_spot else _ELSEWHERE
        if alike < needed or was.is_generic or now.is_generic:
            return _DIFFERENT
        return alike - needed if _differs_in_details(was, now, _Overlap.of(one, other), where) else _DIFFERENT
    if not one or not other:  # a bare tag that was given words, or lost them
        return 0.0 if where.same_spot else _DIFFERENT

    overlap = _Overlap.of(one, other)
    if not overlap.substituted:  # extended, or cut short
        is_nearby = where.same_spot or where.only_comment_changed
        if alike >= _IN_PLACE or overlap.telling or (is_nearby and overlap.shared):
            return alike
    if where.only_comment_changed:
        is_reworded = overlap.shares_a_subject or (where.same_spot and _restates(one, other))
    else:
        is_reworded = bool(overlap.substituted) and _differs_in_details(was, now, overlap, where)
    return alike if is_reworded else _DIFFERENT


class _Overlap(NamedTuple):
    shared: frozenset[str]
    only_old: frozenset[str]
    only_new: frozenset[str]

    @classmethod
    def of(cls, one: str, other: str) -> "_Overlap":
        old, new = content_words(one), content_words(other)
        only_old, only_new = old - new, new - old
        if min(len(only_old), len(only_new)) > _MAX_WORDS_COMPARED:
            return cls(old & new, only_old, only_new)
        respelt = [(was, now) for was in only_old for now in only_new if _is_respelling(was, now)]
        words = {word for pair in respelt for word in pair}
        return cls((old & new) | {min(pair) for pair in respelt}, only_old - words, only_new - words)

    @property
    def substituted(self) -> int:
        """How many words took the place of another."""
        return min(len(self.only_old), len(self.only_new))

    @property
    def telling(self) -> int:
        return len(self.shared - _FRAME)

    @property
    def shares_a_subject(self) -> bool:
        return self.telling > 0 and 2 * len(self.shared) >= self.substituted and len(self.shared) > 1


def _is_respelling(one: str, other: str) -> bool:
    return one[0] == other[0] and (similarity(one, other) >= _MISSPELT or sorted(one) == sorted(other))


def _differs_in_details(was: Phrasing, now: Phrasing, overlap: _Overlap, where: Circumstances) -> bool:
    """Beside changed code, enough telling words must outweigh each substituted one, or a rename must explain it."""
    telling, substituted = overlap.telling, overlap.substituted
    if telling >= 5 * substituted or telling >= max(8, 2 * substituted):
        return True
    if where.same_subject and telling >= max(4, 1.5 * substituted):
        return True
    if where.same_spot and telling >= max(3, substituted):
        return True
    if where.same_spot and telling >= 2 and _opens_alike(was.gist.split(), now.gist.split()):
        return True
    # Two debts in one mould differ in a slot; a paraphrase keeps its telling words in another mould.
    is_a_paraphrase = was.gist.split()[:2] != now.gist.split()[:2] and telling >= (2 if where.same_spot else 3)
    if where.same_subject and is_a_paraphrase:
        return True
    is_a_rename = overlap.only_old <= _identifiers(was) and overlap.only_new <= _identifiers(now)
    return is_a_rename and (where.same_subject or where.same_spot) and telling >= substituted


def _is_cut_short(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return longer.startswith(f"{shorter} ") and len(content_words(shorter) - _FRAME) >= _BRIEF


def _opens_alike(one: list[str], other: list[str]) -> bool:
    """A long note whose request stays, and whose condition or reason was brought up to date."""
    return min(len(one), len(other)) > 2 * _TELLING_WORDS and one[:3] == other[:3]


def _identifiers(each: Phrasing) -> frozenset[str]:
    return content_words(" ".join(re.findall(_IDENTIFIER, each.text)).lower())


def _restates(one: str, other: str) -> bool:
    """Two texts about unchanged code, with no words in common: a complaint and its remedy, or one topic twice."""
    old, new = (
        {topic for topic, words in _TOPICS.items() if re.search(rf"\b(?:in|un|re)?(?:{words})", text)}
        for text in (one, other)
    )
    complaints = [text for text in (one, other) if re.search(_STATES_A_PROBLEM, text)]
    if not old or not new:  # a long complaint has a subject of its own, which the other text would have named
        return len(complaints) == 1 and len(content_words(complaints[0])) <= _BRIEF
    has_one_frame = one.split()[0] == other.split()[0]  # "add logging", "add metrics"
    return bool(old & new) and (bool(complaints) or not has_one_frame)
