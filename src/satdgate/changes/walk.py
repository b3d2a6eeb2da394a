"""Streams a history, one commit at a time. `history` and the miners in training/ share it."""

from collections.abc import Iterator
from datetime import date, datetime, timezone
from typing import IO, NamedTuple

from satdgate.changes.git import Entry, Repository, failure, parse_entry
from satdgate.changes.ranges import RAW_DIFF, with_renames
from satdgate.changes.versions import is_java

# `git log` obeys user settings that plumbing does not; each of these overrides one.
_FIXED_OUTPUT = (
    "--root",
    "--no-renames",
    "--no-color",
    "--no-relative",
    "--no-show-signature",
    "--no-ext-diff",
    "--no-textconv",
    "--no-follow",
    "--encoding=UTF-8",
    "--diff-merges=first-parent",
    "--format=%H%x00%P%x00%ct%x00%an%x00%B",
)


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    time: datetime
    author: str
    message: str
    entries: list[Entry]  # its Java files against its first parent; Repository.load reads them


def commits(repo: Repository, *selection: str) -> Iterator[Commit]:
    """The commits that `git log` selects with these arguments, in its order."""
    with repo.start("log", *RAW_DIFF, *_FIXED_OUTPUT, *selection) as process:
        assert process.stdout and process.stderr
        try:
            for commit in _parse(_fields(process.stdout)):
                if commit.parents:
                    commit.entries[:] = with_renames(repo, commit.parents[0], commit.id, commit.entries)
                yield commit
            errors = process.stderr.read()
            if process.wait():
                raise failure("log", errors)
        finally:
            process.kill()


def count_first_parents(repo: Repository, head: str, last: int | None, since: date | None, roots: bool = True) -> int:
    """How long the first-parent line is within these limits. Without `roots`, a commit must have a parent."""
    limits = [f"--max-count={last}"] if last else []
    limits += [f"--since={since} 00:00:00 +0000"] if since and since.year > 1970 else []
    limits += [] if roots else ["--min-parents=1"]
    return int(repo.run("rev-list", "--count", "--first-parent", *limits, head, "--"))


def _parse(fields: Iterator[bytes]) -> Iterator[Commit]:
    commit = None
    for field in fields:
        if commit and field.lstrip().startswith(b":"):
            entry = parse_entry(field, fields)
            if is_java(entry.path):
                commit.entries.append(entry)
            continue
        if commit:
            yield commit
        parents, seconds, author, message = (next(fields, b"").decode(errors="replace") for _ in range(4))
        time = datetime.fromtimestamp(int(seconds or 0), timezone.utc)
        commit = Commit(field.decode().strip(), tuple(parents.split()), time, author, message, [])
    if commit:
        yield commit


def _fields(stream: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while chunk := stream.read(1 << 14):
        *complete, rest = (rest + chunk).split(b"\0")
        yield from complete
