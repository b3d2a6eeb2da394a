"""Reads files from git one at a time, where the next one to read depends on the last."""

import subprocess
import threading
from contextlib import ExitStack, suppress

from satdgate.changes.git import Repository, read_reply


class BlobReader(ExitStack):
    """One git process, started at the first read, serves all reads and all threads."""

    def __init__(self, repo: Repository) -> None:
        super().__init__()
        self._repo = repo
        self._git: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    def read(self, name: str) -> bytes | None:
        """A blob by its id or as `commit:path`, cut one byte past the size limit. None where git has no such blob."""
        with self._turn:
            try:
                return self._ask(name)
            except EOFError:  # git dies of a damaged object, so the next read starts another
                with suppress(OSError):
                    self.close()
                self._git = None
                return None

    def _ask(self, name: str) -> bytes | None:
        self._git = self._git or self.enter_context(self._repo.start("cat-file", "--batch", stdin=subprocess.PIPE))
        requests, replies = self._git.stdin, self._git.stdout
        assert requests and replies
        requests.write(f"{name}\n".encode(errors="replace"))
        requests.flush()
        return read_reply(replies)
