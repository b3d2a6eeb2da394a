"""Reads Gradle's data files: properties and version catalogs."""

import re
import sys
from typing import Any

from satdgate.facts.builds.model import Dependency, Fact, Refused, as_version


def properties(path: str, data: bytes) -> dict[str, Fact]:
    lines = enumerate(data.decode("utf-8-sig", errors="replace").split("\n"), 1)
    entries = ((number, re.match(r"\s*([\w.-]+)\s*[=:\s](.*)", line)) for number, line in lines)
    return {entry[1]: Fact(entry[2].strip(), f"{path}:{number}") for number, entry in entries if entry}


def catalog(path: str, data: bytes) -> tuple[dict[str, Fact], list[Dependency]]:
    """A version catalog's versions, by the names that scripts use for them, and its libraries."""
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    text = data.decode("utf-8-sig", errors="replace")
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{path} is not TOML that can be read: {error}") from error
    sources = _sources_of_keys(path, text)
    versions = {
        name: Fact(_catalog_version(value), sources.get(("versions", name), path))
        for name, value in _table(tables.get("versions")).items()
    }
    dependencies = [Dependency("", name, version) for name, fact in versions.items() if (version := as_version(fact))]
    for name, entry in _table(tables.get("libraries")).items():
        fields = _table(entry) or {"module": entry}
        module = str(fields.get("module") or f"{fields.get('group')}:{fields.get('name')}")
        group, artifact, inline, *_ = [*module.split(":"), "", ""]
        written = Fact(inline or _catalog_version(fields.get("version")), sources.get(("libraries", name), path))
        if version := as_version(versions.get(str(_table(fields.get("version")).get("ref")), written)):
            dependencies.append(Dependency(group, artifact, version))
    return {f"libs.versions.{re.sub('[-_]', '.', name)}": fact for name, fact in versions.items()}, dependencies


def _sources_of_keys(path: str, text: str) -> dict[tuple[str, str], str]:
    sources, table = {}, ""
    for number, line in enumerate(text.split("\n"), 1):
        key = re.split(r"[=\]]", line, maxsplit=1)[0].strip(" \t\"'")
        table = key[1:].strip() if key.startswith("[") else table
        sources[table, key] = f"{path}:{number}"
    return sources


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _catalog_version(value: object) -> str:
    rich = _table(value)
    return str(rich.get("prefer") or rich.get("require") or rich.get("strictly") or value)
