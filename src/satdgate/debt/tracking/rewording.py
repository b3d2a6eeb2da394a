"""Whether two texts are one debt reworded, or two debts.

Likeness of letters is not enough: "handle the null case" and "handle the timeout case" are alike, and differ in the
one word that matters. So the words are weighed, and the closer the two places are, the fewer need to be shared.
"""

import re
from typing import NamedTuple

from satdgate.debt.gist import content_words, gist
from satdgate.debt.tagged_notes import is_wrapped
from satdgate.debt.tracking.overlap import Overlap, overlap_of
from satdgate.debt.tracking.records import UNCHANGED, Occurrence
from satdgate.debt.tracking.restating import restates
from satdgate.pairing import similarity

_ALIKE = 0.6  # shares of letters
_MUCH_ALIKE = 0.8
_DIFFERENT = -1.0
_LONG_LINE = 5  # words
_LONG_NOTE = 9
_SPOT_BYTES = 40  # of code without its spaces

_IDENTIFIER = r"\b\w*(?:[a-z][A-Z]|[_\d])\w*|(?<=\w[.#])\w+|\b\w+(?=\(\)|[.#]\w)|(?<=[a-z] )[A-Z][a-z]\w+"
_WAITS = r" (?:once|until|as soon as) "


class Phrasing(NamedTuple):
    text: str
    gist: str
    first_line_gist: str
    words: frozenset[str]  # the content words
    runs_on: bool  # the first line's sentence goes on below
    is_generic: bool  # a bare tag or an IDE's stub


class Circumstances(NamedTuple):
    same_file: bool
    same_subject: bool
    same_spot: bool  # the same code follows both, or precedes both
    only_comment_changed: bool

    @property
    def in_place(self) -> bool:
        """The spot also tells where a method was split, merged or renamed beyond recognition."""
        return self.same_subject or (self.same_file and self.same_spot)


def phrasing(occurrence: Occurrence) -> Phrasing:
    debt, first_line = occurrence.debt, " ".join(occurrence.first_line.split())
    whole = gist(debt.text, debt)
    below = debt.text.partition(f"{first_line} ")[2]
    runs_on = below[:1].islower() and is_wrapped(first_line, below)
    return Phrasing(debt.text, whole, gist(first_line, debt), content_words(whole), runs_on, debt.is_noise or not whole)


def circumstances(was: Occurrence, now: Occurrence) -> Circumstances:
    same_subject = was.subject_key == now.subject_key
    same_file = same_subject or was.debt.path == now.debt.path
    same_spot = (
        was.following_code[:_SPOT_BYTES] == now.following_code[:_SPOT_BYTES]
        or (same_file and was.preceding_code[-_SPOT_BYTES:] == now.preceding_code[-_SPOT_BYTES:])
        or (same_subject and (_is_commented_out(was, now) or _is_commented_out(now, was)))
    )
    return Circumstances(same_file, same_subject, same_spot, same_subject and was.repair == UNCHANGED)


def _is_commented_out(live: Occurrence, other: Occurrence) -> bool:
    """The code that follows one note stands in the other's comment."""
    return len(live.following_code) >= _SPOT_BYTES and live.following_code[:_SPOT_BYTES] in other.comment_wording


def rewording_score(was: Phrasing, now: Phrasing, where: Circumstances) -> float:
    """How good a pair two texts are; below zero, they are two debts."""
    if not _is_one_debt(was, now, where):
        return _DIFFERENT
    return similarity(was.gist, now.gist) + 0.5 * where.same_subject + 0.2 * where.same_spot


def _is_one_debt(was: Phrasing, now: Phrasing, where: Circumstances) -> bool:
    if _has_one_first_line(was, now, where):
        return True
    if not where.same_subject and (was.is_generic or now.is_generic):
        return False
    old, new = was.gist, now.gist
    ends_alike = old.removeprefix(was.first_line_gist) == new.removeprefix(now.first_line_gist)
    if ends_alike and not (was.runs_on and now.runs_on):
        old, new = was.first_line_gist, now.first_line_gist  # the same lines below may be an unrelated comment
    if not old or not new:  # a bare tag that was given words, or lost them
        return where.same_subject and where.same_spot
    is_far = not (where.same_file or where.same_spot)
    if is_far and len(was.words & now.words) < 3 and not _looks_alike(old, new, where):
        return False  # most pairs of a large change, spared the weighing below

    overlap = overlap_of(old, new)
    if where.only_comment_changed and _says_the_same(old, new, overlap, where):
        return True
    if not overlap.substituted:
        return _is_extended(old, new, overlap, where)
    return (
        _keeps_most_words(old, new, overlap, where)
        or _is_a_paraphrase(old, new, overlap, where)
        or _has_a_new_condition(was.gist, now.gist, overlap, where)
        or _follows_a_rename(was, now, overlap, where)
    )


