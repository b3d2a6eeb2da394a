"""Asks git which commit last touched a line."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from tempfile import TemporaryDirectory
from typing import NamedTuple

from satdgate.changes.git import Entry, Repository, parse_entry
from satdgate.changes.ranges import RAW_DIFF
from satdgate.changes.versions import is_java
from satdgate.changes.walk import commits
from satdgate.results import Introduction

_IGNORE_REVS_FILE = ".git-blame-ignore-revs"
# `git blame` obeys user settings that plumbing does not; each of these overrides one.
_FIXED_OUTPUT = ("--no-textconv", "--no-root", "--no-progress", "--no-ignore-revs-file", "--encoding=UTF-8")
_LATELY = 3  # commits
_FILES_WORTH_AN_INDEX = 6  # building it takes about as long as five blames


class Blamed(NamedTuple):
    """A line as it stood in the last commit that changed more than its white space."""

    commit: Introduction
    path: str
    line: int
    parent: str | None  # None for the oldest commit that the clone holds
    parent_path: str | None  # None where the commit added the file


class Blamer:
    """Remembers each commit's files, as one sweeping commit is often blamed for many debts."""

    def __init__(self, repo: Repository, ignore_revs_path: str) -> None:
        self.repo = repo
        self._ignore_revs_path = ignore_revs_path
        self._changed: dict[tuple[str, str], list[Entry]] = {}
        self._lately_changed: dict[str, list[tuple[str, list[Entry]]]] = {}

    def blame(self, commit: str, path: str, lines: Iterable[int]) -> dict[int, Blamed]:
        options = ("-w", "--line-porcelain", *_FIXED_OUTPUT, "--ignore-revs-file", self._ignore_revs_path)
        output = self.repo.run("blame", *options, *(f"-L{line},{line}" for line in set(lines)), commit, "--", path)
        return dict(map(_parse, re.split(rb"\n\t[^\n]*\n", output)[:-1]))  # a record ends with its source line

    def changed_files(self, parent: str, commit: str) -> list[Entry]:
        """The Java files that differ, with a rename as a removal and an addition."""
        if (parent, commit) not in self._changed:
            fields = iter(self.repo.run("diff-tree", parent, commit, *RAW_DIFF).split(b"\0")[:-1])
            entries = [parse_entry(header, fields) for header in fields]
            self._changed[parent, commit] = [entry for entry in entries if is_java(entry.path)]
        return self._changed[parent, commit]

    def lately_changed_files(self, commit: str) -> list[tuple[str, list[Entry]]]:
        """For this commit and the few before it: its parent, and what it did to Java files."""
        if commit not in self._lately_changed:
            log = commits(self.repo, "--first-parent", f"--max-count={_LATELY}", commit, "--")
            self._lately_changed[commit] = [(each.parents[0], each.entries) for each in log if each.parents]
        return self._lately_changed[commit]


@contextmanager
def blaming(root: str, head: str, file_count: int) -> Iterator[Blamer]:
    """Prepares to blame this many files. Nothing is written into the repository."""
    repo = Repository(root)  # blame takes its paths, and finds .mailmap, from the working folder
    with TemporaryDirectory(prefix="satdgate-") as scratch:
        ignore_revs_path = os.path.join(scratch, "ignore-revs")
        with open(ignore_revs_path, "w", encoding="ascii") as file:
            file.writelines(f"{commit}\n" for commit in ignored_commits(repo, head))
        if file_count >= _FILES_WORTH_AN_INDEX and not repo.is_partial and not repo.is_shallow:
            _index_changed_paths(repo, head, scratch)
        yield Blamer(repo, ignore_revs_path)


def ignored_commits(repo: Repository, head: str) -> set[str]:
    """Read leniently: git itself stops at a short id, a byte order mark or a stray word."""
    location = os.path.join(repo.root, _IGNORE_REVS_FILE)
    if os.path.isfile(location):
        with open(location, "rb") as file:
            data = file.read()
    else:  # a bare or sparse clone
        data = repo.read_file(head, _IGNORE_REVS_FILE) or b""
    names = re.findall(r"(?m)^[ \t]*([0-9a-f]{7,64})\b", data.decode("utf-8-sig", errors="replace").lower())
    found = (name if len(name) == len(head) else repo.find_commit(name) for name in names)
    return set(filter(None, found))


def _index_changed_paths(repo: Repository, head: str, scratch: str) -> None:
    """A commit-graph lets each blame skip the commits that left its file alone, which makes it about six times faster.

    It goes into a scratch object folder that borrows the repository's objects. Should git fail, blame is only slower.
    """
    objects = repo.git_path("objects")
    os.mkdir(os.path.join(scratch, "info"))
    with open(os.path.join(scratch, "info", "alternates"), "wb") as file:
        file.write(os.fsencode(objects) + b"\n")
    repo.environment["GIT_OBJECT_DIRECTORY"] = scratch
    repo.attempt("commit-graph", "write", "--stdin-commits", "--changed-paths", "--no-progress", lines=[head])


def _parse(record: bytes) -> tuple[int, Blamed]:
    heading, *lines = record.split(b"\n")
    commit, line_then, line_now = heading.decode().split()[:3]
    fields = {name: value for name, _, value in (line.partition(b" ") for line in lines)}
    author, title = (fields.get(name, b"").decode(errors="replace") for name in (b"author", b"summary"))
    introduction = Introduction(commit, _local_day(fields[b"author-time"], fields[b"author-tz"]), author, title)
    parent, _, parent_path = fields.get(b"previous", f"{commit}^".encode()).partition(b" ")
    return int(line_now), Blamed(
        introduction,
        _unquoted(fields[b"filename"]),
        int(line_then),
        None if b"boundary" in fields else parent.decode(),
        _unquoted(parent_path) or None,
    )


def _local_day(seconds: bytes, zone: bytes) -> date:
    """The day on the author's own calendar, as `git log` shows it. Old imports hold some absurd times."""
    parts = re.fullmatch(rb"([+-])(\d\d)(\d\d)", zone)
    offset = int(parts[1] + b"1") * (int(parts[2]) * 3600 + int(parts[3]) * 60) if parts else 0
    epoch = date(1970, 1, 1)
    return epoch + timedelta(min((int(seconds) + offset) // 86400, (date.max - epoch).days))


def _unquoted(path: bytes) -> str:
    if path.startswith(b'"'):
        path = path[1:-1].decode("unicode_escape").encode("latin-1")
    return path.decode(errors="replace")
