"""Reads files from git one at a time, where the next one to read depends on the last."""

import subprocess
import threading
from contextlib import ExitStack, suppress

from satdgate.changes.git import Repository
from satdgate.changes.versions import MAX_FILE_BYTES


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
        header = replies.readline().split()  # the id, the type and the size; or the name and "missing"
        if not header:
            raise EOFError
        if not header[-1].isdigit():
            return None
        size = int(header[-1])
        data = replies.read(min(size, MAX_FILE_BYTES + 1))
        unread = size - len(data) + 1  # a line break ends the reply
        while unread:
            if not (chunk := replies.read(min(unread, MAX_FILE_BYTES))):
                raise EOFError
            unread -= len(chunk)
        return data if header[1] == b"blob" else None
