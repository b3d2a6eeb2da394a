"""File changes, drawn from a repository or found again by their pointers."""

import pickle
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Indel

from satdgate.changes.git import Entry
from satdgate.changes.walk import Commit, commits
from satdgate.java.generated import is_generated
from satdgate.java.source import JavaFile
from training.corpus import cache_folder, repository, source, whole_or_absent
from training.provenance import SEED

_MAX_BYTES = 200_000
_MAX_FILES = 50  # a larger commit is an import or a sweep, and would outweigh the rest
_COMMITS_PER_CALL = 100


class Pointer(NamedTuple):
    repository: str
    commit: str
    path: str
    is_reversed: bool = False  # the change played backwards

    @property
    def project(self) -> str:
        return source(self.repository).project


class Change(NamedTuple):
    pointer: Pointer
    before: bytes | None
    after: bytes

    @property
    def size(self) -> int:
        """The lines added and removed."""
        return Indel.distance((self.before or b"").splitlines(), self.after.splitlines())

    def files(self) -> tuple[JavaFile | None, JavaFile]:
        path = self.pointer.path
        return None if self.before is None else JavaFile(path, self.before), JavaFile(path, self.after)

    def reversed(self) -> "Change":
        assert self.before is not None
        return Change(self.pointer._replace(is_reversed=not self.pointer.is_reversed), self.after, self.before)


def random_changes(name: str, ids: Sequence[str] | None = None) -> Iterator[Change]:
    """One hand-written Java file from each commit, or from each of `ids`, in a fixed random order."""
    for batch in _random_batches(name, ids):
        chosen = [(commit, random.Random(commit.id).choice(entries)) for commit, entries in batch]
        yield from filter(_is_hand_written, _load(name, chosen))


def files_of_random_commits(
    name: str, ids: Sequence[str] | None = None, max_files: int = _MAX_FILES
) -> Iterator[list[Change]]:
    for batch in _random_batches(name, ids):
        for commit, entries in batch:
            if len(entries) <= max_files:
                yield list(filter(_is_hand_written, _load(name, [(commit, entry) for entry in entries])))


def _random_batches(name: str, ids: Sequence[str] | None) -> Iterator[list[tuple[Commit, list[Entry]]]]:
    ids = sorted(repository(name).ids("rev-list", "--no-merges", source(name).commit) if ids is None else ids)
    random.Random(f"{SEED} {name}").shuffle(ids)
    for batch in _batches(ids):
        found = _commits(name, batch)
        yield [(commit, entries) for commit in found if commit.parents and (entries := _added_or_modified(commit))]


def _is_hand_written(change: Change) -> bool:
    return len(change.after) <= _MAX_BYTES and change.size > 0 and not is_generated(change.files()[1])


def find(pointers: Iterable[Pointer]) -> Iterator[Change]:
    """The changes that exist, a repository at a time. Both versions are kept in the cache."""
    by_repository = defaultdict(list)
    for pointer in pointers:
        by_repository[pointer.repository].append(pointer)
    for name, wanted in by_repository.items():
        versions = _versions(name, {(pointer.commit, pointer.path) for pointer in wanted})
        for pointer in wanted:
            if found := versions[pointer.commit, pointer.path]:
                change = Change(pointer._replace(is_reversed=False), *found)
                yield change.reversed() if pointer.is_reversed else change


def _versions(name: str, wanted: set[tuple[str, str]]) -> dict[tuple[str, str], tuple[bytes | None, bytes] | None]:
    path = cache_folder("readability", "versions") / f"{name.replace('/', '+')}.pickle"
    known = pickle.loads(path.read_bytes()) if path.exists() else {}
    if missing := wanted - known.keys():
        known.update(dict.fromkeys(missing))
        for batch in _batches(sorted({commit for commit, _ in missing})):
            chosen = [
                (commit, entry)
                for commit in _commits(name, batch)
                for entry in _added_or_modified(commit)
                if (commit.id, entry.path) in missing
            ]
            known.update({(at.commit, at.path): (before, after) for at, before, after in _load(name, chosen)})
        with whole_or_absent(path) as partial:
            partial.write_bytes(pickle.dumps(known))
    return known


def _batches(ids: Iterable[str]) -> Iterator[list[str]]:
    remaining = iter(ids)
    while batch := list(islice(remaining, _COMMITS_PER_CALL)):
        yield batch


def _commits(name: str, ids: list[str]) -> Iterator[Commit]:
    return commits(repository(name), "--no-walk=unsorted", "--sparse", "--full-history", *ids, "--", "*.java")


def _added_or_modified(commit: Commit) -> list[Entry]:
    return [entry for entry in commit.entries if entry.after and entry.after.id != (entry.before and entry.before.id)]


def _load(name: str, chosen: list[tuple[Commit, Entry]]) -> Iterator[Change]:
    loaded = repository(name).load(entry for _, entry in chosen)
    for (commit, _), (before, after) in zip(chosen, loaded, strict=True):
        assert after
        yield Change(Pointer(name, commit.id, after.path), before.data if before else None, after.data)
