"""The files of one state of a project: a commit, the index, or a folder. Paths are relative to its root."""

import os
import subprocess
from contextlib import ExitStack
from typing import Protocol

from satdgate.changes.folders import read_version
from satdgate.changes.git import Repository
from satdgate.changes.versions import MAX_FILE_BYTES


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
    """A commit, or with None the index. One git process, started at the first read, serves all reads."""

    def __init__(self, repo: Repository, commit: str | None) -> None:
        super().__init__()
        self._repo = repo
        self._commit = commit
        self._reader: subprocess.Popen[bytes] | None = None

    def read(self, path: str) -> bytes | None:
        if "\n" in path or path.startswith(("/", "./", "../")):
            return None
        if self._reader is None:
            self._reader = self.enter_context(self._repo.start("cat-file", "--batch", stdin=subprocess.PIPE))
        requests, replies = self._reader.stdin, self._reader.stdout
        assert requests and replies
        requests.write(f"{self._commit or ':0'}:{path}\n".encode(errors="replace"))
        requests.flush()
        *header, size = replies.readline().split() or [b""]
        if not size.isdigit():
            return None
        data = replies.read(min(int(size), MAX_FILE_BYTES + 1))
        for left in range(int(size) + 1 - len(data), 0, -MAX_FILE_BYTES):
            replies.read(min(left, MAX_FILE_BYTES))
        return data if header[1] == b"blob" else None

    def paths_under(self, folder: str) -> list[str]:
        if self._commit:
            return _paths(self._repo.run("ls-tree", "-rz", "--full-tree", "--name-only", self._commit, "--", folder))
        return _paths(self._repo.run("ls-files", "-z", "--full-name", "--", f":(top,literal){folder}"))


def _paths(listed: bytes) -> list[str]:
    return listed.decode(errors="replace").split("\0")[:-1]
