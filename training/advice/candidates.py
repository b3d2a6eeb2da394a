"""Narrows a history to the edits in which a file loses a tagged line, without a diff or a parse.

The words below only choose where to look. What is a debt, and whether it was paid, is the product's decision.
"""

from collections.abc import Iterator
from typing import NamedTuple

from satdgate.changes.git import Repository
from training.corpus import objects_in

TAG_WORDS = ("TODO", "FIXME", "XXX", "HACK", "todo")
MAX_FILES = 100  # beyond this a commit is a sweep or an import: an edit says little about the comment beside it
MAX_FILE_BYTES = 300_000
_RAW_LOG = ("log", "--no-merges", "--format=%H", "--raw", "--no-renames", "--no-abbrev", "--diff-filter=AM")


class Edit(NamedTuple):
    commit: str
    path: str
    before: str  # blob ids
    after: str
    moved: tuple[str, ...] = ()  # the lost lines that another file of the commit gained


def candidates(repo: Repository, head: str) -> Iterator[Edit]:
    commits = [edits for edits in _commits(repo, head) if len(edits) <= MAX_FILES]
    by_path = sorted((edit for edits in commits for edit in edits), key=lambda edit: edit.path)  # as git packs them
    lines = _tagged_lines(repo, [blob for edit in by_path for blob in (edit.after, edit.before)])
    none: frozenset[str] = frozenset()
    for edits in commits:
        gained = none.union(*(lines.get(edit.after, none) - lines.get(edit.before, none) for edit in edits))
        for edit in edits:
            if edit.after in lines and (lost := lines.get(edit.before, none) - lines[edit.after]) - gained:
                yield edit._replace(moved=tuple(sorted(lost & gained)))


def _commits(repo: Repository, head: str) -> Iterator[list[Edit]]:
    commit, edits = "", []
    for line in repo.run(*_RAW_LOG, head).decode(errors="replace").split("\n"):
        if line.endswith(".java"):
            header, _, path = line.partition("\t")
            edits.append(Edit(commit, path, *header.split()[2:4]))
        elif line and not line.startswith(":"):
            yield edits
            commit, edits = line, []
    yield edits


def _tagged_lines(repo: Repository, blobs: list[str]) -> dict[str, frozenset[str]]:
    """Leaves out large files, and those that the clone lacks."""
    present = objects_in(repo)
    wanted = [blob for blob in dict.fromkeys(blobs) if blob in present]
    lines = {}
    for start in range(0, len(wanted), 3000):
        batch = wanted[start : start + 3000]
        for blob, data in zip(batch, repo.read_blobs(batch), strict=True):
            if len(data) <= MAX_FILE_BYTES:
                lines[blob] = frozenset(line for word in TAG_WORDS for line in _lines_with(word.encode(), data))
    return lines


def _lines_with(word: bytes, data: bytes) -> Iterator[str]:
    at = data.find(word)
    while at >= 0:
        line = data[at : at + 200].partition(b"\n")[0]
        yield " ".join(line.decode(errors="replace").split())
        at = data.find(word, at + len(line))
