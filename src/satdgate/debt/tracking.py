"""Which debt after a change is which debt before it.

Debts that stayed as they were are paired within their file. What is left over in all files is then paired across
the whole change, as moved or reworded.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple
from zlib import crc32

from satdgate.debt.extract import Found, assign_ids, wording
from satdgate.debt.remarks import is_ide_stub, without_directives
from satdgate.java.matching import Successors
from satdgate.java.source import JavaFile
from satdgate.pairing import MAX_CANDIDATES, pair_by_key, pair_by_score, similarity
from satdgate.results import Debt, Previous

REWORDED_IN_PLACE = 0.6
REWORDED_ELSEWHERE = 0.8
_WORD = re.compile(r"[^\W_]+")
_TELLING_WORDS = 4  # a first line longer than this identifies a debt, whatever follows it
_FILLERS = {"this", "that", "should", "could", "would", "need", "needs", "when", "with", "from", "here", "have"}
_CONTEXT_BYTES = 60


class Loose(NamedTuple):
    """A debt with no unchanged counterpart in its own file. Holds no syntax tree, so it can leave a worker."""

    debt: Debt
    home: Hashable  # its subject on the new side; None if that is gone
    spot: bytes  # the code right after it
    words: str
    first_words: str


class FileTrack(NamedTuple):
    gone: list[Found]
    come: list[Found]


def track_in_file(
    before: JavaFile | None, after: JavaFile | None, old: list[Found], new: list[Found], successors: Successors | None
) -> FileTrack:
    pairs: list[tuple[Found, Found]] = []
    if before and after and successors:
        homes = {id(found): _heir_start(found, successors) for found in old}
        homes |= {id(found): found.member.start if found.member else -1 for found in new}
        files = {id(found): before for found in old} | {id(found): after for found in new}
        keys: list[Callable[[Found], Hashable]] = [
            lambda found: (wording(found.debt.text), homes[id(found)], _spot(files[id(found)], found)),
            lambda found: (wording(found.debt.text), homes[id(found)]),
            # Re-wrapping can change where a remark seems to end, but not the words of the whole comment.
            lambda found: (found.comment.wording, found.debt.tag, homes[id(found)]),
        ]
        for key in keys:
            paired, old, new = pair_by_key(old, new, key)
            pairs += paired
        pairs.sort(key=lambda pair: pair[1].debt.line)
    # Survivors are numbered first, so that a twin that comes or goes does not take a survivor's id.
    assign_ids([was for was, _ in pairs] + old)
    assign_ids([now for _, now in pairs] + new)
    for was, now in pairs:
        # A ticket may come or go further down the comment than the debt's own text reaches.
        edited = was.debt.ticket != now.debt.ticket and was.comment.wording != now.comment.wording
        _link(was.debt, now.debt, same_subject=True, edited=edited)
    if before and after:
        rewrapped = _in_unchanged_comments(new, before, after) | _in_unchanged_comments(old, after, before)
        old, new = ([found for found in side if id(found) not in rewrapped] for side in (old, new))
    for found in new:
        found.debt.status = "added"
    return FileTrack(old, new)


def _in_unchanged_comments(unpaired: list[Found], other: JavaFile, own: JavaFile) -> set[int]:
    """Debts that only one side's wrapping makes visible: their comment is there, word for word, on both."""
    if not unpaired:
        return set()
    there, here = (Counter(comment.wording for comment in file.comments) for file in (other, own))
    wrappings = {tuple(comment.lines) for comment in other.comments}
    is_rewrapped = {
        comment: there[comment.wording] >= here[comment.wording] and tuple(comment.lines) not in wrappings
        for comment in {found.comment for found in unpaired}
    }
    return {id(found) for found in unpaired if is_rewrapped[found.comment]}


def loosen(file: JavaFile, found: Found, home: Hashable) -> Loose:
    debt = found.debt
    return Loose(debt, home, _spot(file, found), _gist(debt.text, debt), _gist(found.first_line, debt))


def pair_across_files(gone: list[Loose], come: list[Loose]) -> list[Loose]:
    """Marks debts in `come` as moved or edited. Returns those in `gone` that really left."""
    keys: list[Callable[[Loose], Hashable]] = [
        lambda loose: (wording(loose.debt.text), loose.spot),
        lambda loose: (loose.words, loose.home or id(loose)),
        lambda loose: (wording(loose.debt.text), loose.debt.subject and loose.debt.subject.name.rpartition(".")[2]),
        lambda loose: (wording(loose.debt.text), loose.debt.path),
        lambda loose: id(loose) if _is_generic(loose) else wording(loose.debt.text),
    ]
    pairs = []
    for key in keys:
        paired, gone, come = pair_by_key(gone, come, key)
        pairs += paired
    if gone and come:
        paired, gone, come = pair_by_score(gone, come, _candidate_finder(come), _score, at_least=0.0)
        pairs += paired
    for was, now in pairs:
        if was.debt.tag and not now.debt.tag and was.debt.status == "silenced":  # only the tag went
            now.debt.status = "existing"
            gone.append(was)
            continue
        edited = wording(was.debt.text) != wording(now.debt.text) or was.debt.ticket != now.debt.ticket
        _link(was.debt, now.debt, same_subject=was.home == now.home, edited=edited)
    return gone


