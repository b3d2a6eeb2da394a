"""What the network's code branch is told. Training and the product both call this, so they cannot drift apart.

Features come in groups, one for each thing a reader could point at: a statement, the signature. Taking a group away and
asking the network again shows how much that thing mattered.
"""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node

from satdgate.debt.advice.encodings import Features, amounts, bag, flags, lex, name_parts, shape, tokens_of
from satdgate.debt.advice.surroundings import Surroundings
from satdgate.java.members import Member


class Group(NamedTuple):
    part: str  # comment, disabled, statement, previous, around, position, signature, size, body or count
    features: Features
    label: str = ""  # for a count, such as "3 x return"


_TEST_PATH = re.compile(r"(?:^|/)tests?/|Tests?\.java$|/Test[A-Z]\w*\.java$")
_MAX_TOKENS, _STATEMENT_BYTES, _NEARBY_BYTES, _METHOD_BYTES = 24, 400, 1200, 12_000
_COUNTED = ("if", "else", "for", "while", "case", "try", "catch", "finally", "return", "throw", "new", "null")
_COUNTED_MARKS = (";", "(", ".", "=", ",", "{", "->", "?", '"')
_LOOKED_FOR = ("return", "if", "try", "catch", "throw", "}")
_MODIFIERS = {"public", "protected", "private", "static", "throws", "Override", "Test", "Ignore", "Deprecated"}
_WRAPPERS = ("expression_statement", "return_statement", "throw_statement")


class SubjectFeatures(NamedTuple):
    """The features that all the debts of a member share."""

    groups: list[Group]
    names: dict[str, str]  # a name in the code, in lower case -> what it is there


def subject_features(subject: Member) -> SubjectFeatures:
    if subject.kind == "method":
        return _method_features(subject)
    header = tokens_of(
        subject, subject.start, subject.body.start_byte if subject.body else subject.end, _STATEMENT_BYTES
    )
    features = bag("declaration", header[:_MAX_TOKENS]) | flags(f"on a {subject.kind}", _setting(subject))
    return SubjectFeatures([Group("signature", features)], {subject.name.lower(): "subject"})


def _setting(subject: Member) -> str:
    return "in a test" if is_test_path(subject.file.path) else "in production"


def is_test_path(path: str) -> bool:
    return bool(_TEST_PATH.search(path))


def _method_features(method: Member) -> SubjectFeatures:
    file, body = method.file, method.body
    body_start = body.start_byte if body else method.end
    end = min(method.end, body_start + _METHOD_BYTES)
    header = tokens_of(method, method.start, body_start, _STATEMENT_BYTES)
    tokens = tokens_of(method, body_start, end, _METHOD_BYTES)
    counts = Counter(tokens)
    lines = sum(1 for line in file.code[body_start:end].split(b"\n") if line.strip(b" \t{}"))
    size = amounts(lines=lines, tokens=len(tokens), span=method.node.end_point[0] + 1 - method.line)
    size |= amounts(**{f"count {mark}": counts[mark] for mark in _COUNTED_MARKS})
    size |= amounts(pieces=counts[";"] + counts["{"] + counts["}"])
    contents = bag("body", list(counts)[:80])
    contents |= amounts(remarks=file.source.count(b"//", body_start, end))

    parameters = parameter_names(method)
    returned = method.node.child_by_field_name("type")
    signature = bag("signature", header)
    signature |= amounts(parameters=len(parameters), unused=sum(name not in counts for name in parameters))
    signature |= flags(
        f"returns {returned.type if returned else 'itself'}",
        f"named {next(iter(name_parts(method.name)), '')}",
        "has a body" if body else "has no body",
        _setting(method),
        *(f"is {token}" for token in header if token in _MODIFIERS),
    )
    names = {token.lower(): "name" for token in counts if len(token) > 2}
    names |= {name.lower(): "call" for name, mark in pairwise(tokens) if mark == "(" and len(name) > 3}
    names |= {name.lower(): "parameter" for name in parameters} | {method.name.lower(): "subject"}
    groups = [Group("signature", signature), Group("size", size), Group("body", contents)]
    for word in _COUNTED:
        count = counts[word]
        shown = f"{count} x {word}" if count and end == method.end else ""
        groups.append(Group("count", amounts(**{f"count {word}": count}), shown))
    return SubjectFeatures(groups, names)


