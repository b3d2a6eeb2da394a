"""How often the version and the Java level are found, in the corpus's Maven and Gradle repositories."""

from collections.abc import Iterator

from satdgate.facts.builds import Builds
from satdgate.facts.builds.model import Build
from satdgate.facts.snapshots import GitSnapshot
from training import corpus

_ROOT_FILES = {"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}
_FILES_ASKED = 25


def typical_builds() -> Iterator[tuple[str, list[Build]]]:
    """For each repository with a build file at its root, the builds of evenly spaced main source files."""
    for source in (*corpus.sources(), *corpus.sources("recent"), *corpus.sources("conditions")):
        repo = corpus.repository(source.name)
        if _ROOT_FILES.isdisjoint(repo.ids("ls-tree", "--name-only", source.commit)):
            continue
        paths = [blob.path for blob in repo.java_blobs(source.commit) if "/test/" not in f"/{blob.path}"]
        with GitSnapshot(repo, source.commit) as snapshot:
            builds = Builds(snapshot)
            if paths:
                yield source.name, [builds.of(path) for path in paths[:: max(1, len(paths) // _FILES_ASKED)]]
