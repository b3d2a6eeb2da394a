"""Searches all Java files of a commit, or of the index, with one `git grep`."""

import os
from typing import NamedTuple

from satdgate.changes.git import Repository, failure
from satdgate.changes.grep import FIXED_OUTPUT

_JAVA_FILES = ":(top)*.java"
_GREP = ("grep", "-az", *FIXED_OUTPUT)
_FEW_FILES = 200


class NotSearched(Exception):
    """In a partial clone, git would fetch the files one by one."""


class Matches(NamedTuple):
    lines: list[tuple[str, str]]  # (path, line)
    unsearched: list[str]  # a few files that may match as well
    is_from_disk: bool  # the other files are the same on disk


def search_java(
    repo: Repository, commit: str | None, pattern: str, lookbehind: str = "", ignore_case: bool = False
) -> Matches:
    """Reading checked-out files is several times as fast as inflating blobs, so they stand in where they are equal.

    Not every git is built with PCRE. So the pattern must mean the same in POSIX, and `lookbehind` may go unheeded.
    """
    differing = _differing_on_disk(repo, commit)
    if differing is None and repo.is_partial:
        raise NotSearched
    where = [] if differing is not None else [commit or "--cached"]
    grep = (*_GREP, "--ignore-case") if ignore_case else _GREP
    found = repo.attempt(*grep, "-P", "-e", f"{lookbehind}(?:{pattern})", *where, "--", _JAVA_FILES)
    if found.returncode > 1:
        found = repo.attempt(*grep, "-E", "-e", pattern, *where, "--", _JAVA_FILES)
    if found.returncode > 1:
        raise failure("grep", found.stderr)
    rows = (row.partition("\0") for row in found.stdout.decode(errors="replace").split("\n") if row)
    lines = [(path.removeprefix(f"{commit}:"), line) for path, _, line in rows]
    return Matches(lines, differing or [], is_from_disk=differing is not None)


def _differing_on_disk(repo: Repository, commit: str | None) -> list[str] | None:
    """None where the work tree is of no use: it is absent, sparse, or in quite another state."""
    if os.path.exists(os.path.join(repo.git_dir, "info", "sparse-checkout")):
        return None
    command = ["diff-index", commit] if commit else ["diff-files"]
    listed = repo.attempt(*command, "--name-only", "-z", "--", _JAVA_FILES)
    paths = listed.stdout.decode(errors="replace").split("\0")[:-1]
    return None if listed.returncode or len(paths) > _FEW_FILES else paths
