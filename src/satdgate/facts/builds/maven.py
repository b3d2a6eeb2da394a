"""A Maven module's build, from its pom.xml and the parents that are in the repository."""

import posixpath
import re
from collections.abc import Iterator

from satdgate.facts.builds.model import (
    Build,
    Dependency,
    Fact,
    Refused,
    as_version,
    expand,
    folders_upward,
    joined,
    named_by_variable,
    read_build_file,
)
from satdgate.facts.builds.pom import Element, parse_pom
from satdgate.facts.snapshots import Snapshot

MAX_PARENTS = 20

_PLUGINS = ("build/plugins/plugin", "build/pluginManagement/plugins/plugin")
_DECLARATIONS = ("dependencies/dependency", "dependencyManagement/dependencies/dependency", *_PLUGINS, "parent")
_COMPILER_SETTINGS = ("release", "source", "target")
# What parents from outside the repository (Spring Boot, Apache, Jenkins) pass to the compiler.
_JAVA_PROPERTIES = ("java.version", "javaVersion", "java.level", "jdk.version", "javac.src.version")


class Maven:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._poms: dict[str, Element | None] = {}

    def build_in(self, folder: str) -> Build | None:
        path = joined(folder, "pom.xml")
        lineage = self._lineage(path)
        if not lineage:
            return None
        module = _Module(lineage, self._command_line_properties(folder))
        return Build(
            version=as_version(module.resolved(module.property("project.version"))),
            java=next(filter(None, (as_version(module.resolved(fact)) for fact in module.java_settings())), None),
            dependencies=tuple(module.dependencies()),
            group=lineage[0].value("groupId") or lineage[0].value("parent/groupId"),
            name=lineage[-1].value("artifactId"),
            file=path,
        )

    def _pom(self, path: str) -> Element | None:
        if path not in self._poms:
            data = read_build_file(self._snapshot, path)
            self._poms[path] = None if data is None else parse_pom(path, data)
        return self._poms[path]

    def _lineage(self, start: str) -> list[Element]:
        """The pom at this path, then its parents."""
        lineage: dict[str, Element] = {}
        path: str | None = start
        while path and (pom := self._pom(path)):
            if path in lineage:
                raise Refused(f"the parents of {start} form a cycle: {' -> '.join([*lineage, path])}")
            if len(lineage) > MAX_PARENTS:
                raise Refused(f"{start} has more than {MAX_PARENTS} parents")
            lineage[path] = pom
            path = self._parent_path(path, pom)
        return list(lineage.values())

    def _parent_path(self, path: str, pom: Element) -> str | None:
        artifact, group = pom.value("parent/artifactId"), pom.value("parent/groupId")
        if not artifact:
            return None
        for candidate in self._places_of_parent(posixpath.dirname(path), pom):
            parent = self._pom(candidate)
            if parent and parent.value("artifactId") == artifact and parent.value("groupId") in (group, ""):
                return candidate
        return None

    def _places_of_parent(self, folder: str, pom: Element) -> Iterator[str]:
        """Its relativePath; then, as Maven finds a parent in the reactor, the poms above and their modules."""
        relative = pom.value("parent/relativePath") or ".."
        yield joined(folder, relative if relative.endswith(".xml") else f"{relative}/pom.xml")
        for above in list(folders_upward(folder))[1:]:
            if aggregator := self._pom(joined(above, "pom.xml")):
                yield joined(above, "pom.xml")
                modules = (module.fact.value for module in aggregator.all("modules/module"))
                likely = (name for name in modules if re.search("parent|bom|build|project|dependencies", name))
                yield from (joined(above, f"{name}/pom.xml") for name in likely if joined(above, name) != folder)

    def _command_line_properties(self, folder: str) -> dict[str, Fact]:
        """The -D options in .mvn/maven.config, where `${revision}` is often set."""
        for above in folders_upward(folder):
            path = joined(above, ".mvn/maven.config")
            if (data := read_build_file(self._snapshot, path)) is not None:
                return {
                    name: Fact(value, f"{path}:{number}")
                    for number, line in enumerate(data.decode("utf-8-sig", errors="replace").split("\n"), 1)
                    for name, value in re.findall(r"(?<!\S)-D([\w.-]+)=(\S*)", line.partition("#")[0])
                }
        return {}


class _Module:
    """A pom with its parents, nearest first. References resolve as the module itself sees them."""

    def __init__(self, lineage: list[Element], overrides: dict[str, Fact]) -> None:
        self._lineage = lineage
        self._properties = {
            element.name: element.fact
            for pom in reversed(lineage)
            for part in (pom, *_default_profiles(pom))
            for element in part.all("properties/*")
        } | overrides

    def property(self, name: str) -> Fact | None:
        pom = self._lineage[0]
        if name in ("project.version", "pom.version"):
            return pom.find("version") or pom.find("parent/version") or self._inherited_version()
        if name in ("project.parent.version", "parent.version"):
            return pom.find("parent/version")
        return self._properties.get(name)

    def _inherited_version(self) -> Fact | None:
        return next(filter(None, (pom.find("version") for pom in self._lineage)), None)

    def resolved(self, fact: Fact | None) -> Fact | None:
        return fact and expand(fact, self.property)

    def java_settings(self) -> Iterator[Fact | None]:
        """In the order in which they count."""
        compilers = [
            plugin
            for pom in self._lineage
            for path in _PLUGINS
            for plugin in pom.all(path)
            if plugin.value("artifactId") == "maven-compiler-plugin"
        ]
        for setting in _COMPILER_SETTINGS:
            yield from (compiler.find(f"configuration/{setting}") for compiler in compilers)
            yield self.property(f"maven.compiler.{setting}")
        yield from map(self.property, _JAVA_PROPERTIES)

    def dependencies(self) -> Iterator[Dependency]:
        nearest: dict[tuple[str, str], Fact] = {}
        for declared in (each for pom in self._lineage for path in _DECLARATIONS for each in pom.all(path)):
            if (version := declared.find("version")) and version.value != "${project.version}":
                nearest.setdefault((declared.value("groupId"), declared.value("artifactId")), version)
        for name, value in self._properties.items():
            if artifact := named_by_variable(name):
                nearest.setdefault(("", artifact), value)
        for (group, artifact), written in nearest.items():
            if version := as_version(self.resolved(written)):
                yield Dependency(group, artifact, version)


def _default_profiles(pom: Element) -> list[Element]:
    return [each for each in pom.all("profiles/profile") if each.value("activation/activeByDefault") == "true"]
