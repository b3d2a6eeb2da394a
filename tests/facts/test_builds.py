"""What is read from Maven's and Gradle's files, and what is refused."""

from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satdgate.facts.builds import Builds
from satdgate.facts.milestones import decide
from satdgate.results import Waits


class Files(dict):
    def read(self, path):
        content = self.get(path)
        return dedent(content).encode() if isinstance(content, str) else content

    def paths_under(self, folder):
        return [path for path in self if path.startswith(f"{folder}/")]


def build(files, path="core/src/main/java/Cart.java"):
    return Builds(Files(files)).of(path)


def pom(body, artifact="shop"):
    return f'<project xmlns="http://maven.apache.org/POM/4.0.0"><artifactId>{artifact}</artifactId>\n{body}</project>'


def child(parent="shop", more="", version="<version>${revision}</version>", artifact="core"):
    return pom(f"<parent><artifactId>{parent}</artifactId>{version}{more}</parent>", artifact)


def dependency(group, artifact, version):
    return f"<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version></dependency>"  # noqa: E501


REVISION = "<version>${revision}</version>\n<properties><revision>3.1</revision></properties>"


@pytest.mark.parametrize(
    ("files", "version"),
    [
        ({"pom.xml": pom("<!-- <version>1</version> -->\n<version> 3.1 </version>")}, ("3.1", "pom.xml:3")),
        ({"pom.xml": pom("<parent><version>9</version></parent>\n<version>3.1</version>")}, ("3.1", "pom.xml:3")),
        ({"core/pom.xml": child(version="<version>3.1</version>")}, ("3.1", "core/pom.xml:2")),
        ({"pom.xml": pom(REVISION), "core/pom.xml": child()}, ("3.1", "pom.xml:3")),
        ({"pom.xml": pom(REVISION), "core/pom.xml": pom("<version>0.2</version>")}, ("0.2", "core/pom.xml:2")),
        (
            {"up/pom.xml": pom(REVISION), "core/pom.xml": child(more="<relativePath>../up</relativePath>")},
            ("3.1", "up/pom.xml:3"),
        ),
        (
            {
                "pom.xml": pom("<modules><module>parent</module></modules>", "all"),
                "parent/pom.xml": pom(REVISION),
                "core/pom.xml": child(),
            },
            ("3.1", "parent/pom.xml:3"),
        ),
        ({"pom.xml": pom(REVISION), ".mvn/maven.config": "-B\n-Drevision=4.0"}, ("4.0", ".mvn/maven.config:2")),
        ({"pom.xml": pom("<name>S&oslash;n</name><version>3.1</version>").encode("utf-16")}, ("3.1", "pom.xml:2")),
        ({"pom.xml": pom("<version>${env.VERSION}</version>")}, None),
        ({"pom.xml": pom(REVISION, "another"), "core/pom.xml": child()}, None),
        ({"build.gradle": "// version = '1'\nversion = '3.1'"}, ("3.1", "build.gradle:2")),
        ({"build.gradle": "allprojects {\n  version '3.1'\n}", "core/build.gradle": ""}, ("3.1", "build.gradle:2")),
        ({"build.gradle.kts": 'val minor = "1"\nversion = "3.$minor"'}, ("3.1", "build.gradle.kts:2")),
        ({"core/build.gradle": "", "gradle.properties": "a=b\r\nversion = 3.1\r\n"}, ("3.1", "gradle.properties:2")),
        (
            {"build.gradle.kts": 'version = property("release") as String', "gradle.properties": "release=3.1"},
            ("3.1", "gradle.properties:1"),
        ),
        ({"build.gradle": "version = file('v.txt').text.trim()", "v.txt": "3.1\n"}, ("3.1", "v.txt:1")),
        (
            {"build.gradle.kts": "version = libs.versions.my.shop.get()", "gradle/libs.versions.toml": '[versions]\nmy-shop = "3.1"'},  # noqa: E501
            ("3.1", "gradle/libs.versions.toml:2"),
        ),
        ({"build.gradle": "android { defaultConfig { versionName '3.1' } }"}, ("3.1", "build.gradle:1")),
        ({"build.gradle": "node {\n  version = '18.1'\n}\nplugins { id 'x' version '2.0' }"}, None),
        ({"build.gradle": "version = scmVersion.version"}, None),
        ({"build.gradle": "version = '3.' + minor()"}, None),
        ({"build.gradle": "def a = b\ndef b = a\nversion = a"}, None),
        ({}, None),
    ],
)  # fmt: skip
def test_the_version_and_its_source(files, version):
    found = build(files)
    assert (found.version, found.refusal) == (version, None)


