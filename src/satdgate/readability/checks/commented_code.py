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

_CODE = rb"""(?x)
    (?: \}.{0,60}[{;] | \}\W* | @[A-Z]\w+(?:\(.*)? | (?:else|try|do|finally)\ ?\{? | (?:break|continue|return);
      | (?:if|for|while|switch|catch)\ ?\(.*[)\{;&|]
      | (?!.*\)\ (?:[<>]|[=!<>]=|[a-z]+\ [a-z]))  # a call that is compared, or talked about, explains something
        (?:\.|[\w.]+\.)\w+\((?!\.\.\.).*[(),+]  # a call that goes on in the next line
      | (?=.*(?:[(=]|\+\+|--)|(?:import|return|throw|private|protected|public|final|static|int|long|[A-Z]\w+)\ )
        (?!(?:[^/]*\ )?(?!p[ru]|static)(?:[A-Za-z']+,?\ ){4}|\d+\.\ |-\ )  # four words in a row, or a list, are prose
        .*[\w)\]"'>}+-]\ ?[;{]
    )\s*(?://.*)?"""
_STRING = rb'"[^"]*"'
_SAYS_EXAMPLE = rb"(?i)e\.g\.|example|like|such as|equivalent|same as|instead of|becomes|[:>]$"
_MAX_GAP = 3  # lines between two of one block


def check(diff: FileDiff) -> Iterator[Flaw]:
    found = _commented_code(diff.new)
    if not found:
        return
    was_live = set(diff.old.changed_source.translate(None, SPACE).split(b"\n"))
    was_live -= set(diff.old.changed_comments.translate(None, SPACE).split(b"\n"))
    switched_off = {line for line in found if line[1].translate(None, SPACE) in was_live}
    for block in _blocks(sorted(switched_off.union(surplus(found, _commented_code(diff.old))))):
        if any(text.strip(b"{}(); ") for _, text in block):
            first, message = _opening_line(diff.new, block[0][0]), counted(len(block), COMMENTED.noun)
            evidence, excuse = len(switched_off.intersection(block)), _introduction(diff.new, first)
            yield Flaw(COMMENTED, first, message, len(block), evidence=evidence, excuse=excuse)


def _blocks(lines: list[tuple[int, bytes]]) -> list[list[tuple[int, bytes]]]:
    blocks: list[list[tuple[int, bytes]]] = []
    for line in lines:
        if not blocks or line[0] - blocks[-1][-1][0] > _MAX_GAP:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _commented_code(revision: Revision) -> list[tuple[int, bytes]]:
    """The changed lines whose comment reads as code, with that code."""
    found = []
    for index, comment in revision.matches(rb"\n((?!\*|/\*\*)[^\n]+)", text="comments"):
        text = comment.removesuffix(b"*/").strip(b"/* \t")
        without_strings = re.sub(_STRING, b'""', text)
        if re.fullmatch(_CODE, without_strings) and not _is_in_javadoc(revision, index, comment):
            is_a_remark = revision.code_lines[index].strip() and text.endswith(b")")  # as in `// max(101, 100)`
            if not is_a_remark:
                found.append((index, text))
    return found


def _is_in_javadoc(revision: Revision, index: int, comment: bytes) -> bool:
    source = revision.file.source
    if comment.startswith(b"/"):  # Javadoc in Markdown has its samples in fences
        return comment.startswith(b"///") and b"///" in revision.source_lines[index - 1] and b"```" in source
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
    return bool(above) + bool(re.search(_SAYS_EXAMPLE, above))
