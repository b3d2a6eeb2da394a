"""The seed and the data that a model was trained with, recorded beside its weights."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from importlib import metadata
from pathlib import Path

from training.corpus import source

SEED = 2020


def identity(rows: Iterable[object]) -> dict[str, object]:
    """The number and digest of some rows, each of which has a stable `repr`."""
    digest, count = hashlib.sha256(), 0
    for row in rows:
        digest.update(f"{row!r}\n".encode())
        count += 1
    return {"rows": count, "sha256": digest.hexdigest()}


def record(
    folder: Path,
    data: Mapping[str, Iterable[object]],
    repositories: Iterable[str],
    libraries: Sequence[str],
    seed: int = SEED,
) -> None:
    """Writes provenance.json into a model's folder. `data` maps a name to the rows that were used."""
    provenance = {
        "seed": seed,
        "data": {name: identity(rows) for name, rows in data.items()},
        "libraries": {name: metadata.version(name) for name in libraries},
        "repositories": {name: source(name).commit for name in sorted(set(repositories))},
    }
    write_json(folder / "provenance.json", provenance)


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8", newline="\n")