def debt_groups(words: list[str], tag: str | None, place: Surroundings, shared: SubjectFeatures) -> list[Group]:
    comment = flags(
        f"tag {tag}", "tagged" if tag else "untagged", f"style {place.comment.style}", f"placed {place.placement}"
    )
    comment |= amounts(words=len(words), comment_lines=len(place.comment.lines))
    groups = [Group("comment", comment), Group("disabled", _disabled(place)), *shared.groups]
    if place.subject.kind == "method":
        groups += [
            Group("statement", _statement("next", place, place.statement, words)),
            Group("previous", _statement("previous", place, place.previous, words)),
            Group("around", _around(place)),
            Group("position", _position(place)),
        ]
    return groups


def _disabled(place: Surroundings) -> Features:
    tokens = [token for _, line in place.disabled for token in lex(line)]
    features = bag("disabled", tokens[: 4 * _MAX_TOKENS])
    pieces = sum(token in (";", "{", "}") for token in tokens)
    return features | amounts(disabled=len(place.disabled), disabled_pieces=pieces) if tokens else features


def _statement(role: str, place: Surroundings, node: Node | None, words: list[str]) -> Features:
    if node is None:
        return flags(f"no {role}")
    tokens = tokens_of(place.subject, node.start_byte, node.end_byte, _STATEMENT_BYTES)
    inner = node.named_child(0) if node.type in _WRAPPERS and node.named_child_count else None
    kind = f"{node.type} {inner.type}" if inner else node.type
    features = bag(role, tokens[:_MAX_TOKENS])
    features |= flags(f"{role} is {kind}", f"{role} is {node.type} {place.placement}")
    features |= flags(*(f"{role} {index}: {shape(token)}" for index, token in enumerate(tokens[:4])))
    features |= amounts(**{f"{role} lines": node.end_point[0] - node.start_point[0] + 1, f"{role} tokens": len(tokens)})
    if not {token for token in tokens if len(token) > 2}.isdisjoint(word.removesuffix("()") for word in words):
        features[f"{role} is mentioned"] = 1.0
    return features


def _around(place: Surroundings) -> Features:
    innermost = place.around[0].kind if place.around else "method"
    features = flags(f"right in {innermost}", f"right in {innermost} {place.placement}")
    features |= flags(*(f"in {construct.kind}" for construct in place.around))
    if place.around:
        node = place.around[0].node
        header = tokens_of(
            place.subject, node.start_byte, min(node.end_byte, place.comment.start), _STATEMENT_BYTES // 4
        )
        features |= bag("around", header[: _MAX_TOKENS // 2])
    return features


def _position(place: Surroundings) -> Features:
    method, block, line = place.subject, place.block, place.comment.line
    features = amounts(
        depth=place.depth,
        block_lines=block.end_point[0] - block.start_point[0] if block else 0,
        lines_above=line - method.line,
        lines_below=method.node.end_point[0] + 2 - line - len(place.comment.lines),
    )
    code, here = method.file.code, place.statement.start_byte if place.statement else place.comment.end
    ahead = tokens_of(method, here, method.end, _NEARBY_BYTES)
    for mark in _LOOKED_FOR:
        distance = ahead[: ahead.index(mark)].count(";") if mark in ahead else None
        features |= flags(f"no {mark} ahead") if distance is None else amounts(**{f"statements to {mark}": distance})
    if block:
        start, end = max(block.start_byte, here - _NEARBY_BYTES), min(block.end_byte, here + _NEARBY_BYTES)
        features |= amounts(
            statements_above=code.count(b";", start, here), statements_below=code.count(b";", here, end)
        )
    return features


def parameter_names(method: Member) -> list[str]:
    parameters = method.node.child_by_field_name("parameters")
    names = (child.child_by_field_name("name") for child in parameters.named_children) if parameters else ()
    return [method.file.text(name) for name in names if name]
