"""What the network's code branch is told. Training and the product both call this, so they cannot drift apart.

Clues come in groups, one for each thing a reader could point at: a statement, the signature. Taking a group away and
asking the network again shows how much that thing mattered.
"""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node

from satdgate.debt.advice.encodings import Clues, amounts, bag, flags, lex, name_parts, shape, tokens_of
from satdgate.debt.advice.site import Site
from satdgate.java.members import Member


class Group(NamedTuple):
    part: str  # comment, disabled, statement, previous, around, position, signature, size, body or count
    clues: Clues
    label: str = ""  # for a count, such as "3 x return"


_TEST_PATH = re.compile(r"(?:^|/)tests?/|Tests?\.java$|/Test[A-Z]\w*\.java$")
_MAX_TOKENS, _STATEMENT_BYTES, _NEARBY_BYTES, _METHOD_BYTES = 24, 400, 1200, 12_000
_COUNTED = ("if", "else", "for", "while", "case", "try", "catch", "finally", "return", "throw", "new", "null")
_COUNTED_MARKS = (";", "(", ".", "=", ",", "{", "->", "?", '"')
_LOOKED_FOR = ("return", "if", "try", "catch", "throw", "}")
_MODIFIERS = {"public", "protected", "private", "static", "throws", "Override", "Test", "Ignore", "Deprecated"}
_WRAPPERS = ("expression_statement", "return_statement", "throw_statement")


class SubjectClues(NamedTuple):
    """The clues that all the debts of a member share."""

    groups: list[Group]
    names: dict[str, str]  # a name in the code, in lower case -> what it is there


def subject_clues(subject: Member) -> SubjectClues:
    if subject.kind == "method":
        return _method_clues(subject)
    header = tokens_of(
        subject, subject.start, subject.body.start_byte if subject.body else subject.end, _STATEMENT_BYTES
    )
    clues = bag("declaration", header[:_MAX_TOKENS]) | flags(f"on a {subject.kind}", _setting(subject))
    return SubjectClues([Group("signature", clues)], {subject.name.lower(): "subject"})


def _setting(subject: Member) -> str:
    return "in a test" if is_test_path(subject.file.path) else "in production"


def is_test_path(path: str) -> bool:
    return bool(_TEST_PATH.search(path))


def _method_clues(method: Member) -> SubjectClues:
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
    return SubjectClues(groups, names)


def debt_groups(words: list[str], tag: str | None, site: Site, shared: SubjectClues) -> list[Group]:
    comment = flags(
        f"tag {tag}", "tagged" if tag else "untagged", f"style {site.comment.style}", f"placed {site.placement}"
    )
    comment |= amounts(words=len(words), comment_lines=len(site.comment.lines))
    groups = [Group("comment", comment), Group("disabled", _disabled(site)), *shared.groups]
    if site.subject.kind == "method":
        groups += [
            Group("statement", _statement("next", site, site.statement, words)),
            Group("previous", _statement("previous", site, site.previous, words)),
            Group("around", _around(site)),
            Group("position", _position(site)),
        ]
    return groups


def _disabled(site: Site) -> Clues:
    tokens = [token for _, line in site.disabled for token in lex(line)]
    clues = bag("disabled", tokens[: 4 * _MAX_TOKENS])
    pieces = sum(token in (";", "{", "}") for token in tokens)
    return clues | amounts(disabled=len(site.disabled), disabled_pieces=pieces) if tokens else clues


def _statement(role: str, site: Site, node: Node | None, words: list[str]) -> Clues:
    if node is None:
        return flags(f"no {role}")
    tokens = tokens_of(site.subject, node.start_byte, node.end_byte, _STATEMENT_BYTES)
    inner = node.named_child(0) if node.type in _WRAPPERS and node.named_child_count else None
    kind = f"{node.type} {inner.type}" if inner else node.type
    clues = bag(role, tokens[:_MAX_TOKENS])
    clues |= flags(f"{role} is {kind}", f"{role} is {node.type} {site.placement}")
    clues |= flags(*(f"{role} {place}: {shape(token)}" for place, token in enumerate(tokens[:4])))
    clues |= amounts(**{f"{role} lines": node.end_point[0] - node.start_point[0] + 1, f"{role} tokens": len(tokens)})
    if not {token for token in tokens if len(token) > 2}.isdisjoint(word.removesuffix("()") for word in words):
        clues[f"{role} is mentioned"] = 1.0
    return clues


def _around(site: Site) -> Clues:
    innermost = site.around[0].kind if site.around else "method"
    clues = flags(f"right in {innermost}", f"right in {innermost} {site.placement}")
    clues |= flags(*(f"in {construct.kind}" for construct in site.around))
    if site.around:
        node = site.around[0].node
        header = tokens_of(site.subject, node.start_byte, min(node.end_byte, site.comment.start), _STATEMENT_BYTES // 4)
        clues |= bag("around", header[: _MAX_TOKENS // 2])
    return clues


def _position(site: Site) -> Clues:
    method, block, line = site.subject, site.block, site.comment.line
    clues = amounts(
        depth=site.depth,
        block_lines=block.end_point[0] - block.start_point[0] if block else 0,
        lines_above=line - method.line,
        lines_below=method.node.end_point[0] + 2 - line - len(site.comment.lines),
    )
    code, here = method.file.code, site.statement.start_byte if site.statement else site.comment.end
    ahead = tokens_of(method, here, method.end, _NEARBY_BYTES)
    for mark in _LOOKED_FOR:
        distance = ahead[: ahead.index(mark)].count(";") if mark in ahead else None
        clues |= flags(f"no {mark} ahead") if distance is None else amounts(**{f"statements to {mark}": distance})
    if block:
        start, end = max(block.start_byte, here - _NEARBY_BYTES), min(block.end_byte, here + _NEARBY_BYTES)
        clues |= amounts(statements_above=code.count(b";", start, here), statements_below=code.count(b";", here, end))
    return clues


def parameter_names(method: Member) -> list[str]:
    parameters = method.node.child_by_field_name("parameters")
    names = (child.child_by_field_name("name") for child in parameters.named_children) if parameters else ()
    return [method.file.text(name) for name in names if name]
