"""What the name in "when we upgrade to Jackson 2" stands for: dependencies of the build, or the project itself."""

import re

from satdgate.facts.builds.model import Build, Dependency
from satdgate.facts.version_order import release_numbers

_NAMES_NO_PRODUCT = {"apache", "eclipse", "parent", "main", "root", "project", "pom", "build", "aggregator"}
_ANDROID_LEVEL = {"api", "sdk", "minsdk", "minsdkversion", "androidapi", "androidsdk", "minapi"}
_PRODUCT_IN_A_PACKAGE = r"(?:\A|/)(?:org|com|io|net)/(?:apache/|eclipse/|google/)?(\w+)/"
_MAIN_ARTIFACTS = ("", "core", "bom", "api", "starterparent", "all", "client", "clients")


def dependencies_named(name: str, build: Build) -> list[Dependency]:
    """Those that the name fits best: Jackson is jackson-core before it is jackson-datatype-money."""
    words = _words(name)
    product = "minsdk" if "".join(words) in _ANDROID_LEVEL else "".join(_product_words(name))
    foreign = [each for each in build.dependencies if product and not (each.group and each.group == build.group)]
    main_names = {product + suffix for suffix in _MAIN_ARTIFACTS}
    named = [each for each in foreign if "".join(_words(each.artifact)) in main_names]
    return (
        [each for each in named if each.group]
        or named
        or [each for each in foreign if "".join(_words(each.group)[-len(words) :]) == product]
        or [each for each in foreign if product in _words(each.group) and _words(each.artifact)[:1] == [product]]
    )


def is_the_project(name: str, build: Build, path: str) -> bool:
    """Jackson is, in jackson-databind, whose namesakes are released with it. Kafka is not, in spring-kafka."""
    if _product_words(name) == _product_words(build.name):
        return True
    package = re.search(_PRODUCT_IN_A_PACKAGE, path)
    words = (*_words(build.name), *_words(build.group)[1:], *(package.groups() if package else ()))
    own_words = {word.rstrip("0123456789") for word in words} - {"android"}
    if not own_words.issuperset(_product_words(name)) and "".join(_words(name)) not in own_words:
        return False
    own_series = build.version and release_numbers(build.version.value)[:2]
    return all(release_numbers(each.version.value)[:2] == own_series for each in dependencies_named(name, build))


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", name.lower())


def _product_words(name: str) -> list[str]:
    return [word for word in _words(name) if word not in _NAMES_NO_PRODUCT] or _words(name)
