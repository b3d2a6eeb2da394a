"""The structural diff of two pieces of code. It descends only where they differ, and ignores layout and comments."""

from collections import defaultdict
from typing import Literal, NamedTuple

from tree_sitter import Node

from satdgate.java.source import JavaFile
from satdgate.pairing import pair_by_key, pair_by_score, similarity

Action = Literal["insert", "delete", "update", "move"]

MAX_DEPTH = 200  # a difference that lies deeper is one update of the node at this depth
_IGNORED = frozenset((*"(){}[],;.", "line_comment", "block_comment"))
_ATOMS = ("string_literal", "character_literal", "modifier", "visibility", "integral_type", "floating_point_type")
_ALIKE = 0.4  # below this share of words, one of several statements was replaced rather than edited
_MAX_BYTES_COMPARED = 4000
_MAX_SIBLINGS_COMPARED = 500  # more than this many changed siblings are paired in order


class Edit(NamedTuple):
    """An insertion, deletion or move covers a whole subtree; an update is one changed token."""

    action: Action
    node_type: str
    parent_type: str
    before: Node | None
    after: Node | None


class _Part(NamedTuple):
    node: Node
    parent_type: str
    bare: bytes
    file: JavaFile


def tree_edits(before: JavaFile, after: JavaFile, old: Node, new: Node) -> list[Edit]:
    """The edits that turn `old`, a node of `before`, into `new`, a node of `after`."""
    edits: list[Edit] = []
    deleted: list[_Part] = []
    inserted: list[_Part] = []
    pending = [(_Part(old, "", before.bare(old), before), _Part(new, "", after.bare(new), after), 0)]
    while pending:
        was, now, depth = pending.pop()
        if was.bare == now.bare:
            continue
        if depth >= MAX_DEPTH or _is_atom(was.node) or _is_atom(now.node):
            edits.append(_edit("update", was, now))
            continue
        same, gone, arrived = pair_by_key(_parts(was), _parts(now), _bare)
        edits += [_edit("move", *pair) for pair in _out_of_order(same)]
        edited, gone, arrived = _pair_edited(gone, arrived)
        pending += [(*pair, depth + 1) for pair in reversed(edited)]
        deleted += gone
        inserted += arrived
    moved, deleted, inserted = pair_by_key(deleted, inserted, _movable)
    edits += [_edit("move", *pair) for pair in moved]
    edits += [Edit("delete", part.node.type, part.parent_type, part.node, None) for part in deleted]
    return edits + [Edit("insert", part.node.type, part.parent_type, None, part.node) for part in inserted]


def _edit(action: Action, was: _Part, now: _Part) -> Edit:
    return Edit(action, now.node.type, now.parent_type, was.node, now.node)


def _is_atom(node: Node) -> bool:
    return node.child_count == 0 or node.type in _ATOMS


def _parts(whole: _Part) -> list[_Part]:
    parent_type, file = whole.node.type, whole.file
    return [
        _Part(node, parent_type, file.bare(node), file) for node in whole.node.children if node.type not in _IGNORED
    ]


def _bare(part: _Part) -> bytes:
    return part.bare


def _movable(part: _Part) -> bytes | int:
    """One token that turns up elsewhere is a coincidence, not a move."""
    return id(part) if _is_atom(part.node) else part.bare


def _out_of_order(same: list[tuple[_Part, _Part]]) -> list[tuple[_Part, _Part]]:
    positions = [now.node.start_byte for _, now in same]
    if positions == sorted(positions):
        return []
    from rapidfuzz.distance import Levenshtein

    # Compared by text: identical siblings, such as `break;`, are paired in order but have not moved.
    in_new_order = [now.bare for _, now in sorted(same, key=lambda pair: pair[1].node.start_byte)]
    changes = Levenshtein.editops([was.bare for was, _ in same], in_new_order)
    return [same[change.src_pos] for change in changes if change.tag != "insert"]


def _pair_edited(gone: list[_Part], arrived: list[_Part]) -> tuple[list[tuple[_Part, _Part]], list[_Part], list[_Part]]:
    if not gone or not arrived:
        return [], gone, arrived
    by_kind = defaultdict(list)
    for part in arrived:
        by_kind[_kind(part)].append(part)
    is_unambiguous = len(by_kind) == len(arrived) and len({_kind(part) for part in gone}) == len(gone)
    if is_unambiguous or min(len(gone), len(arrived)) > _MAX_SIBLINGS_COMPARED:
        return pair_by_key(gone, arrived, _kind)
    words = {id(part): _words(part) for part in gone + arrived}

    def likeness(was: _Part, now: _Part) -> float:
        return 1.0 if _is_atom(was.node) else similarity(words[id(was)], words[id(now)])

    return pair_by_score(gone, arrived, lambda part: by_kind.get(_kind(part), ()), likeness, _ALIKE)


def _kind(part: _Part) -> str:
    return part.node.type if part.node.is_named else "operator"


def _words(part: _Part) -> list[bytes]:
    start = part.node.start_byte
    return part.file.words(start, min(part.node.end_byte, start + _MAX_BYTES_COMPARED))
