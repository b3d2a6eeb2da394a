"""How often the version and the Java level are found, in the corpus's Maven and Gradle repositories."""

from collections.abc import Iterable, Iterator

from satdgate.facts.builds import Builds
from satdgate.facts.builds.model import Build
from satdgate.facts.snapshots import GitSnapshot
from training import corpus

_ROOT_FILES = {"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}
_FILES_ASKED = 25


def _typical_builds(*uses: str) -> Iterator[tuple[str, list[Build]]]:
    """For each repository with a build file at its root, the builds of evenly spaced main source files."""
    for source in (source for use in uses for source in corpus.sources(use)):
        repo = corpus.repository(source.name)
        if _ROOT_FILES.isdisjoint(repo.ids("ls-tree", "--name-only", source.commit)):
            continue
        paths = [blob.path for blob in repo.java_blobs(source.commit) if "/test/" not in f"/{blob.path}"]
        with GitSnapshot(repo, source.commit) as snapshot:
            builds = Builds(snapshot)
            if paths:
                yield source.name, [builds.of(path) for path in paths[:: max(1, len(paths) // _FILES_ASKED)]]


def figures(*uses: str) -> dict[str, object]:
    """A repository counts where the fact is known for most of its files."""
    found = dict(_typical_builds(*uses))
    with_version = {name for name, builds in found.items() if _most(build.version for build in builds)}
    return {
        "repositories": len(found),
        "version": len(with_version),
        "java": sum(_most(build.java for build in builds) for builds in found.values()),
        "without a version": sorted(found.keys() - with_version),
    }


def _most(facts: Iterable[object]) -> bool:
    known = [fact is not None for fact in facts]
    return sum(known) * 2 > len(known)
