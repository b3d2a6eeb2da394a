"""Chooses file changes from each repository, and keeps both versions so that features can be recomputed without git."""

import pickle
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeVar

from satdgate.changes.git import Entry, Repository
from satdgate.changes.walk import Commit, commits
from training.corpus import Source, cache_folder, repository, sources, whole_or_absent
from training.provenance import SEED
from training.readability.intents import ORDINARY, TIDYING, UNSTATED, intent_of
from training.tables import table

Item = TypeVar("Item")

VALIDATED = "validated"  # readability improvements that Fakhoury et al. checked by hand

RESERVED_PROJECTS = ("camel",)
# The shipped model is not trained on these, so that it can be measured as it is.
HELD_OUT_PROJECTS = (
    "cdk",
    "checkstyle",
    "graphhopper",
    "guice",
    "jmeter",
    "jsoup",
    "k-9",
    "spring-batch",
    "terasology",
    "undertow",
)
_COMMITS_PER_REPOSITORY = {
    "readability": 150,
    "clean-up": 70,
    "simplification": 50,
    "extraction": 40,
    "idioms": 20,
    "renaming": 20,
    "warnings": 35,
    "formatting": 12,
    "documentation": 12,
    "refactoring": 10,
    ORDINARY: 160,
    UNSTATED: 20,
}
_FILES_PER_COMMIT = 4
_MAX_NEW_FILES_IN_TIDYING = 2  # more suggests a feature tangled with it
_MAX_MINED_BYTES = 200_000
_TABLE_INTENTS = {"readability": VALIDATED, "bug-fix": ORDINARY, "other": ORDINARY}
_COMMITS_PER_CALL = 400


class Pair(NamedTuple):
    repository: str
    project: str
    commit: str
    path: str
    intent: str
    files_in_commit: int
    before: bytes
    after: bytes


def repositories() -> list[Source]:
    listed = dict.fromkeys(sources("change-intents") + sources("history"))
    return [source for source in listed if source.project not in RESERVED_PROJECTS]


def pairs_of(source: Source) -> list[Pair]:
    path = cache_folder("readability", "pairs") / f"{source.name.replace('/', '+')}.pickle"
    if not path.exists():
        with whole_or_absent(path) as partial:
            partial.write_bytes(pickle.dumps([tuple(pair) for pair in _mine(source)]))
    return [Pair(*fields) for fields in pickle.loads(path.read_bytes())]


def _mine(source: Source) -> Iterator[Pair]:
    repo, chance = repository(source.name), random.Random(f"{SEED} {source.name}")
    chosen = [*_labelled(repo, source, chance), *_by_message(repo, source, chance)]
    for (commit, _, intent), (before, after) in zip(chosen, repo.load(entry for _, entry, _ in chosen), strict=True):
        assert before and after
        if intent == VALIDATED or max(len(before.data), len(after.data)) <= _MAX_MINED_BYTES:
            yield Pair(
                source.name, source.project, commit.id, after.path, intent, len(commit.entries), before.data, after.data
            )


@cache
def _table_rows(name: str) -> dict[str, list[dict[str, str]]]:
    rows = defaultdict(list)
    for row in table("change-intents"):
        if row["repository"] == name:
            rows[row["commit"]].append(row)
    return dict(rows)


def _labelled(repo: Repository, source: Source, chance: random.Random) -> Iterator[tuple[Commit, Entry, str]]:
    rows = _table_rows(source.name)
    for commit in _read(repo, [id for id in rows if rows[id][0]["intent"] in _TABLE_INTENTS]):
        intent = _TABLE_INTENTS[rows[commit.id][0]["intent"]]
        paths = {row["path_after"] for row in rows[commit.id]}
        entries = [entry for entry in _modified(commit) if entry.path in paths]
        for entry in entries if intent == VALIDATED else _sample(entries, _FILES_PER_COMMIT, chance):
            yield commit, entry, intent


def _by_message(repo: Repository, source: Source, chance: random.Random) -> Iterator[tuple[Commit, Entry, str]]:
    log = repo.run("log", "--no-merges", "-z", "--format=%H %B", source.commit).decode(errors="replace")
    labelled = _table_rows(source.name)
    candidates = defaultdict(list)
    for record in filter(None, log.split("\0")):
        id, _, message = record.partition(" ")
        if id not in labelled:
            candidates[intent_of(message[:2000])].append(id)
    # Every validated improvement needs an ordinary change from its own repository to be measured against.
    validated = sum(row["intent"] == "readability" for rows in labelled.values() for row in rows)
    intents = {
        id: intent
        for intent, quota in _COMMITS_PER_REPOSITORY.items()
        for id in _sample(candidates[intent], quota + validated * (intent == ORDINARY), chance)
    }
    for commit in _read(repo, list(intents)):
        intent = intents[commit.id]
        if intent not in TIDYING or sum(not entry.before for entry in commit.entries) <= _MAX_NEW_FILES_IN_TIDYING:
            for entry in _sample(_modified(commit), _FILES_PER_COMMIT, chance):
                yield commit, entry, intent


def _read(repo: Repository, ids: list[str]) -> Iterator[Commit]:
    for start in range(0, len(ids), _COMMITS_PER_CALL):
        yield from commits(
            repo,
            "--no-walk=unsorted",
            "--sparse",
            "--full-history",
            *ids[start : start + _COMMITS_PER_CALL],
            "--",
            "*.java",
        )


def _modified(commit: Commit) -> list[Entry]:
    return [entry for entry in commit.entries if entry.before and entry.after and entry.before.id != entry.after.id]


def _sample(items: list[Item], count: int, chance: random.Random) -> list[Item]:
    return chance.sample(items, min(count, len(items)))