COMPILER = "<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>{}</configuration></plugin></plugins></build>"  # noqa: E501


@pytest.mark.parametrize(
    ("files", "level"),
    [
        ({"pom.xml": pom("<properties><maven.compiler.source>1.8</maven.compiler.source></properties>")}, "1.8"),
        ({"pom.xml": pom("<properties><java.version>17</java.version></properties>")}, "17"),
        ({"pom.xml": pom("<properties><j>11</j></properties>" + COMPILER.format("<source>8</source><release>${j}</release>"))}, "11"),  # noqa: E501
        ({"build.gradle": "sourceCompatibility = JavaVersion.VERSION_1_8"}, "1.8"),
        ({"build.gradle.kts": "java { toolchain { languageVersion.set(JavaLanguageVersion.of(21)) } }"}, "21"),
        ({"build.gradle": "java.toolchain.languageVersion = JavaLanguageVersion.of(21)\noptions.release = 11"}, "11"),
        ({"build.gradle": "sourceCompatibility = 8\ntasks.named('compileJava9') {\n options.release = 9\n}"}, "8"),
        ({"build.gradle": "sourceCompatibility = 11\ncompileTestJava.options.release = 17"}, "11"),
        ({"build.gradle": "project(':cli') { options.release = 21 }\nsubprojects { options.release = 11 }"}, "11"),
        ({"settings.gradle": "", "buildSrc/src/main/kotlin/java.gradle.kts": "kotlin { jvmToolchain(17) }"}, "17"),
        ({"build.gradle": "apply from: \"$rootDir/g/java.gradle\"", "g/java.gradle": "targetCompatibility 11"}, "11"),
    ],
)  # fmt: skip
def test_the_java_level(files, level):
    assert build(files).java.value == level


MAVEN = {
    "pom.xml": pom(
        "<groupId>org.acme</groupId><version>3.1</version>\n<properties><g>31.1-jre</g><java.version>11</java.version>"
        "</properties>\n<dependencyManagement><dependencies>"
        + dependency("com.google.guava", "guava", "${g}")
        + dependency("com.fasterxml.jackson.core", "jackson-core", "2.15.2")
        + dependency("org.zalando", "jackson-datatype-money", "1.3")
        + dependency("org.slf4j", "slf4j-api", "[1.7,2)")
        + "</dependencies></dependencyManagement>",
        "shop-parent",
    )
}
CATALOG = """
    [versions]
    netty = "4.1.90.Final"
    [libraries]
    io = { module = "io.netty:netty-handler", version.ref = "netty" }
    gson = "com.google.code.gson:gson:2.10"
"""
GRADLE = {
    "build.gradle": 'api "com.google.guava:guava:$guavaVersion"\nandroid { minSdk 24 }\nversion = "3.0.0-SNAPSHOT"',
    "gradle.properties": "guavaVersion=20.0",
    "gradle/libs.versions.toml": CATALOG,
}


