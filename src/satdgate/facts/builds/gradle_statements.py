"""The statements by which Gradle scripts give a version, a Java level or a dependency."""

import re
from collections.abc import Callable, Iterator

from satdgate.facts.builds.gradle_script import FILE_PREFIX, Script, template_of
from satdgate.facts.builds.model import Dependency, Fact, named_by_variable
from satdgate.facts.version_order import java_level

_SETS = r"(?:[ \t]{0,40}=(?!=)|\.set\(|\(|[ \t](?=[\w'\"]))"
_VERSION = rf"(?:^|[{{;])[ \t]{{0,40}}(?:(?:root)?[pP]roject\.|it\.)?(?:version|setVersion){_SETS}"
_PROJECT_BLOCK = re.compile(r"allprojects|subprojects|configure\b|afterEvaluate")
# In the order in which they count: a toolchain says which JDK compiles, and these others for which Java.
_JAVA_SETTINGS = (
    rf"\boptions\.release{_SETS}",
    rf"\b(?:source|target)Compatibility{_SETS}",
    rf"\blanguageVersion{_SETS}(?=\s*JavaLanguageVersion)|\bjvmToolchain\(",
)
_NOT_THE_MAIN_CODE = r"(?i)compile(?:\w*test|jmh|module|java\d)|\btest\b|\b(?:java|jdk)\d+\b"
_COORDINATES = (
    r"""["'](?P<group>[\w.-]{1,100}):(?P<artifact>[\w.-]{1,100}):(?P<version>[^"':@\s]{1,100})[^"'\n]{0,50}["']"""
)
_NAMED_COORDINATES = (
    r"""\bgroup ?[:=] ?["'](?P<group>[\w.-]{1,100})["'],\s{0,80}name ?[:=] ?["'](?P<artifact>[\w.-]{1,100})["'],"""
    r"""\s{0,80}version ?[:=] ?["'](?P<version>[^"'\n]{1,100})["']"""
)
_PLUGIN = (
    r"""\bid[ (]["'](?P<group>[\w.-]{1,100})["']\)? version[ (]["'](?P<version>[^"'\n]{1,100})["'](?P<artifact>)"""
)


def stated_versions(scripts: list[Script]) -> Iterator[Fact]:
    for script in scripts:
        for match, source in script.matches(rf"{_VERSION}(?P<rest>[^\n;]{{1,500}})"):
            template = template_of(match["rest"])
            if template is not None and all(map(_PROJECT_BLOCK.search, script.blocks_around(match.start("rest")))):
                yield Fact(template, source)


def usual_version_sources(name: str, group: str) -> Iterator[str]:
    """Where a script computes the version, it mostly starts from one of these variables or files."""
    yield from ("version", "VERSION_NAME", "projectVersion", "releaseVersion", "VERSION")
    for product in filter(None, (name, name.partition("-")[0], group.rpartition(".")[2])):
        yield from (f"{product}.version", f"{product}Version")
    yield from (f"{FILE_PREFIX}{file}" for file in ("version.txt", "version", "VERSION"))


def shipped_versions(scripts: list[Script]) -> Iterator[Fact]:
    """That of an Android app, which its library modules share, or of a jar's manifest."""
    for script in scripts:
        yield from script.values(rf"""\bversionName{_SETS}|["']Implementation-Version["'] ?(?::|to)""")


def lowest_java_level(groups: list[list[Script]], resolved: Callable[[Fact], Fact | None]) -> Fact | None:
    """Where scripts set several, for a task or a subproject each, only the lowest surely holds."""
    for setting in _JAVA_SETTINGS:
        for scripts in groups:
            stated = (fact for script in scripts for fact in script.values(setting, outside=_NOT_THE_MAIN_CODE))
            if levels := list(filter(None, map(resolved, stated))):
                return min(levels, key=lambda fact: java_level(fact.value) or 0)
    return None


def declared_dependencies(scripts: list[Script]) -> Iterator[Dependency]:
    for script in scripts:
        for pattern in (_COORDINATES, _NAMED_COORDINATES, _PLUGIN):
            for match, source in script.matches(pattern):
                version = template_of(f'"{match["version"]}"') or ""
                yield Dependency(match["group"], match["artifact"], Fact(version, source))
        yield from (Dependency("", "minSdk", fact) for fact in script.values(rf"\bminSdk(?:Version)?{_SETS}"))


def dependencies_in_variables(variables: dict[str, Fact]) -> Iterator[Dependency]:
    return (Dependency("", artifact, fact) for name, fact in variables.items() if (artifact := named_by_variable(name)))
