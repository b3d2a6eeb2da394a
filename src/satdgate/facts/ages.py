"""Finds the commit that introduced each debt.

Blame names the last commit that touched a line. Where that commit only re-wrapped, retagged or moved the comment,
the search goes on from its parent.
"""

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from satdgate.changes.blame import Blamed, Blamer, blaming
from satdgate.changes.blob_reader import BlobReader
from satdgate.changes.folders import read_version
from satdgate.changes.git import Blob, Entry, Repository, damaged_object
from satdgate.changes.versions import FileChange, Version
from satdgate.errors import GateError
from satdgate.facts.earlier_lines import FileEdit, Mark, as_git_counts, letters, mark
from satdgate.results import Debt

_MAX_OTHER_FILES = 200  # searched for a debt that came from elsewhere


class Dating(NamedTuple):
    """Why some debts have no age."""

    uncommitted: set[str]  # their ids
    notes: list[str]


class _Trail(NamedTuple):
    """A debt, as far back as it has been followed."""

    debt: Debt
    commit: str
    path: str
    mark: Mark


def date_debts(
    repo: Repository,
    head: str,
    debts: Sequence[Debt],
    *,
    in_work_tree: bool,
    jobs: int,
    on_file: Callable[[], None],
) -> Dating:
    """Sets `introduced` on each debt. They were read from `head`, or from a working tree that stands on it."""
    trails_by_path = defaultdict(list)
    for debt in debts:
        trails_by_path[debt.path].append(_Trail(debt, head, debt.path, mark(debt.line, debt.text.encode())))
    with blaming(repo.root, head, len(trails_by_path)) as blamer, BlobReader(repo) as blobs:
        tracer = _Tracer(blamer, blobs)
        committed = tracer.into_head(head, trails_by_path) if in_work_tree else trails_by_path.values()
        pool = ThreadPoolExecutor(jobs)  # the work is git's
        try:
            for _ in pool.map(tracer.trace_file, committed):
                on_file()
        finally:
            pool.shutdown(cancel_futures=True)
    return Dating(tracer.uncommitted, _notes(repo, debts, tracer))


