"""Mines paid debts from the listed histories with the product's own walk, tracker and audit.

`python -m training.advice.mine` only mines. Each repository's result is cached, so an interrupted run resumes.
"""

import gzip
import json
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import Any

from tqdm import tqdm

from satdgate.changes.versions import FileChange
from satdgate.changes.walk import commits
from satdgate.engine.change import analyse
from satdgate.engine.settings import Settings
from satdgate.engine.workers import jobs_for, ordered_map
from satdgate.errors import GateError
from satdgate.java.matching import Successors
from satdgate.java.members import subject_at
from satdgate.java.source import JavaFile
from training.advice.candidates import candidates
from training.advice.removals import Removal, cut_out
from training.corpus import Source, cache_folder, repository, sources, whole_or_absent

# Beyond these a commit is a sweep or an import: what happened to a method says little about its comment.
MAX_FILES, MAX_PAID = 100, 20
MAX_FILE_BYTES = 300_000
SETTINGS = Settings(advice=False, readability=False)
_COMMITS_A_READ = 100


def mine(jobs: int | None = None) -> list[Removal]:
    """Every paid method-level debt outside bulk commits, duplicates included."""
    listed = sources()
    found: list[Removal] = []
    progress = tqdm(ordered_map(mine_repository, listed, jobs or jobs_for(), 1), "mining", len(listed), unit="repo")
    for removals in progress:
        found += removals
        progress.set_postfix(paid=len(found), refresh=False)
    return found


def mine_repository(source: Source) -> list[Removal]:
    rows = _cached("removals", source, lambda: list(_removals(source)))
    return [row._replace(strategies=tuple(row.strategies)) for row in map(Removal._make, rows)]


def _cached(stage: str, source: Source, compute: Callable[[], Any]) -> Any:
    path = cache_folder("advice", stage) / f"{source.name.replace('/', '+')}-{source.commit[:10]}.json.gz"
    if not path.exists():
        with whole_or_absent(path) as partial:
            partial.write_bytes(gzip.compress(json.dumps(compute()).encode(), 3))
    return json.loads(gzip.decompress(path.read_bytes()))


def _removals(source: Source) -> Iterator[Removal]:
    repo = repository(source.name)
    paths = _cached("candidates", source, lambda: candidates(repo, source.commit))
    ids = list(paths)
    for start in range(0, len(ids), _COMMITS_A_READ):
        walk = commits(repo, "--no-walk=unsorted", *ids[start : start + _COMMITS_A_READ], "--", "*.java")
        wanted = [
            (commit.id, [entry for entry in commit.entries if entry.path in paths[commit.id]])
            for commit in walk
            if len(commit.entries) <= MAX_FILES
        ]
        changes = iter(repo.load(entry for _, entries in wanted for entry in entries))
        for commit, entries in wanted:
            yield from paid_debts(source, commit, list(islice(changes, len(entries))))


def paid_debts(source: Source, commit: str, changes: list[FileChange]) -> Iterator[Removal]:
    changes = [change for change in changes if all(len(side.data) <= MAX_FILE_BYTES for side in change if side)]
    analysis = analyse(changes, SETTINGS)
    if analysis.unavailable:
        raise GateError("; ".join(analysis.unavailable.values()))
    paid = [debt for debt in analysis.debts if debt.status == "paid" and debt.subject and debt.subject.kind == "method"]
    by_path = {change.before.path: change for change in changes if change.before}

    @cache
    def sides(path: str) -> tuple[JavaFile, Successors | None]:
        before, after = (JavaFile(side.path, side.data) if side else None for side in by_path[path])
        assert before
        return before, Successors(before, after) if after else None

    for debt in paid if len(paid) <= MAX_PAID else ():
        before, successors = sides(debt.path)
        method = subject_at(before, debt.offset)
        assert method and debt.applied
        heir = successors.of(method) if successors else None
        place = source.project, source.name, commit, debt.path
        after = cut_out(heir)[0] if heir else None
        yield Removal(*place, debt.tag, debt.text, debt.applied, *cut_out(method, debt.offset), after)


if __name__ == "__main__":
    print(f"{len(mine()):,} paid debts")
