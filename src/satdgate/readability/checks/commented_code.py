"""Code that is kept in a comment."""

import re
from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, counted
from satdgate.readability.file_diff import FileDiff, surplus
from satdgate.readability.revision import SPACE, Revision

COMMENTED = Kind(
    "commented_code",
    "commented-out-code",
    "delete it: git keeps the old code",
    "{count} removed",
    "line| of commented-out code",
)
KINDS = (COMMENTED,)

_CODE = re.compile(
    rb"""(?: \}.{0,60}[{;] | \}\W* | @[A-Z]\w+(?:\(.*)? | (?:else|try|do|finally)\ ?\{? | (?:break|continue|return);
           | (?:if|for|while|switch|catch)\ ?\(.*[)\{;&|]
           | (?:\.|[\w.]+\.)\w+\(.*[(),+]
           | (?=.*(?:[(=]|\+\+|--)|(?:import|return|throw|private|protected|public|final|static|int|long|[A-Z]\w+)\ )
             (?!(?:[^/]*\ )?(?!p[ru]|static)(?:[A-Za-z']+,?\ ){5}|\d+\.\ |-\ ).*[\w)\]"'>}+-]\ ?[;{]
         )\s*(?://.*)?""",
    re.VERBOSE,
)
_STRING = rb'"[^"]*"'
_SAYS_EXAMPLE = re.compile(rb"(?i)e\.g\.|example|like|such as|equivalent|same as|instead of|becomes|[:>]$")
_MAX_GAP = 3  # lines between two of one block


def check(diff: FileDiff) -> Iterator[Flaw]:
    found = commented_code(diff.new)
    found = surplus(found, commented_code(diff.old)) if found else found
    if not found:
        return
    was_live = {line.translate(None, SPACE) for line in diff.old.changed_source.split(b"\n")}
    blocks = [[found[0]]]
    for line in found[1:]:
        if line[0] - blocks[-1][-1][0] > _MAX_GAP:
            blocks.append([])
        blocks[-1].append(line)
    for block in blocks:
        first = _opening_line(diff.new, block[0][0])
        disabled = sum(text.translate(None, SPACE) in was_live for _, text in block)
        yield Flaw(
            COMMENTED,
            first,
            counted(len(block), COMMENTED.noun),
            len(block),
            0,
            disabled,
            _introduction(diff.new, first),
        )


def commented_code(revision: Revision) -> list[tuple[int, bytes]]:
    """The changed lines whose comment reads as code, with that code."""
    found = []
    for index, comment in revision.matches(rb"\n((?!\*|/\*\*)[^\n]+)", "comments"):
        text = comment.removesuffix(b"*/").strip(b"/* \t")
        if _CODE.fullmatch(re.sub(_STRING, b'""', text) if b'"' in text else text) and not _is_in_javadoc(
            revision, index, comment
        ):
            found.append((index, text))
    return found


def _is_in_javadoc(revision: Revision, index: int, comment: bytes) -> bool:
    if comment.startswith(b"/"):
        return (
            comment.startswith(b"///") and b"///" in revision.source_lines[index - 1] and b"```" in revision.file.source
        )
    source = revision.file.source
    return source.startswith(b"/**", source.rfind(b"/*", 0, revision.line_offsets[index]))


def _opening_line(revision: Revision, index: int) -> int:
    """That of the `/*`, if it is new and the code is inside it."""
    if not revision.comment_on(index).startswith(b"/"):
        source = revision.file.source
        opening = source.count(b"\n", 0, max(0, source.rfind(b"/*", 0, revision.line_offsets[index])))
        if revision.is_changed(opening):
            return opening
    return index


def _introduction(revision: Revision, index: int) -> int:
    """2 where the comment above offers it as an example, 1 where there is any comment above."""
    above = revision.comment_on(index - 1) if index else b""
    return bool(above) + bool(_SAYS_EXAMPLE.search(above))
