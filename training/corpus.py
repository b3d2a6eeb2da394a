"""The pinned public repositories that the models learn from.

Clones and everything derived from them go to SATDGATE_CACHE (default: ~/.cache/satdgate-training).
SATDGATE_CLONES may name a folder of existing clones, each at `owner/name`, `owner+name` or `owner+name/repo`.
"""

import csv
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from satdgate.changes.git import Repository
from satdgate.errors import GateError

LIST = Path(__file__).with_name("repositories.csv")


class Source(NamedTuple):
    name: str  # owner/name on GitHub
    project: str  # forks share one, so data is split by it
    commit: str
    uses: tuple[str, ...]  # docs/training.md lists them


@cache
def _listed() -> dict[str, Source]:
    with LIST.open(newline="", encoding="utf-8") as rows:
        return {
            row["repository"]: Source(row["repository"], row["project"], row["commit"], tuple(row["uses"].split()))
            for row in csv.DictReader(rows)
        }


def sources(use: str = "history") -> list[Source]:
    return [listed for listed in _listed().values() if use in listed.uses]


def source(name: str) -> Source:
    return _listed()[name]


def cache_folder(*parts: str) -> Path:
    folder = Path(os.environ.get("SATDGATE_CACHE") or Path.home() / ".cache" / "satdgate-training", *parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def whole_or_absent(path: Path) -> Iterator[Path]:
    """A name to write under, which becomes `path` on success: an interrupted run leaves nothing half made."""
    partial = path.with_name(f"partial-{path.name}")
    yield partial
    partial.replace(path)


@cache
def repository(name: str) -> Repository:
    """A clone that holds the pinned commit. One that the user brought is only read."""
    pin = source(name).commit
    brought = _brought_clone(name)
    repo = Repository(brought or _cached_clone(name))
    if repo.find_commit(pin) is None:
        if brought:
            raise GateError(f"{brought} lacks the pinned commit {pin}; fetch it there, or move that clone away")
        repo.run("fetch", "origin", pin)
    return repo


def objects_in(repo: Repository) -> set[str]:
    """The ids of all that a clone holds. One that the user brought may lack large files."""
    return set(repo.ids("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)"))


def _brought_clone(name: str) -> Path | None:
    clones = os.environ.get("SATDGATE_CLONES")
    flat = name.replace("/", "+")
    places = [Path(clones, place) for place in (name, flat, f"{flat}/repo")] if clones else []
    return next((place for place in places if (place / ".git").exists() or (place / "objects").is_dir()), None)


def _cached_clone(name: str) -> Path:
    folder = cache_folder("clones") / name.replace("/", "+")
    if not folder.exists():
        print(f"cloning {name}", file=sys.stderr)
        with whole_or_absent(folder) as partial:
            shutil.rmtree(partial, ignore_errors=True)
            if subprocess.run(["git", "clone", "--bare", f"https://github.com/{name}.git", partial]).returncode:
                raise GateError(f"could not clone {name}; run the command again to resume")
    return folder
