"""The snippets of docs/build-tools.md, run offline by the real Maven and Gradle."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from junitparser import JUnitXml

from hosting import examples
from support import java

PAGE = "docs/build-tools.md"
DEBIAN_REPOSITORY = Path("/usr/share/maven-repo")
PLUGIN_VERSIONS = sorted(DEBIAN_REPOSITORY.glob("org/codehaus/mojo/exec-maven-plugin/3.*"))
CART = "shop/src/main/java/Cart.java"
NAME = "<modelVersion>4.0.0</modelVersion><artifactId>{}</artifactId><packaging>pom</packaging>"


def build(repo, *command):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8", "errors": "replace"}
    env = {**os.environ, "PATH": path, "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1"}  # short runs start sooner
    return subprocess.run(command, cwd=repo.path, env=env, timeout=600, **options)


def assert_the_build_is_gated(repo, files, command, reports):
    repo.commit({**files, CART: java("// TODO old debt")})
    repo.git("switch", "--create", "feature")
    repo.commit({CART: java("// TODO old debt\ncount++;\n// FIXME rounding is wrong")})
    failed = build(repo, *command)
    assert (failed.returncode, failed.stdout.count("error[untracked-debt] new FIXME")) == (1, 1), failed.stdout
    assert "ExecuteException" not in failed.stdout
    [report] = repo.path.glob(reports)
    assert JUnitXml.fromfile(str(report)).failures == 1

    repo.write({CART: java("// TODO old debt\ncount++;\n// FIXME(SHOP-1) rounding is wrong")})
    passed = build(repo, *command)
    assert passed.returncode == 0, passed.stdout
    assert JUnitXml.fromfile(str(report)).failures == 0


@pytest.mark.skipif(not (shutil.which("mvn") and PLUGIN_VERSIONS), reason="needs maven and libexec-maven-plugin-java")
def test_maven(repo, tmp_path):
    plugin = re.sub("<version>.*</version>", f"<version>{PLUGIN_VERSIONS[-1].name}</version>", examples(PAGE, "xml")[0])
    group = "<groupId>shop</groupId><version>1</version>"
    files = {
        "pom.xml": f"""<project>{NAME.format("all")}{group}<modules><module>shop</module></modules>
            <build><plugins>{plugin}</plugins></build></project>""",
        "shop/pom.xml": f"<project>{NAME.format('shop')}<parent>{group}<artifactId>all</artifactId></parent></project>",
    }
    files[".mvn/jvm.config"] = examples(PAGE, "text")[0]
    settings = tmp_path / "settings.xml"
    mirror = f"<mirror><id>debian</id><mirrorOf>*</mirrorOf><url>{DEBIAN_REPOSITORY.as_uri()}</url></mirror>"
    local = f"<localRepository>{tmp_path / 'm2'}</localRepository>"
    settings.write_text(f"<settings>{local}<mirrors>{mirror}</mirrors></settings>")
    maven = ["mvn", "--batch-mode", "--offline", "-Daether.offline.protocols=file", "--settings", settings, "verify"]
    assert_the_build_is_gated(repo, files, maven, "**/target/surefire-reports/TEST-*.xml")

    repo.git("restore", CART)
    assert build(repo, *maven, "-Dsatdgate.skip").returncode == 0


@pytest.mark.skipif(not shutil.which("gradle"), reason="needs gradle")
@pytest.mark.parametrize(("language", "script"), [("groovy", "build.gradle"), ("kotlin", "build.gradle.kts")])
def test_gradle(repo, tmp_path, language, script):
    gradle = [shutil.which("gradle"), "--offline", "--no-daemon", "--gradle-user-home", tmp_path / "gradle"]
    if language == "kotlin" and "Kotlin:" not in build(repo, *gradle, "--version").stdout:
        pytest.skip("this Gradle has no Kotlin")
    files = {script: 'plugins { id("base") }\n' + examples(PAGE, language)[0], "settings.gradle": ""}
    assert_the_build_is_gated(repo, files, [*gradle, "check"], "**/build/test-results/**/TEST-*.xml")
