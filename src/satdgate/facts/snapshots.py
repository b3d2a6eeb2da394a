"""The files of one state of a project: a commit, the index, or a folder. Paths are relative to its root."""

import os
from contextlib import ExitStack
from typing import Protocol

from satdgate.changes.blob_reader import BlobReader
from satdgate.changes.folders import read_version
from satdgate.changes.git import Repository


class Snapshot(Protocol):
    def read(self, path: str) -> bytes | None:
        """A file's content, cut one byte past the size limit; None where there is no such file."""

    def paths_under(self, folder: str) -> list[str]: ...


class FolderSnapshot:
    def __init__(self, root: str) -> None:
        self._root = os.path.realpath(root)

    def read(self, path: str) -> bytes | None:
        location = os.path.realpath(os.path.join(self._root, path))
        if not location.startswith(os.path.join(self._root, "")):
            return None
        version = read_version("", location)
        return None if version.problem else version.data

    def paths_under(self, folder: str) -> list[str]:
        return sorted(
            os.path.relpath(os.path.join(parent, name), self._root).replace(os.sep, "/")
            for parent, _, names in os.walk(os.path.join(self._root, folder))
            for name in names
        )


class GitSnapshot(ExitStack):
    """A commit, or with None the index."""

    def __init__(self, repo: Repository, commit: str | None) -> None:
        super().__init__()
        self._repo = repo
        self._commit = commit
        self._blobs = self.enter_context(BlobReader(repo))

    def read(self, path: str) -> bytes | None:
        if "\n" in path or path.startswith(("/", "./", "../")):
            return None
        return self._blobs.read(f"{self._commit or ':0'}:{path}")

    def paths_under(self, folder: str) -> list[str]:
        if self._commit:
            return _paths(self._repo.run("ls-tree", "-rz", "--full-tree", "--name-only", self._commit, "--", folder))
        return _paths(self._repo.run("ls-files", "-z", "--full-name", "--", f":(top,literal){folder}"))


def _paths(listed: bytes) -> list[str]:
    return listed.decode(errors="replace").split("\0")[:-1]
