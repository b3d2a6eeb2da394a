"""What the network is told about a removed comment and the edit beside it."""

from bisect import bisect_right
from collections import Counter

from satdgate.debt.addressed.edit import Hunk, Piece, hunks, joined, pieces
from satdgate.debt.advice.encodings import Features, amounts, bag, flags, lex, shape, stems, tokens_of
from satdgate.debt.advice.features import is_test_path
from satdgate.debt.advice.surroundings import Locator, Surroundings
from satdgate.debt.advice.words import comment_words
from satdgate.java.members import Member
from satdgate.results import Debt

_COUNTED = ("if", "else", "for", "try", "catch", "throw", "return", "new", "null", "synchronized", "@", "(", '"')
_EFFECTS = ("more if", "more throw", "more (", "fewer (", "fewer @", "header changed True", "changed at 0")
_FAR, _MAX_TOKENS, _OPENING = 200, 40, 4


class Edit:
    """An edit, seen from the comment."""

    def __init__(self, old: Member, new: Member) -> None:
        self.old = old
        self.locator = Locator(old)
        self.pieces = pieces(old)
        now = pieces(new)
        self.hunks = hunks(self.pieces, now)
        self.removed = Counter(token for hunk in self.hunks for token in _tokens(hunk.removed))
        self.added = Counter(token for hunk in self.hunks for token in _tokens(hunk.added))
        self._lost, self._gained = self.removed - self.added, self.added - self.removed
        known = {comment.wording for comment in old.comments}
        written = (line for comment in new.comments if comment.wording not in known for line in comment.lines)
        self.new_comment_words = " ".join(written).split()[:200]
        self._new_comment_marks = set(lex(" ".join(self.new_comment_words)))
        self._was, self._now = (set(_tokens(joined(side))) for side in (self.pieces, now))

    def features(self, debt: Debt) -> Features:
        place = self.locator.surroundings(debt.offset)
        words = comment_words(debt.text, debt.tag)
        features = flags(f"on a {self.old.kind}", f"placed {place.placement}", f"test {is_test_path(debt.path)}")
        features |= flags(f"right in {place.around[0].kind if place.around else 'subject'}")
        features |= bag("says", words) | amounts(words=len(words), disabled=len(place.disabled))
        features |= flags(f"tagged anew {debt.tag in self._new_comment_marks}")
        features |= self._size() | self._nearness(place) | self._overlap(words, place)
        # What counts as a fix depends on the verb: "remove" wants code gone, and "check" a new `if`.
        effects = [name for name in features if name.startswith(_EFFECTS)]
        return features | flags(
            *(f"{stem}: {effect}" for stem in sorted(stems(words[:_OPENING])) for effect in effects)
        )

    def _size(self) -> Features:
        removed = sum(hunk.stop - hunk.start for hunk in self.hunks)
        features = bag("gone", list(self._lost)[:_MAX_TOKENS]) | bag("come", list(self._gained)[:_MAX_TOKENS])
        features |= amounts(pieces=len(self.pieces), hunks=len(self.hunks), removed=removed)
        added = sum(hunk.added_pieces for hunk in self.hunks)
        features |= amounts(added=added, share=_percent(removed, len(self.pieces)))
        features |= amounts(gone=self._lost.total(), come=self._gained.total())
        features |= amounts(new_comment=len(self.new_comment_words))
        features |= amounts(reshaped=sum(not _is_renaming(hunk) for hunk in self.hunks))
        features |= flags(*(f"more {mark}" for mark in _COUNTED if self._gained[mark]))
        features |= flags(*(f"fewer {mark}" for mark in _COUNTED if self._lost[mark]))
        return features | flags(f"header changed {bool(self.hunks) and self.hunks[0].start == 0}")

    def _nearness(self, place: Surroundings) -> Features:
        here = _piece_at(self.pieces, place.comment.start) - (place.placement == "trailing")
        ahead = [max(0, hunk.start - here) for hunk in self.hunks if hunk.stop > here or hunk.start == here]
        behind = [here - hunk.stop for hunk in self.hunks if hunk.start < here]
        features = amounts(ahead=min(ahead, default=_FAR), behind=min(behind, default=_FAR))
        features |= flags(
            *(f"changed at {step}" for step in range(-2, 4) if self._changed(here + step, here + step + 1))
        )
        for name, node in (("statement", place.statement), ("block", place.block)):
            if node:
                start, stop = _piece_at(self.pieces, node.start_byte), _piece_at(self.pieces, node.end_byte)
                added = sum(hunk.added_pieces for hunk in self.hunks if hunk.start <= stop and start <= hunk.stop)
                changed = _percent(self._changed(start, stop), stop - start)
                features |= amounts(
                    **{f"{name} changed": changed, f"{name} gained": added, f"{name} size": stop - start}
                )
        if nearest := min(self.hunks, key=lambda hunk: max(hunk.start - here, here - hunk.stop), default=None):
            was, now = Counter(_tokens(nearest.removed)), Counter(_tokens(nearest.added))
            action = _action(nearest)
            features |= flags(f"nearest {action}", f"nearest {action} {nearest.start <= here <= nearest.stop}")
            features |= amounts(near_gone=(was - now).total(), near_come=(now - was).total())
            features |= amounts(near_kept=_percent((was & now).total(), was.total()))
        return features

    def _changed(self, start: int, stop: int) -> int:
        return sum(max(0, min(stop, hunk.stop) - max(start, hunk.start)) for hunk in self.hunks)

    def _overlap(self, words: list[str], place: Surroundings) -> Features:
        """How much of what the comment says turns up in the edit."""
        said, names = stems(words), {word.removesuffix("()") for word in words if len(word) > 3}
        touched = stems([*self.removed, *self.added])
        features = amounts(said_gone=len(said & stems(self._lost)), said_come=len(said & stems(self._gained)))
        features |= amounts(said_touched=_percent(len(said & touched), len(said)))
        features |= amounts(named_gone=len(names & self._lost.keys()), named_come=len(names & self._gained.keys()))
        features |= amounts(said_again=_percent(len(said & stems(self.new_comment_words)), len(said)))
        novel, vanished = self._now - self._was, self._was - self._now
        features |= amounts(said_novel=len(said & stems(novel)), said_vanished=len(said & stems(vanished)))
        features |= amounts(said_absent=_percent(len(said - stems(self._now | self._was)), len(said)))
        features |= amounts(named_kept=len(names & self._was & self._now), named_vanished=len(names & vanished))
        features |= amounts(novel=len(novel), vanished=len(vanished))
        if place.statement:
            own = set(tokens_of(self.old, place.statement.start_byte, place.statement.end_byte, 300))
            features |= amounts(statement_vanished=len(own & vanished))
        if disabled := {token for _, line in place.disabled for token in lex(line) if token.isidentifier()}:
            features |= amounts(restored=_percent(len(disabled & self.added.keys()), len(disabled)))
        return features


def _tokens(code: bytes) -> list[str]:
    return lex(code.decode(errors="ignore"))


def _action(hunk: Hunk) -> str:
    if _is_renaming(hunk):
        return "renames"
    if not _tokens(hunk.removed):
        return "adds"
    return "replaces" if _tokens(hunk.added) else "removes"


def _is_renaming(hunk: Hunk) -> bool:
    """Only names and literals differ."""
    return _shapes(hunk.removed) == _shapes(hunk.added)


def _shapes(code: bytes) -> list[str]:
    return ["<name>" if token.isalnum() else shape(token) for token in _tokens(code)]


def _piece_at(some: list[Piece], offset: int) -> int:
    return bisect_right(some, offset, key=lambda piece: piece.end)


def _percent(part: int, whole: int) -> int:
    return 100 * part // max(whole, 1)
