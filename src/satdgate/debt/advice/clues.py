"""What the network is told about a debt. Training and the product both call this, so they cannot drift apart.

Clues come in groups, one for each thing a reader could point at: a word, a statement, the signature. Taking a group
away and asking the network again shows how much that thing mattered.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from tree_sitter import Node

from satdgate.debt.advice.encodings import Clues, amounts, bag, flags, lex, name_parts, shape, tokens_of
from satdgate.debt.advice.site import Site
from satdgate.java.members import Member


class Group(NamedTuple):
    part: str  # word, comment, disabled, statement, previous, around, position, signature, size, body or count
    clues: Clues
    label: str = ""  # for a word, as it was written; for a count, such as "3 x return"


_WORD = re.compile(r"https?:\S+|[A-Z]{2,}-\d+|[^\W\d_][\w']*(?:\(\))?|\d[\d.]*|[?!]")
_OWNER = re.compile(r"^\W*\w+ ?[(\[][^()\[\]]{0,60}[)\]]")
_TAG = re.compile(rb"TODO|FIXME|XXX|HACK")
_TEST_PATH = re.compile(r"(?:^|/)tests?/|Tests?\.java$|/Test[A-Z]\w*\.java$")
_MAX_WORDS, _MAX_TOKENS, _STATEMENT_BYTES, _NEARBY_BYTES, _METHOD_BYTES = 40, 24, 400, 1200, 12_000
_COUNTED = ("if", "else", "for", "while", "case", "try", "catch", "finally", "return", "throw", "new", "null")
_COUNTED_MARKS = (";", "(", ".", "=", ",", "{", "->", "?", '"')
_LOOKED_FOR = ("return", "if", "try", "catch", "throw", "}")
_MODIFIERS = {"public", "protected", "private", "static", "throws", "Override", "Test", "Ignore", "Deprecated"}
_WRAPPERS = ("expression_statement", "return_statement", "throw_statement")


class MethodFacts(NamedTuple):
    """The clues that all the debts of a method share."""

    groups: list[Group]
    names: dict[str, str]  # a name in the code, in lower case -> what it is there


def method_facts(method: Member) -> MethodFacts:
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
    contents |= amounts(tags=len(_TAG.findall(file.source, body_start, end)))
    contents |= amounts(remarks=file.source.count(b"//", body_start, end))

    parameters = _parameter_names(method)
    returned = method.node.child_by_field_name("type")
    signature = bag("signature", header)
    signature |= amounts(parameters=len(parameters), unused=sum(name not in counts for name in parameters))
    signature |= flags(
        f"returns {returned.type if returned else 'itself'}",
        f"named {next(iter(name_parts(method.name)), '')}",
        "has a body" if body else "has no body",
        "in a test" if _TEST_PATH.search(file.path) else "in production",
        *(f"is {token}" for token in header if token in _MODIFIERS),
    )
    names = {token.lower(): "name" for token in counts if len(token) > 2}
    names |= {name.lower(): "call" for name, mark in pairwise(tokens) if mark == "(" and len(name) > 3}
    names |= {name.lower(): "parameter" for name in parameters} | {method.name.lower(): "method"}
    groups = [Group("signature", signature), Group("size", size), Group("body", contents)]
    for word in _COUNTED:
        count = counts[word]
        shown = f"{count} x {word}" if count and end == method.end else ""
        groups.append(Group("count", amounts(**{f"count {word}": count}), shown))
    return MethodFacts(groups, names)


def debt_groups(text: str, tag: str | None, site: Site, facts: MethodFacts) -> list[Group]:
    words = [word for word in _WORD.findall(_OWNER.sub("", text) if tag else text) if word.upper() != tag]
    comment = flags(f"tag {tag}", f"style {site.comment.style}", f"placed {site.placement}")
    comment |= amounts(words=len(words), comment_lines=len(site.comment.lines))
    return [
        Group("comment", comment),
        *_word_groups(words[:_MAX_WORDS], facts.names),
        Group("disabled", _disabled(site)),
        Group("statement", _statement("next", site, site.statement, words)),
        Group("previous", _statement("previous", site, site.previous, words)),
        Group("around", _around(site)),
        Group("position", _position(site)),
        *facts.groups,
    ]


def _word_groups(words: list[str], names: dict[str, str]) -> list[Group]:
    groups: dict[str, Group] = {}
    weight = 2 / sqrt(len(words) + 3)
    previous = "^"
    for word in words:
        plain = word.removesuffix("()").lower()
        parts = _word_parts(word)
        clues = groups.setdefault(plain, Group("word", {}, word)).clues
        for name in (*(f"word {part}" for part in parts), f"pair {previous} {parts[0]}"):
            clues[name] = weight
        if plain in names:
            clues[f"mentions {names[plain]}"] = weight
        previous = parts[0]
    return list(groups.values())


@lru_cache(maxsize=8192)
def _word_parts(word: str) -> tuple[str, ...]:
    if word[0].isdigit():
        return ("<number>",)
    if word.startswith("http") or (word[-1].isdigit() and "-" in word):
        return ("<ticket>",)
    parts = name_parts(word.replace("'", "")) or (word,)
    return ("<call>", *parts) if word.endswith(")") else ("<name>", *parts) if len(parts) > 1 else parts


def _disabled(site: Site) -> Clues:
    tokens = [token for _, line in site.disabled for token in lex(line)]
    clues = bag("disabled", tokens[: 4 * _MAX_TOKENS])
    pieces = sum(token in (";", "{", "}") for token in tokens)
    return clues | amounts(disabled=len(site.disabled), disabled_pieces=pieces) if tokens else clues


def _statement(role: str, site: Site, node: Node | None, words: list[str]) -> Clues:
    if node is None:
        return flags(f"no {role}")
    tokens = tokens_of(site.method, node.start_byte, node.end_byte, _STATEMENT_BYTES)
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
        header = tokens_of(site.method, node.start_byte, min(node.end_byte, site.comment.start), _STATEMENT_BYTES // 4)
        clues |= bag("around", header[: _MAX_TOKENS // 2])
    return clues


def _position(site: Site) -> Clues:
    method, block, line = site.method, site.block, site.comment.line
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


def _parameter_names(method: Member) -> list[str]:
    parameters = method.node.child_by_field_name("parameters")
    names = (child.child_by_field_name("name") for child in parameters.named_children) if parameters else ()
    return [method.file.text(name) for name in names if name]
