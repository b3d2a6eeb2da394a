"""What a build file states, and the parts of reading it that Maven and Gradle share."""

import posixpath
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from satdgate.facts.snapshots import Snapshot

MAX_BUILD_FILE_BYTES = 1024 * 1024
MAX_EXPANSIONS = 100  # of references, for one value
MAX_VALUE = 1000
MAX_DEPTH = 100  # of elements or blocks


class Refused(Exception):
    """A build file is malformed, or beyond a limit. The message names the file and the cause."""


class Fact(NamedTuple):
    value: str
    source: str  # pom.xml:13


class Dependency(NamedTuple):
    group: str  # empty where only a variable, such as guava.version, names it
    artifact: str
    version: Fact


class Build(NamedTuple):
    """The build of one module, with what it inherits. None is unknown."""

    version: Fact | None = None
    java: Fact | None = None
    dependencies: tuple[Dependency, ...] = ()
    group: str = ""
    name: str = ""  # of the whole project
    file: str | None = None
    refusal: str | None = None


def read_build_file(snapshot: Snapshot, path: str) -> bytes | None:
    data = snapshot.read(path)
    if data and len(data) > MAX_BUILD_FILE_BYTES:
        raise Refused(f"{path} is over the limit of {MAX_BUILD_FILE_BYTES >> 20} MiB")
    return data


def folders_upward(folder: str) -> Iterator[str]:
    """`a/b`, `a`, and last the root, which is empty."""
    while folder:
        yield folder
        folder = posixpath.dirname(folder)
    yield ""


def joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))


def expand(fact: Fact, lookup: Callable[[str], Fact | None]) -> Fact | None:
    """Replaces each `${name}`. The source becomes the place where the value's first characters are written."""
    value, source = fact
    for _ in range(MAX_EXPANSIONS):
        reference = re.search(r"\$\{([^${}]*)\}", value)
        if not reference:
            return Fact(value, source)
        found = lookup(reference[1])
        if found is None:
            return None
        source = found.source if reference.start() == 0 and found.value else source
        value = value[: reference.start()] + found.value + value[reference.end() :]
        if len(value) > MAX_VALUE:
            break
    limits = f"{MAX_EXPANSIONS} references or {MAX_VALUE:,} characters"
    raise Refused(f"{fact.source} has a property that expands without end (past {limits})")


def as_version(fact: Fact | None) -> Fact | None:
    """None for a range, a dynamic version such as `1.+`, and anything else that is not one version."""
    match = fact and re.fullmatch(r"v?([0-9][\w.+-]{0,100}(?<!\+))", fact.value.strip(), re.ASCII)
    return Fact(match[1], fact.source) if fact and match else None


def named_by_variable(name: str) -> str | None:
    """`guava` for `guava.version`, `guavaVersion` and `version.guava`."""
    match = re.fullmatch(r"(?i)versions?[._-](.+)|(.+?)[._-]?version", name)
    return match and (match[1] or match[2])
