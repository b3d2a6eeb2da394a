"""What the Maven or Gradle build of each source file states. Build files are read, and never run."""

import posixpath

from satdgate.facts.builds.gradle import Gradle
from satdgate.facts.builds.maven import Maven
from satdgate.facts.builds.model import Build, Fact, Refused
from satdgate.facts.snapshots import Snapshot


class Builds:
    """`version` and `java` are what the policy states, which counts before any build file."""

    def __init__(self, snapshot: Snapshot, version: Fact | None = None, java: Fact | None = None) -> None:
        self._tools = (Maven(snapshot), Gradle(snapshot))
        self._version = version
        self._java = java
        self._by_folder: dict[str, Build] = {}

    def of(self, path: str) -> Build:
        """The build of the module that holds this file."""
        build = self._nearest(posixpath.dirname(path))
        return build._replace(version=self._version or build.version, java=self._java or build.java)

    def _nearest(self, folder: str) -> Build:
        if folder not in self._by_folder:
            above = posixpath.dirname(folder)
            self._by_folder[folder] = self._in(folder) or (self._nearest(above) if above != folder else Build())
        return self._by_folder[folder]

    def _in(self, folder: str) -> Build | None:
        """Where both tools have a file, the one that states a version."""
        builds = []
        for tool in self._tools:
            try:
                build = tool.build_in(folder)
            except Refused as refusal:
                build = Build(refusal=str(refusal))
            if build and build.version:
                return build
            if build:
                builds.append(build)
        return builds[0] if builds else None
