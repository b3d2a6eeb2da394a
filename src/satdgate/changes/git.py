"""Every call to git. Only plumbing commands, so that no user setting changes a result or runs a program."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from satdgate.changes.versions import MAX_FILE_BYTES, FileChange, Version
from satdgate.errors import BadUsage, GateError

_GIT = ("git", "-c", "core.fsmonitor=false")
_ABSENT = "000000"
_SPECIAL_MODES = {"120000": "symlink", "160000": "submodule"}


class Blob(NamedTuple):
    path: str
    mode: str
    id: str


class Entry(NamedTuple):
    """A line of git's raw diff."""

    before: Blob | None
    after: Blob | None

    @property
    def path(self) -> str:
        blob = self.after or self.before
        assert blob
        return blob.path


class Repository:
    """The repository, bare or not, that git finds from a folder. Picklable."""

    def __init__(self, folder: str | os.PathLike[str] = ".") -> None:
        self.folder = os.path.realpath(folder)
        found = self.attempt("rev-parse", "--absolute-git-dir", "--show-cdup")
        if found.returncode:
            cause = _last_words(found.stderr)
            if "not a git repository" in cause:
                raise GateError("not inside a git repository; `satdgate scan` and `satdgate compare` need none")
            raise GateError(f"git cannot open the repository: {cause}")
        self.git_dir, _, way_up = os.fsdecode(found.stdout).partition("\n")
        self.root = os.path.normpath(os.path.join(self.folder, way_up.strip()))

    def start(self, *arguments: str, stdin: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                [*_GIT, *arguments],
                cwd=self.folder,
                env={**os.environ, "LC_ALL": "C", "GIT_LITERAL_PATHSPECS": "0"},
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except FileNotFoundError as error:
            raise GateError(f"cannot run git in {self.folder}: install git and put it on PATH") from error

    def attempt(self, *arguments: str) -> "subprocess.CompletedProcess[bytes]":
        """Runs git, and leaves a failure to the caller."""
        with self.start(*arguments) as process:
            output, errors = process.communicate()
        return subprocess.CompletedProcess(arguments, process.returncode, output, errors)

    def run(self, *arguments: str) -> bytes:
        done = self.attempt(*arguments)
        if done.returncode:
            raise failure(arguments[0], done.stderr)
        return done.stdout

    def ids(self, *arguments: str) -> list[str]:
        """The words that a git command prints, such as object ids."""
        return self.run(*arguments).decode().split()

    def find_commit(self, revision: str) -> str | None:
        if revision.startswith("-"):
            raise BadUsage(f"{revision!r} is not a revision: it begins with a dash")
        # Two steps, as a suffix would become part of a revision like `:/message`.
        for suffix in ("", "^{commit}"):
            found = self.attempt("rev-parse", "--verify", "--quiet", revision + suffix)
            if found.returncode:
                return None
            revision = found.stdout.decode().strip()
        return revision

    def commit(self, revision: str) -> str:
        found = self.find_commit(revision)
        if found is None:
            raise GateError(f"unknown revision {revision!r}; check its spelling, or fetch it")
        return found

    def empty_tree(self) -> str:
        return self.ids("hash-object", "-t", "tree", "--stdin")[0]

    def read_file(self, commit: str, path: str) -> bytes | None:
        """A file of a commit, or None where the commit has no such file."""
        listed = self.run("ls-tree", "--full-tree", "-z", commit, "--", path)
        return self.read_blobs([listed.split()[2].decode()])[0] if listed else None

    def read_blobs(self, ids: Iterable[str]) -> list[bytes]:
        with self.start("cat-file", "--batch", stdin=subprocess.PIPE) as process:
            return [_read_blob(process, blob_id) for blob_id in ids]

    def load(self, entries: Iterable[Entry]) -> list[FileChange]:
        """Reads both sides of each entry, with one git process."""
        entries = list(entries)
        ids = list({blob.id: None for entry in entries for blob in entry if blob and blob.mode not in _SPECIAL_MODES})
        contents = dict(zip(ids, self.read_blobs(ids), strict=True)) if ids else {}

        def version(blob: Blob | None) -> Version | None:
            return Version(blob.path, contents.get(blob.id, b""), _SPECIAL_MODES.get(blob.mode)) if blob else None

        return [FileChange(version(entry.before), version(entry.after)) for entry in entries]


def find_repository(folder: str = ".") -> Repository | None:
    """For the commands that work without one."""
    try:
        return Repository(folder)
    except GateError:
        return None


def _read_blob(process: "subprocess.Popen[bytes]", blob_id: str) -> bytes:
    assert process.stdin and process.stdout
    process.stdin.write(f"{blob_id}\n".encode())
    process.stdin.flush()
    header = process.stdout.readline().split()
    if len(header) == 3:
        size = int(header[2])
        data = process.stdout.read(min(size, MAX_FILE_BYTES + 1))
        if _discard(process.stdout, size - len(data) + 1):
            return data
    raise GateError(f"git object {blob_id} is missing or damaged; run `git fsck`, or fetch it again")


def _discard(stream: IO[bytes], count: int) -> bool:
    while count and (chunk := stream.read(min(count, 1 << 20))):
        count -= len(chunk)
    return count == 0


def parse_entry(header: bytes, fields: Iterator[bytes]) -> Entry:
    """Reads one record of `--raw -z` output, taking its paths from the fields that follow."""
    old_mode, new_mode, old_id, new_id, status = header.decode().strip().lstrip(":").split()
    old_path = next(fields).decode(errors="replace")
    new_path = next(fields).decode(errors="replace") if status[0] in "RC" else old_path
    if status == "U":
        raise GateError(f"{new_path} has an unresolved conflict; resolve it and `git add` it first")
    return Entry(
        None if old_mode == _ABSENT else Blob(old_path, old_mode, old_id),
        None if new_mode == _ABSENT else Blob(new_path, new_mode, new_id),
    )


def failure(command: str, stderr: bytes) -> GateError:
    return GateError(f"git {command} failed: {_last_words(stderr)}")


def _last_words(stderr: bytes) -> str:
    return " ".join(stderr.decode(errors="replace").removeprefix("fatal: ").split())
