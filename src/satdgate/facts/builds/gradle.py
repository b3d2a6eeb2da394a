"""A Gradle project's build, from its script, the scripts above it, and what they apply."""

import re
from itertools import chain

from satdgate.facts.builds import gradle_files
from satdgate.facts.builds import gradle_statements as statements
from satdgate.facts.builds.gradle_script import FILE_PREFIX, Script
from satdgate.facts.builds.model import (
    Build,
    Dependency,
    Fact,
    Refused,
    as_version,
    expand,
    folders_upward,
    joined,
    read_build_file,
)
from satdgate.facts.snapshots import Snapshot

MAX_SHARED_SCRIPTS = 100

_PROPERTY_FILES = ("gradle/version.properties", "version.properties", "gradle.properties")
_APPLIED = r"""\bapply[ (]{1,3}from ?[:=][^"'\n]{0,40}["'](?:\$\{?[\w.]+\}?/)?([\w./-]{1,200})["']"""


class Gradle:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._scripts: dict[str, Script | None] = {}
        self._conventions: dict[str, list[Script]] = {}

    def build_in(self, folder: str) -> Build | None:
        own = self._script_in(folder, "build") or self._script_in(folder, "settings")
        if not own:
            return None
        folders = self._folders_to_root(folder)
        scripts = [each for above in folders for each in self._with_applied(above, folders[-1])]
        variables, from_catalog = self._variables(folders, scripts)
        conventions = self._convention_plugins(folders[-1])
        nearest_first = [*([script] for script in scripts), conventions]
        scripts += conventions

        def lookup(name: str) -> Fact | None:
            if not name.startswith(FILE_PREFIX):
                in_a_map = name.partition(".")[2]  # guava, for versions.guava
                return variables.get(name) or (variables.get(in_a_map) if in_a_map != "version" else None)
            paths = (joined(above, name.removeprefix(FILE_PREFIX)) for above in folders)
            texts = ((path, self._read(path).decode("utf-8-sig", errors="replace").strip()) for path in paths)
            return next((Fact(text[:200], f"{path}:1") for path, text in texts if text), None)

        def resolved(fact: Fact | None) -> Fact | None:
            try:
                return as_version(fact and expand(fact, lookup))
            except Refused:  # scopes are not told apart here, so sound scripts can seem to go round in circles
                return None

        declared = [*statements.declared_dependencies(scripts), *statements.dependencies_in_variables(variables)]
        settings = self._script_in(folders[-1], "settings")
        name = next((fact.value for fact in settings.values(r"\brootProject\.name ?=")), "") if settings else ""
        group = variables["group"].value if "group" in variables else ""
        stated = chain(
            statements.stated_versions(scripts),
            map(lookup, statements.usual_version_sources(name, group)),
            statements.shipped_versions([*scripts, *self._android_apps(folders[-1])]),
        )
        return Build(
            version=next(filter(None, map(resolved, stated)), None),
            java=statements.lowest_java_level(nearest_first, resolved),
            dependencies=(
                *(each._replace(version=version) for each in declared if (version := resolved(each.version))),
                *from_catalog,
            ),
            group=group,
            name=name,
            file=own.path,
        )

    def _read(self, path: str) -> bytes:
        return read_build_file(self._snapshot, path) or b""

    def _script(self, path: str) -> Script | None:
        if path not in self._scripts:
            data = read_build_file(self._snapshot, path)
            self._scripts[path] = None if data is None else Script(path, data)
        return self._scripts[path]

    def _script_in(self, folder: str, stem: str) -> Script | None:
        return self._script(joined(folder, f"{stem}.gradle")) or self._script(joined(folder, f"{stem}.gradle.kts"))

    def _folders_to_root(self, folder: str) -> list[str]:
        """The root of a build is the nearest folder with settings."""
        folders = []
        for above in folders_upward(folder):
            folders.append(above)
            if self._script_in(above, "settings"):
                break
        return folders

    def _with_applied(self, folder: str, root: str) -> list[Script]:
        script = self._script_in(folder, "build")
        if not script:
            return []
        scripts = [script]
        for applying in scripts:
            for name in re.findall(_APPLIED, applying.text)[:MAX_SHARED_SCRIPTS]:
                applied = self._script(joined(folder, name)) or self._script(joined(root, name))
                if applied and applied not in scripts and len(scripts) <= MAX_SHARED_SCRIPTS:
                    scripts.append(applied)
        return scripts

    def _android_apps(self, root: str) -> list[Script]:
        """The scripts of the modules that the settings include as `:app` or below it."""
        settings = self._script_in(root, "settings")
        modules = re.findall(r"""["']:?(app(?::[\w-]+)?)["']""", settings.text)[:MAX_SHARED_SCRIPTS] if settings else []
        return [script for name in modules for script in self._with_applied(joined(root, name.replace(":", "/")), root)]

    def _convention_plugins(self, root: str) -> list[Script]:
        if root not in self._conventions:
            paths = [
                path for name in ("buildSrc", "build-logic") for path in self._snapshot.paths_under(joined(root, name))
            ]
            plugins = [path for path in paths if "/src/main/" in path and path.endswith((".gradle", ".gradle.kts"))]
            self._conventions[root] = list(filter(None, map(self._script, plugins[:MAX_SHARED_SCRIPTS])))
        return self._conventions[root]

    def _variables(self, folders: list[str], scripts: list[Script]) -> tuple[dict[str, Fact], list[Dependency]]:
        """The values that scripts can refer to, and the libraries of the version catalog."""
        path = joined(folders[-1], "gradle/libs.versions.toml")
        data = self._read(path)
        variables, libraries = gradle_files.catalog(path, data) if data else ({}, [])
        for folder in reversed(folders):
            for path in (joined(folder, name) for name in _PROPERTY_FILES):
                variables |= gradle_files.properties(path, self._read(path))
        assigned: dict[str, Fact] = {}
        for name, fact in (variable for script in scripts for variable in script.variables()):
            # `version = ...` stands in many blocks, and `a = "$a-SNAPSHOT"` builds on an earlier value.
            is_a_task_group = name == "group" and "." not in fact.value
            if name != "version" and f"${{{name}}}" not in fact.value and not is_a_task_group:
                assigned.setdefault(name, fact)
        return variables | assigned, libraries
