"""Whether the version, Java level or dependency that a debt waits for has come."""

import re

from satdgate.facts.builds.model import Build, Dependency, Fact
from satdgate.facts.version_order import compare, java_level, release_numbers
from satdgate.results import Waits

_NAMES_NO_PRODUCT = {"apache", "eclipse", "parent", "main", "root", "project", "pom", "build", "aggregator"}
_ANDROID_LEVEL = {"api", "sdk", "minsdk", "minsdkversion", "androidapi", "androidsdk", "minapi"}
_NO_REAL_MAJOR = (999,)  # a placeholder, as in 999-SNAPSHOT, or a year
_PRODUCT_IN_A_PACKAGE = r"(?:\A|/)(?:org|com|io|net)/(?:apache/|eclipse/|google/)?(\w+)/"
_MAIN_ARTIFACTS = ("", "core", "bom", "api", "starterparent", "all", "client", "clients")


def decide(waits: Waits, build: Build, path: str = "") -> Waits:
    """Fills in `met` and `because`. A "dependency" that turns out to be the project's own name becomes a version."""
    if waits.kind == "java":
        return _decide_java(waits, build)
    if waits.kind == "dependency":
        words = _words(waits.dependency or "")
        matching = _matching(words, build)
        if not _names_the_project(words, matching, build, path):
            return (
                _decide_dependency(waits, matching)
                if matching
                else _unknown(waits, build, f"a version of {waits.dependency}")
            )
        waits = waits._replace(kind="version", dependency=None)
    if not build.version:
        return _unknown(waits, build, "the project's version")
    because = f"the project is at {_cited(build.version)}"
    if release_numbers(build.version.value) >= _NO_REAL_MAJOR > release_numbers(waits.value):
        return waits._replace(met=None, because=f"{because}, which is not numbered like {waits.value}")
    if leads_up_to(build, waits):
        because += f", which comes before the release of {waits.value}"
    return waits._replace(met=_has_reached(build.version.value, waits), because=because)


def leads_up_to(build: Build, waits: Waits) -> bool:
    """Whether the project is at a snapshot or candidate of the very version that the debt waits for."""
    if waits.kind != "version" or not build.version or _has_reached(build.version.value, waits):
        return False
    return _has_reached(".".join(map(str, release_numbers(build.version.value))), waits)


def _names_the_project(words: list[str], matching: list[Dependency], build: Build, path: str) -> bool:
    """ "Jackson" does in jackson-databind, whose namesakes are released with it; "Kafka" in spring-kafka does not."""
    if _product(words) == _product(_words(build.name)):
        return True
    package = re.search(_PRODUCT_IN_A_PACKAGE, path)
    own_series = build.version and release_numbers(build.version.value)[:2]
    is_in_step = all(release_numbers(each.version.value)[:2] == own_series for each in matching)
    own_words = {
        word.rstrip("0123456789")
        for word in (*_words(build.name), *_words(build.group)[1:], *(package.groups() if package else ()))
    } - {"android"}
    return is_in_step and ({*_product(words)} <= own_words or "".join(words) in own_words)


def _has_reached(version: str, waits: Waits) -> bool:
    wanted = waits.value.lower()
    if not waits.is_exclusive:
        return compare(version, wanted.replace(".x", "")) >= 0
    if waits.kind == "version" and not wanted.endswith(".x") and "." in wanted:
        return compare(version, wanted) > 0
    series = release_numbers(wanted)  # 3.5 is still Spark 3
    return release_numbers(version)[: len(series)] > series


def _decide_java(waits: Waits, build: Build) -> Waits:
    level, wanted = build.java and java_level(build.java.value), java_level(waits.value)
    if not build.java or not level or not wanted:
        return _unknown(waits, build, "the Java level")
    met = level > wanted if waits.is_exclusive else level >= wanted
    return waits._replace(met=met, because=f"the project needs Java {level} ({build.java.source})")


def _decide_dependency(waits: Waits, matching: list[Dependency]) -> Waits:
    """Where the name fits several artifacts, one that lags behind decides."""
    lagging = [each for each in matching if not _has_reached(each.version.value, waits)]
    shown = (lagging or matching)[0]
    return waits._replace(met=not lagging, because=f"{shown.artifact or shown.group} is at {_cited(shown.version)}")


def _matching(words: list[str], build: Build) -> list[Dependency]:
    """The dependencies that a name fits best: Jackson is jackson-core before it is jackson-datatype-money."""
    name = "".join(words)
    name = "minsdk" if name in _ANDROID_LEVEL else "".join(_product(words))
    foreign = [each for each in build.dependencies if name and not (each.group and each.group == build.group)]
    main_names = {name + suffix for suffix in _MAIN_ARTIFACTS}
    named = [each for each in foreign if "".join(_words(each.artifact)) in main_names]
    return (
        [each for each in named if each.group]
        or named
        or [each for each in foreign if "".join(_words(each.group)[-len(words) :]) == name]
        or [each for each in foreign if name in _words(each.group) and _words(each.artifact)[:1] == [name]]
    )


def _unknown(waits: Waits, build: Build, what: str) -> Waits:
    if build.refusal:
        return waits._replace(met=None, because=build.refusal)
    cause = f"{build.file} does not plainly state" if build.file else "there is no Maven or Gradle build to state"
    return waits._replace(met=None, because=f"{cause} {what}")


def _cited(fact: Fact) -> str:
    return f"{fact.value} ({fact.source})"


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", name.lower())


def _product(words: list[str]) -> list[str]:
    return [word for word in words if word not in _NAMES_NO_PRODUCT] or words