def _is_generic(loose: Loose) -> bool:
    """A bare tag or an IDE's stub is the same debt in another file only if its code came along."""
    return not loose.words or is_ide_stub(loose.debt.text)


def _link(was: Debt, now: Debt, same_subject: bool, edited: bool) -> None:
    now.previous_id = was.id
    stayed = same_subject and was.path == now.path
    now.status = "edited" if edited else "existing" if stayed else "moved"
    if now.status != "existing":
        now.previous = Previous(was.path, was.line, was.text, was.tag, was.ticket, was.due, was.owner, was.other_tags)


def _heir_start(found: Found, successors: Successors) -> int | None:
    if found.member is None:
        return -1
    heir = successors.of(found.member)
    return heir.start if heir else None


def _spot(file: JavaFile, found: Found) -> bytes:
    following = file.code[found.comment.end : found.comment.end + 5 * _CONTEXT_BYTES]
    return following.translate(None, b" \t\n")[:_CONTEXT_BYTES]


def _gist(text: str, debt: Debt) -> str:
    """What a debt says, without its tag, ticket, owner and dates."""
    text = without_directives(text)
    for part in (debt.ticket, debt.owner):
        text = text.replace(part, " ", 1) if part else text
    noise = {"due", *_WORD.findall((debt.tag or "").lower())}
    return " ".join(word for word in _WORD.findall(text.lower()) if word not in noise and not word.isdigit())


def _candidate_finder(come: list[Loose]) -> Callable[[Loose], Iterator[Loose]]:
    """A debt's neighbours, then those that share its rarest words: no debt is compared with all the others."""
    index: defaultdict[Hashable, list[Loose]] = defaultdict(list)
    for loose in come:
        for key in (loose.home, (loose.home, loose.spot), *set(loose.words.split())):
            index[key].append(loose)

    def candidates(loose: Loose) -> Iterator[Loose]:
        keys = [(loose.home, loose.spot), loose.home, *dict.fromkeys(loose.words.split())]
        for sharing in sorted((index.get(key, []) for key in keys if key), key=len):
            yield from sharing[:MAX_CANDIDATES]

    return candidates


def _score(was: Loose, now: Loose) -> float:
    """Ties are broken by the two texts alone, so that a change and its reversal pair the same debts."""
    return _margin(was, now) + crc32("\0".join(sorted((was.debt.text, now.debt.text))).encode()) * 1e-18


def _margin(was: Loose, now: Loose) -> float:
    """How far two texts are more alike than a rewording must be."""
    one, other = was.words, now.words
    if one.removeprefix(was.first_words) == other.removeprefix(now.first_words):
        one, other = was.first_words, now.first_words  # the same lines below may be an unrelated comment
    alike = similarity(one, other)
    if was.first_words == now.first_words and was.first_words.count(" ") >= _TELLING_WORDS:
        alike = max(alike, REWORDED_ELSEWHERE)
    if was.home != now.home:
        return -1.0 if _is_generic(was) or _is_generic(now) else alike - REWORDED_ELSEWHERE
    shorter, longer = sorted((one.split(), other.split()), key=len)
    if shorter:  # a debt that was extended, or cut short, keeps most words of its shorter form
        shared = similarity(shorter, longer) * (len(shorter) + len(longer)) / 2
        alike = max(alike if shared or len(longer) == 1 else 0.0, 0.8 * shared / len(shorter))
        if was.debt.status == "silenced" and _share_a_topic(shorter, longer):  # only the comment was worked on
            alike = max(alike, REWORDED_IN_PLACE)
    elif was.spot == now.spot or was.debt.status == "silenced":  # a bare tag that was given words, or lost them
        alike = REWORDED_IN_PLACE
    return alike - REWORDED_IN_PLACE


def _share_a_topic(one: list[str], other: list[str]) -> bool:
    topics = [{word for word in words if len(word) > 3} - _FILLERS for words in (one, other)]
    return len(topics[0] & topics[1]) >= max(2, min(map(len, topics)) / 3)
