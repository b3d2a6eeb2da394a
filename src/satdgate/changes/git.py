"""Every call to git. Only plumbing commands, so that no user setting changes a result or runs a program."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import IO, NamedTuple

from satdgate.changes.versions import MAX_FILE_BYTES, FileChange, Version, is_java
from satdgate.errors import BadUsage, GateError, NoRepository

QUIET_FETCH = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc")

_GIT = ("git", "-c", "core.fsmonitor=false")
_IDS_AHEAD = 50  # git unpacks these while we read; they fit the smallest pipe, so neither side can block the other
_BLOBS_FOR_A_PROCESS, _READERS = 1000, 3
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
        self.environment: dict[str, str] = {}  # further variables for git
        questions = ("--is-shallow-repository", "--absolute-git-dir", "--git-path", "objects/pack", "--show-cdup")
        found = self.attempt("rev-parse", *questions)
        if found.returncode:
            cause = _last_words(found.stderr)
            if "not a git repository" in cause:
                raise NoRepository("not inside a git repository; `satdgate scan` and `satdgate compare` need none")
            raise GateError(f"git cannot open the repository: {cause}")
        shallow, self.git_dir, packs, way_up = os.fsdecode(found.stdout).split("\n", 3)
        self.is_shallow = shallow == "true"
        self._packs = os.path.join(self.folder, packs)
        self.root = os.path.normpath(os.path.join(self.folder, way_up.strip()))

    def start(self, *arguments: str, stdin: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                [*_GIT, *arguments],
                cwd=self.folder,
                env={**os.environ, "LC_ALL": "C", "GIT_LITERAL_PATHSPECS": "0", **self.environment},
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except FileNotFoundError as error:
            raise NoRepository(f"cannot run git in {self.folder}: install git and put it on PATH") from error

    def attempt(self, *arguments: str, lines: Iterable[str] = ()) -> "subprocess.CompletedProcess[bytes]":
        """Runs git with these lines as its input, and leaves a failure to the caller."""
        given = "".join(f"{line}\n" for line in lines).encode()
        with self.start(*arguments, stdin=subprocess.PIPE if given else subprocess.DEVNULL) as process:
            output, errors = process.communicate(given or None)
        return subprocess.CompletedProcess(arguments, process.returncode, output, errors)

    def run(self, *arguments: str) -> bytes:
        done = self.attempt(*arguments)
        if done.returncode:
            raise failure(arguments[0], done.stderr)
        return done.stdout

    def ids(self, *arguments: str) -> list[str]:
        """The words that a git command prints, such as object ids."""
        return self.run(*arguments).decode().split()

    def git_path(self, name: str) -> str:
        """Where one of git's own files is, such as `index`: a work tree or a setting can move it."""
        return os.path.join(self.folder, os.fsdecode(self.run("rev-parse", "--git-path", name)).removesuffix("\n"))

    def find_commit(self, revision: str) -> str | None:
        if revision.startswith("-"):
            raise BadUsage(f"{revision!r} is not a revision: it begins with a dash")
        suffix = "" if revision.startswith(":/") else "^{commit}"  # it would become part of the message sought
        found = self.attempt("rev-parse", "--verify", "--quiet", revision + suffix)
        return None if found.returncode else found.stdout.decode().strip()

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

    def java_blobs(self, commit: str) -> list[Blob]:
        listed = self.run("ls-tree", "-r", "-z", "--full-tree", commit).decode(errors="replace").split("\0")
        files = ((header.split(), path) for header, _, path in (line.partition("\t") for line in listed))
        return [Blob(path, header[0], header[2]) for header, path in files if is_java(path)]

    def read_blobs(self, ids: Iterable[str]) -> list[bytes]:
        """Git unpacks on one core, so many blobs are shared among several processes."""
        ids = list(ids)
        if len(ids) <= _BLOBS_FOR_A_PROCESS:
            return self._read_share(ids)
        from concurrent.futures import ThreadPoolExecutor

        shares = [ids[start : start + _BLOBS_FOR_A_PROCESS] for start in range(0, len(ids), _BLOBS_FOR_A_PROCESS)]
        with ThreadPoolExecutor(_READERS) as readers:
            return [blob for share in readers.map(self._read_share, shares) for blob in share]

    def _read_share(self, ids: Iterable[str]) -> list[bytes]:
        remaining, blobs = iter(ids), []
        with self.start("cat-file", "--batch", stdin=subprocess.PIPE) as process:
            assert process.stdin and process.stdout
            while batch := list(islice(remaining, _IDS_AHEAD)):
                process.stdin.write("".join(f"{blob_id}\n" for blob_id in batch).encode())
                process.stdin.flush()
                blobs += [_read_blob(process.stdout, blob_id) for blob_id in batch]
        return blobs

    def load(self, entries: Iterable[Entry]) -> list[FileChange]:
        """Reads both sides of each entry."""
        entries = list(entries)
        self.fetch_missing(entries)
        ids = _blob_ids(entries)
        contents = dict(zip(ids, self.read_blobs(ids), strict=True)) if ids else {}

        def version(blob: Blob | None) -> Version | None:
            return Version(blob.path, contents.get(blob.id, b""), _SPECIAL_MODES.get(blob.mode)) if blob else None

        return [FileChange(version(entry.before), version(entry.after)) for entry in entries]

    def fetch_missing(self, entries: Iterable[Entry]) -> None:
        """In a partial clone, git would fetch each absent file by itself. This fetches them all at once."""
        if not self._promisor_remote or not (ids := _blob_ids(entries)):
            return
        listed = self.attempt("rev-list", "--objects", "--ignore-missing", "--missing=allow-any", "--stdin", lines=ids)
        if missing := set(ids).difference(listed.stdout.decode().split()):
            only_these = ("--no-write-fetch-head", "--filter=blob:none", "--stdin")
            fetch = ("-c", "fetch.negotiationAlgorithm=noop", *QUIET_FETCH, *only_these)
            done = self.attempt(*fetch, "--", self._promisor_remote, lines=sorted(missing))
            if done.returncode:
                raise GateError(
                    f"this partial clone lacks files of the change, and its remote {self._promisor_remote} is "
                    f"unreachable or refuses them ({_last_words(done.stderr)})"
                )

    @property
    def is_partial(self) -> bool:
        return bool(self._promisor_remote)

    @cached_property
    def _promisor_remote(self) -> str | None:
        """The remote that has what a partial clone left out."""
        if not os.path.isdir(self._packs) or not any(name.endswith(".promisor") for name in os.listdir(self._packs)):
            return None
        settings = self.attempt("config", "--name-only", "--get-regexp", r"^remote\..*\.promisor$").stdout.split()
        return os.fsdecode(settings[0]).removeprefix("remote.").removesuffix(".promisor") if settings else None

    def read_sparse_file(self, path: str) -> bytes | None:
        """A file of the index that a sparse checkout leaves out of the work tree."""
        if not os.path.exists(os.path.join(self.git_dir, "info", "sparse-checkout")):
            return None
        listed = self.run("ls-files", "-t", "--stage", "--", f":(top,literal){path}").decode(errors="replace").split()
        if listed[:1] != ["S"]:
            return None
        [change] = self.load([Entry(None, Blob(path, listed[1], listed[2]))])
        return change.after.data if change.after else None


def _blob_ids(entries: Iterable[Entry]) -> list[str]:
    return list({blob.id: None for entry in entries for blob in entry if blob and blob.mode not in _SPECIAL_MODES})


def find_repository(folder: str = ".") -> Repository | None:
    """For the commands that work without one."""
    try:
        return Repository(folder)
    except NoRepository:
        return None


def read_reply(replies: IO[bytes]) -> bytes | None:
    """One of `cat-file --batch`: a blob, cut one byte past the size limit, or None. Raises EOFError if git died."""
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


def _read_blob(replies: IO[bytes], blob_id: str) -> bytes:
    with suppress(EOFError):
        if (data := read_reply(replies)) is not None:
            return data
    raise damaged_object(blob_id)


def damaged_object(name: str) -> GateError:
    return GateError(f"git object {name} is missing or damaged; run `git fsck`, or fetch it again")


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
    from satdgate.changes.git_version import outdated_git

    hint = outdated_git()
    return GateError(f"git {command} failed: {_last_words(stderr)}" + (f"\n{hint}" if hint else ""))


def _last_words(stderr: bytes) -> str:
    return " ".join(stderr.decode(errors="replace").removeprefix("fatal: ").split())