@pytest.mark.parametrize(
    ("files", "waits", "met", "because"),
    [
        (MAVEN, Waits("version", "3.1"), True, "the project is at 3.1 (pom.xml:2)"),
        (MAVEN, Waits("version", "3.1", is_exclusive=True), False, "3.1"),
        (MAVEN, Waits("version", "3.x"), True, "3.1"),
        (MAVEN, Waits("version", "3.x", is_exclusive=True), False, "3.1"),
        (MAVEN, Waits("version", "3.10"), False, "3.1"),
        (MAVEN, Waits("java", "1.8", is_exclusive=True), True, "the project needs Java 11 (pom.xml:3)"),
        (MAVEN, Waits("java", "11", is_exclusive=True), False, "Java 11"),
        (MAVEN, Waits("dependency", "21", dependency="Guava"), True, "guava is at 31.1-jre (pom.xml:3)"),
        (MAVEN, Waits("dependency", "31", dependency="Guava", is_exclusive=True), False, "guava"),
        (MAVEN, Waits("dependency", "2.14", dependency="Jackson"), True, "jackson-core is at 2.15.2"),
        (MAVEN, Waits("dependency", "3.0", dependency="Shop"), True, "the project is at 3.1"),
        (MAVEN, Waits("dependency", "1.0", dependency="SLF4J"), None, "pom.xml does not plainly state a version of"),
        (GRADLE, Waits("dependency", "21", dependency="Guava"), False, "guava is at 20.0 (gradle.properties:1)"),
        (GRADLE, Waits("dependency", "4.1.50", dependency="Netty"), True, "(gradle/libs.versions.toml:3)"),
        (GRADLE, Waits("dependency", "2.9", dependency="gson"), True, "(gradle/libs.versions.toml:6)"),
        (GRADLE, Waits("dependency", "21", dependency="API"), True, "minSdk is at 24"),
        (GRADLE, Waits("version", "3.0"), False, "which comes before the release of 3.0"),
        (GRADLE, Waits("java", "8"), None, "build.gradle does not plainly state the Java level"),
        ({"pom.xml": pom("<version>999-SNAPSHOT</version>")}, Waits("version", "3.0"), None, "not numbered like 3.0"),
    ],
)
def test_whether_a_condition_is_met(files, waits, met, because):
    decided = decide(waits, build(files))
    assert decided.met is met
    assert because in decided.because


LAUGHS = "".join(f"<p{n}>{f'${{p{n + 1}}}' * 10}</p{n}>" for n in range(30)) + "<p30></p30>"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"pom.xml": '<!DOCTYPE p [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + pom("&b;")}, "declares an XML entity"),
        ({"pom.xml": '<!DOCTYPE p [<!ENTITY a SYSTEM "v.txt">]>' + pom("&a;")}, "pom.xml:1 declares an XML entity"),
        (
            {"pom.xml": child("core", "<relativePath>core</relativePath>", artifact="shop"), "core/pom.xml": child()},
            "form a cycle: core/pom.xml -> pom.xml -> core/pom.xml",
        ),
        ({"pom.xml": pom("<version>${a}</version><properties><a>1${a}</a></properties>")}, "expands without end"),
        ({"pom.xml": pom(f"<version>${{p0}}</version><properties>{LAUGHS}</properties>")}, "expands without end"),
        ({"pom.xml": "<a>" * 10_000}, "more than 100 deep"),
        ({"pom.xml": pom(" " * 2**20)}, "over the limit of 1 MiB"),
        ({"pom.xml": "<project>\n<<<<<<< HEAD"}, "pom.xml is not XML that can be read"),
        ({"build.gradle": "{" * 10_000 + "version = '1'"}, "more than 100 deep"),
        ({"build.gradle": "", "gradle/libs.versions.toml": "[versions"}, "is not TOML that can be read"),
    ],
)
def test_a_hostile_or_broken_build_is_refused_with_its_cause(files, cause):
    found = build(files)
    assert found.version is None
    assert cause in found.refusal


SEEDS = {**MAVEN, **GRADLE, "core/pom.xml": child("shop-parent"), ".mvn/maven.config": "-Drevision=1"}
PIECES = ["${", "}", "{", '"', "'", "<", ">", "&", "\n", "\0", "=", "[", "]", "(", "/*", "$version", "../", "\xff", "1"]


@given(
    st.sets(st.sampled_from(sorted(SEEDS)), min_size=1),
    st.lists(st.tuples(st.integers(0, 700), st.integers(0, 9), st.sampled_from(PIECES)), max_size=4),
)
def test_damaged_build_files_give_facts_or_a_refusal(names, edits):
    files = {}
    for name in names:
        text = SEEDS[name]
        for place, length, piece in edits:
            start = place % (len(text) + 1)
            text = text[:start] + piece + text[start + length :]
        files[name] = text.encode("latin-1")
    found = build(files)
    assert found.version is None or (found.version.value[0].isdigit() and not found.refusal)
    for waits in (Waits("version", "3.0"), Waits("java", "8"), Waits("dependency", "2", dependency="Guava")):
        assert decide(waits, found).because
