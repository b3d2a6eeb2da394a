"""Everything that a sample can be drawn from, mined once for each repository."""

import json
import random
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from satdgate.changes.git import Entry, Repository
from satdgate.changes.versions import FileChange
from satdgate.changes.walk import commits
from satdgate.debt.extract import find_tagged
from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.java.source import JavaFile
from training.corpus import Source, cache_folder, repository, whole_or_absent

TAG_WORD = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(DEFAULT_TAGS)})(?![a-z])".encode())

_TICKET_OR_DATE = re.compile(
    r"[A-Z]-\d|#\d|https?://|(?i:bug|issue|ticket|jira)\W{0,2}\d|\bb/\d"
    r"|\d[-/.]\d\d?[-/.]\d+|[a-z]{3},? (?:\d\d?,? )?20\d\d"
)
_FILES_AT_ONCE = 500
_HEADER_BYTES = 4000
_COMMITS = 1200
_MAX_FILES_IN_A_COMMIT = 30


class Pointer(NamedTuple):
    repository: str
    commit: str
    path: str
    line: int = 0
    old_path: str = ""  # of a rewording, in the commit's parent
    old_line: int = 0


def read_file(pointer: Pointer) -> JavaFile:
    return JavaFile(pointer.path, repository(pointer.repository).read_blobs([f"{pointer.commit}:{pointer.path}"])[0])


def tree_pools(source: Source) -> dict[str, list[tuple[Pointer, str]]]:
    """At the pinned commit, each with its text: comments with a tag word, debts with a shape, and headers."""
    return {name: [(Pointer(*row), text) for row, text in rows] for name, rows in _cached("trees", source).items()}


def commits_that_reword(source: Source) -> list[str]:
    """Those, among a stretch of history, in which one line with a tag goes and another comes."""
    return _cached("commits", source)


def _cached(kind: str, source: Source) -> Any:
    path = cache_folder("verdicts", kind) / f"{source.name.replace('/', '+')}.json"
    if not path.exists():
        with whole_or_absent(path) as partial:
            partial.write_text(json.dumps(_mine_tree(source) if kind == "trees" else list(_mine_commits(source))))
    return json.loads(path.read_bytes())


def _mine_tree(source: Source) -> dict[str, list[tuple[Pointer, str]]]:
    pools: dict[str, list[tuple[Pointer, str]]] = {"tags": [], "tickets": [], "generated": []}
    for file in _files(repository(source.name), source.commit):
        at = Pointer(source.name, source.commit, file.path)
        lowered = file.source.lower()
        if (start := lowered.find(b"generated", 0, _HEADER_BYTES)) >= 0:
            line = lowered[lowered.rfind(b"\n", 0, start) + 1 :].partition(b"\n")[0]
            pools["generated"].append((at, file.path.rpartition("/")[0] + line.decode()))
        if not any(tag.lower().encode() in lowered for tag in DEFAULT_TAGS):
            continue
        comments = [comment for comment in file.comments if TAG_WORD.search(comment.raw)]
        pools["tags"] += [(at._replace(line=comment.line), comment.wording.decode()) for comment in comments]
        if shaped := [comment for comment in comments if _TICKET_OR_DATE.search(comment.raw.decode())]:
            found = [each for each in find_tagged(file, DEFAULT_TAGS, None) if each.comment in shaped]
            pools["tickets"] += [(at._replace(line=each.debt.line), each.debt.text) for each in found]
    return pools


def _files(repo: Repository, commit: str) -> Iterator[JavaFile]:
    blobs = iter(repo.java_blobs(commit))
    while batch := [Entry(None, blob) for blob in islice(blobs, _FILES_AT_ONCE)]:
        yield from (JavaFile(after.path, after.data) for _, after in load_present(repo, batch) if after)


def load_present(repo: Repository, entries: list[Entry]) -> list[FileChange]:
    """Leaves out a file that the clone lacks."""
    ids = (blob.id for entry in entries for blob in entry if blob)
    listed = repo.attempt("cat-file", "--batch-check", lines=ids).stdout.decode().splitlines()
    missing = {line.split()[0] for line in listed if line.endswith("missing")}
    return repo.load(entry for entry in entries if not any(blob and blob.id in missing for blob in entry))


def _mine_commits(source: Source) -> Iterator[str]:
    repo = repository(source.name)
    total = int(repo.run("rev-list", "--count", "--no-merges", source.commit))
    skip = random.Random(source.name).randrange(max(1, total - _COMMITS))
    log = commits(repo, "--no-merges", f"--skip={skip}", f"--max-count={_COMMITS}", source.commit)
    small = (commit for commit in log if 0 < len(commit.entries) <= _MAX_FILES_IN_A_COMMIT)
    while batch := list(islice(small, 100)):
        loaded = load_present(repo, [entry for commit in batch for entry in commit.entries])
        if len(loaded) < sum(len(commit.entries) for commit in batch):
            continue
        changes = iter(loaded)
        for commit in batch:
            sides = zip(*islice(changes, len(commit.entries)), strict=True)
            old, new = ({line for each in side if each for line in _tag_lines(each.data)} for side in sides)
            if old - new and new - old:
                yield commit.id


def _tag_lines(data: bytes) -> Iterator[bytes]:
    for tag in DEFAULT_TAGS:
        yield from (piece.partition(b"\n")[0].strip() for piece in data.split(tag.encode())[1:])