def _has_one_first_line(was: Phrasing, now: Phrasing, where: Circumstances) -> bool:
    """A long first line identifies a debt, whatever follows it. In one file, so does one that was a whole note."""
    line = was.first_line_gist
    if line != now.first_line_gist:
        return False
    is_a_whole_note = line in (was.gist, now.gist) and not (was.is_generic or now.is_generic)
    return len(line.split()) >= _LONG_LINE or (where.same_file and is_a_whole_note)


def _says_the_same(old: str, new: str, overlap: Overlap, where: Circumstances) -> bool:
    """Unchanged code has paid no debt, so little evidence is needed."""
    shares_a_topic = overlap.telling >= 1 and len(overlap.shared) >= max(2, overlap.substituted / 2)
    return shares_a_topic or (where.same_spot and restates(old, new))


def _is_extended(old: str, new: str, overlap: Overlap, where: Circumstances) -> bool:
    """Of two texts where one has all the words of the other."""
    if _looks_alike(old, new, where):
        return True
    if where.in_place:
        is_nearby = where.same_spot or where.only_comment_changed
        return overlap.telling > 0 or (is_nearby and bool(overlap.shared))
    is_cut_short = old.startswith(f"{new} ") or new.startswith(f"{old} ")
    return overlap.telling >= 3 and (where.same_file or is_cut_short or overlap.telling > overlap.unshared)


def _keeps_most_words(old: str, new: str, overlap: Overlap, where: Circumstances) -> bool:
    """The telling words outweigh the substituted ones."""
    telling, substituted = overlap.telling, overlap.substituted
    if where.in_place:
        return telling >= (max(3, substituted) if where.same_spot else max(4, 1.5 * substituted))
    if telling >= max(5 if where.same_file else 8, 2 * substituted):
        return True
    needed = max(3, substituted) if where.same_spot else 5 * substituted
    return telling >= needed and _looks_alike(old, new, where)


def _is_a_paraphrase(old: str, new: str, overlap: Overlap, where: Circumstances) -> bool:
    """Two debts in one mould differ in a slot; a paraphrase keeps its telling words in another sentence."""
    if not where.in_place or overlap.substituted > 3 * overlap.telling:
        return False
    if old.split()[:2] == new.split()[:2]:
        return where.same_spot and overlap.telling >= 3
    return overlap.telling >= (2 if where.same_spot else 3)


def _has_a_new_condition(old: str, new: str, overlap: Overlap, where: Circumstances) -> bool:
    """The request stays, and what it waits for, or its reason, was brought up to date."""
    if where.in_place and re.search(_WAITS, old) and re.search(_WAITS, new):
        requests = overlap_of(re.split(_WAITS, old)[0], re.split(_WAITS, new)[0])
        if requests.shared and not requests.substituted and (where.same_spot or requests.telling >= 2):
            return True
    old_words, new_words = old.split(), new.split()
    are_long = min(len(old_words), len(new_words)) >= _LONG_NOTE
    return where.same_spot and are_long and old_words[:3] == new_words[:3] and overlap.telling >= 2


def _follows_a_rename(was: Phrasing, now: Phrasing, overlap: Overlap, where: Circumstances) -> bool:
    if not (where.same_subject or where.same_spot) or overlap.telling < overlap.substituted:
        return False
    return overlap.only_old <= _identifiers(was.text) and overlap.only_new <= _identifiers(now.text)


def _looks_alike(old: str, new: str, where: Circumstances) -> bool:
    return similarity(old, new) >= (_ALIKE if where.same_subject or where.same_spot else _MUCH_ALIKE)


def _identifiers(text: str) -> frozenset[str]:
    return content_words(" ".join(re.findall(_IDENTIFIER, text)).lower())
