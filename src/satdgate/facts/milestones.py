"""Whether the version, Java level or dependency that a debt waits for has come."""

from satdgate.facts.builds.model import Build, Fact
from satdgate.facts.product_names import dependencies_named, is_the_project
from satdgate.facts.version_order import compare, java_level, release_numbers
from satdgate.results import Waits

_NO_REAL_MAJOR = (999,)  # a placeholder, as in 999-SNAPSHOT, or a year


def decide(waits: Waits, build: Build, path: str = "") -> Waits | None:
    """Fills in `met` and `because`. None where the build shows that the reading is of no use."""
    if waits.kind == "java":
        return _decide_java(waits, build)
    if waits.dependency and not is_the_project(waits.dependency, build, path):
        return _decide_dependency(waits, waits.dependency, build)
    if waits.is_about_support:  # no build says which of the project's old versions are still supported
        return None
    if waits.is_tentative and not waits.dependency and not _is_numbered_alike(waits, build):
        return None
    return _decide_version(waits._replace(kind="version", dependency=None), build)


def leads_up_to(build: Build, waits: Waits) -> bool:
    """Whether the project is at a snapshot or candidate of the very version that the debt waits for."""
    if waits.kind != "version" or not build.version or _has_reached(build.version.value, waits):
        return False
    return _has_reached(".".join(map(str, release_numbers(build.version.value))), waits)


def _is_numbered_alike(waits: Waits, build: Build) -> bool:
    """It is of this major version or the next: in a project at 2.1, "TODO 1.18 re-test" speaks of something else."""
    if not build.version:
        return False
    return release_numbers(waits.value)[0] - release_numbers(build.version.value)[0] in (0, 1)


def _decide_version(waits: Waits, build: Build) -> Waits:
    if not build.version:
        return _unknown(waits, build, "the project's version")
    because = f"the project is at {_cited(build.version)}"
    if release_numbers(build.version.value) >= _NO_REAL_MAJOR > release_numbers(waits.value):
        return waits._replace(met=None, because=f"{because}, which is not numbered like {waits.value}")
    if leads_up_to(build, waits):
        because += f", which comes before the release of {waits.value}"
    return waits._replace(met=_has_reached(build.version.value, waits), because=because)


def _decide_java(waits: Waits, build: Build) -> Waits:
    level, wanted = build.java and java_level(build.java.value), java_level(waits.value)
    if not build.java or not level or not wanted:
        return _unknown(waits, build, "the Java level")
    met = level > wanted if waits.is_exclusive else level >= wanted
    return waits._replace(met=met, because=f"the project needs Java {level} ({build.java.source})")


def _decide_dependency(waits: Waits, name: str, build: Build) -> Waits | None:
    """Where the name fits several artifacts, one that lags behind decides."""
    named = dependencies_named(name, build)
    if not named:
        return None if waits.is_tentative and not build.refusal else _unknown(waits, build, f"a version of {name}")
    lagging = [each for each in named if not _has_reached(each.version.value, waits)]
    shown = (lagging or named)[0]
    return waits._replace(met=not lagging, because=f"{shown.artifact or shown.group} is at {_cited(shown.version)}")


def _has_reached(version: str, waits: Waits) -> bool:
    wanted = waits.value.lower()
    if not waits.is_exclusive:
        return compare(version, wanted.replace(".x", "")) >= 0
    if waits.kind == "version" and not wanted.endswith(".x") and "." in wanted:
        return compare(version, wanted) > 0
    series = release_numbers(wanted)  # 3.5 is still Spark 3
    return release_numbers(version)[: len(series)] > series


def _unknown(waits: Waits, build: Build, what: str) -> Waits:
    cause = f"{build.file} does not plainly state" if build.file else "there is no Maven or Gradle build to state"
    return waits._replace(met=None, because=build.refusal or f"{cause} {what}")


def _cited(fact: Fact) -> str:
    return f"{fact.value} ({fact.source})"