class _Tracer:
    def __init__(self, blamer: Blamer, blobs: BlobReader) -> None:
        self.uncommitted: set[str] = set()
        self.failures: list[str] = []
        self._blamer, self._repo, self._blobs = blamer, blamer.repo, blobs

    def into_head(self, head: str, trails_by_path: Mapping[str, list[_Trail]]) -> Iterator[list[_Trail]]:
        """Finds each file's debts in `head`. Blame is not shown the working tree: it would run filters over it."""
        root = self._repo.root
        blobs = {blob.path: blob for blob in self._repo.java_blobs(head)}
        deleted = [Entry(blob, None) for path, blob in blobs.items() if not os.path.exists(os.path.join(root, path))]
        loaded = self._repo.load(
            Entry(blobs.get(path) or _removed_namesake(path, deleted), None) for path in trails_by_path
        )
        for (path, trails), (old, _) in zip(trails_by_path.items(), loaded, strict=True):
            new = read_version(root, path)
            trails = [trail._replace(mark=as_git_counts(trail.mark, new.data)) for trail in trails]
            found = trails if old == new else self._find_before(trails, head, FileChange(old, new), deleted)
            self.uncommitted |= {trail.debt.id for trail in trails} - {trail.debt.id for trail in found}
            yield found

    def trace_file(self, pending: list[_Trail]) -> None:
        try:
            while pending:
                by_file = defaultdict(list)
                for trail in pending:
                    by_file[trail.commit, trail.path].append(trail)
                pending = [earlier for same_file in by_file.values() for earlier in self._step_back(same_file)]
        except GateError as error:
            self.failures.append(str(error))

    def _step_back(self, trails: list[_Trail]) -> Iterable[_Trail]:
        """Dates each debt by the commit that last touched it, and gives those that are older still."""
        blamed = self._blamer.blame(trails[0].commit, trails[0].path, (trail.mark.line for trail in trails))
        by_commit: dict[Blamed, list[_Trail]] = defaultdict(list)
        for trail in trails:
            found = blamed[trail.mark.line]
            then = _Trail(trail.debt, found.commit.commit, found.path, trail.mark._replace(line=found.line))
            by_commit[found._replace(line=0)].append(then)
        for found, together in by_commit.items():
            older = self._before_commit(found, found.parent, together) if found.parent else []
            yield from older
            if found.parent or not self._repo.is_shallow:
                older_ids = {trail.debt.id for trail in older}
                for trail in together:
                    trail.debt.introduced = None if trail.debt.id in older_ids else found.commit

    def _before_commit(self, found: Blamed, parent: str, trails: list[_Trail]) -> list[_Trail]:
        entries = self._blamer.changed_files(parent, found.commit.commit)
        old = next((before for before, _ in entries if before and before.path == found.parent_path), None)
        old = old or _removed_namesake(found.path, entries)
        new = next((after for _, after in entries if after and after.path == found.path), None)
        others = [entry for entry in entries if entry.before and entry.before != old]
        older = self._find_before(trails, parent, self._load(Entry(old, new)), others, is_blamed=True)
        if old or older:
            return older
        # A module is often moved in two steps: one commit deletes it, and a later one adds it.
        for holder, entries in self._blamer.lately_changed_files(parent):
            if old := _removed_namesake(found.path, entries):
                return self._find_before(trails, holder, self._load(Entry(old, new)), [], is_blamed=True)
        return []

    def _find_before(
        self, trails: list[_Trail], commit: str, change: FileChange, others: list[Entry], is_blamed: bool = False
    ) -> list[_Trail]:
        """The debts that `commit` already held, in their own file or in one of the others that changed with it."""
        found, missing = [], []
        edit = _edit(change)
        for trail in trails:
            if is_blamed and change.after and edit.adds_a_twin(trail.mark.line):
                continue
            if change.before and (earlier := edit.earlier(trail.mark)):
                found.append(_Trail(trail.debt, commit, change.before.path, earlier))
            else:
                missing.append(trail)
        return found + self._find_elsewhere(missing, commit, others)

    def _find_elsewhere(self, trails: list[_Trail], commit: str, others: list[Entry]) -> list[_Trail]:
        """A bare tag or a stub is not followed: it could be any other's twin."""
        trails = [trail for trail in trails if trail.mark.is_distinctive and not trail.debt.is_noise]
        if not trails or len(others) > _MAX_OTHER_FILES:
            return []
        found: dict[str, _Trail] = {}
        self._repo.fetch_missing(Entry(entry.before, None) for entry in others)
        for entry in others:
            if not (old := self._version(entry.before)):
                continue
            old_letters = letters(old.data)
            if suspects := [trail for trail in trails if trail.mark.key in old_letters]:
                edit = _edit(self._load(entry))
                for trail in suspects:
                    if earlier := edit.removed(trail.mark):
                        found.setdefault(trail.debt.id, _Trail(trail.debt, commit, old.path, earlier))
        return list(found.values())

    def _load(self, entry: Entry) -> FileChange:
        self._repo.fetch_missing([entry])
        return FileChange(self._version(entry.before), self._version(entry.after))

    def _version(self, blob: Blob | None) -> Version | None:
        if blob is None:
            return None
        data = self._blobs.read(blob.id) if blob.mode.startswith("100") else b""  # a link or a submodule holds no debt
        if data is None:
            raise damaged_object(blob.id)
        return Version(blob.path, data)


def _removed_namesake(path: str, entries: list[Entry]) -> Blob | None:
    """Git misses a rename that comes with a rewrite."""
    name = posixpath.basename(path)
    return next((old for old, new in entries if old and not new and posixpath.basename(old.path) == name), None)


def _edit(change: FileChange) -> FileEdit:
    return FileEdit(*(version.data if version else b"" for version in change))


def _notes(repo: Repository, debts: Sequence[Debt], tracer: _Tracer) -> list[str]:
    undated = sum(not debt.introduced and debt.id not in tracer.uncommitted for debt in debts)
    missing = f"ages are missing for {undated:,} of {len(debts):,} debts"
    if tracer.failures:
        return [f"{missing}: {min(tracer.failures)}"]
    if undated and repo.is_shallow:
        return [f"{missing}, as this is a shallow clone; `git fetch --unshallow` brings them"]
    return []
