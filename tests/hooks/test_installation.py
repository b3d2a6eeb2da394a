"""satdgate installed outside the checkout: from a wheel, and by pre-commit from a local git URL.

To work offline, the new environments borrow this one's dependencies. With SATDGATE_TEST_FULL_INSTALL set they fetch
their own, which also shows that none is undeclared.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from urllib.parse import unquote

import pytest
import yaml
from uv import find_uv_bin

from support import PROJECT, Repo, java

BORROWING = {
    "PYTHONPATH": os.pathsep.join({sysconfig.get_path("purelib"), sysconfig.get_path("platlib")}),
    "PIP_NO_INDEX": "1",
    "PIP_NO_DEPS": "1",
    "PIP_IGNORE_INSTALLED": "1",
    "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one backwards
}
INSTALLING = {} if os.environ.get("SATDGATE_TEST_FULL_INSTALL") else BORROWING
CHANGED = java("// TODO check for null\ncount += size();\n// This is an ugly hack, and should be rewritten.\ncount++;")


def run(*command, cwd=None):
    environment = {**os.environ, **INSTALLING}
    return subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", errors="replace", timeout=1800
    )


def succeed(*command, cwd=None):
    done = run(*command, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The project as it stands in the work tree, committed to a repository of its own."""
    clone = Repo(tmp_path_factory.mktemp("source") / "satdgate clone")
    for name in ("src", "models"):
        shutil.copytree(PROJECT / name, clone.path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitattributes", ".gitignore", ".pre-commit-hooks.yaml"):
        shutil.copy(PROJECT / name, clone.path)
    clone.git("add", ".")
    clone.commit()
    return clone


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, clone.path)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """One environment for all tests: returns a function that installs satdgate in it and gives its command."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")

    def install(source):
        pip = (sys.executable, "-m", "pip", "--python", shutil.which("python", path=scripts))
        subprocess.run([*pip, "uninstall", "--yes", "satdgate"], check=True, capture_output=True)
        succeed(*pip, "install", "--no-compile", source)
        return shutil.which("satdgate", path=scripts)

    return install


def assert_every_model_ran(report):
    tagged, untagged = report["debts"]
    assert tagged["advice"]
    assert untagged["tag"] is None
    assert report["files"][0]["readability"]


def test_the_wheel_holds_the_models_and_no_training_code(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    models = {f"satdgate/{path.relative_to(PROJECT).as_posix()}" for path in (PROJECT / "models").glob("*/*")}
    assert models < names
    assert {name.split("/")[0].split("-")[0] for name in names} == {"satdgate"}


def test_a_wheel_runs_with_its_models_and_init_hooks_up_the_installed_command(environment, wheel, repo):
    command = environment(wheel)
    repo.commit({"Cart.java": java("")})
    repo.stage({"Cart.java": CHANGED})
    assert_every_model_ran(json.loads(run(command, "check", "--format", "json", cwd=repo.path).stdout))

    succeed(command, "init", cwd=repo.path)
    repo.git("add", ".")
    assert "error[untracked-debt]" in run(sys.executable, "-m", "pre_commit", "run", cwd=repo.path).stdout


def test_init_finds_the_clone_that_satdgate_was_installed_from(environment, clone, repo):
    succeed(environment(clone.path), "init", cwd=repo.path)
    [entry] = yaml.safe_load((repo.path / ".pre-commit-config.yaml").read_bytes())["repos"]
    assert (entry["repo"], entry["rev"]) == (clone.path.as_posix(), clone.git("rev-parse", "HEAD").stdout.strip())


def test_pre_commit_installs_the_hook_from_a_git_url(environment, clone, repo):
    succeed(environment(f"git+{clone.path.as_uri()}"), "init", cwd=repo.path)
    config = yaml.safe_load((repo.path / ".pre-commit-config.yaml").read_bytes())
    assert unquote(config["repos"][0]["repo"]) == unquote(clone.path.as_uri())
    config["repos"][0]["hooks"][0]["args"] = ["--report", "json=build/report.json"]
    repo.commit({".pre-commit-config.yaml": yaml.safe_dump(config), "Cart.java": java("")})
    succeed(sys.executable, "-m", "pre_commit", "install", "--install-hooks", cwd=repo.path)

    repo.stage({"Cart.java": CHANGED})
    refused = repo.git("commit", "--message", "A change", check=False, env=INSTALLING)
    assert (refused.returncode, "error[untracked-debt]" in refused.stderr) == (1, True)
    assert_every_model_ran(json.loads((repo.path / "build" / "report.json").read_bytes()))


@pytest.mark.skipif(bool(INSTALLING), reason="needs the network: set SATDGATE_TEST_FULL_INSTALL=1")
def test_one_uv_command_installs_it_with_the_oldest_versions_that_it_allows(clone, repo, tmp_path, monkeypatch):
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    resolve = (find_uv_bin(), "pip", "compile", "--python", sys.executable, "--only-binary", ":all:")
    oldest = tmp_path / "oldest.txt"
    oldest.write_text(succeed(*resolve, "--resolution", "lowest-direct", PROJECT / "pyproject.toml"))
    succeed(find_uv_bin(), "tool", "install", "--python", sys.executable, "--constraints", oldest, clone.path)
    command = shutil.which("satdgate", path=tmp_path / "bin")
    repo.commit({"Cart.java": java("")})
    succeed(command, "init", "--git-hook", cwd=repo.path)
    repo.stage({"Cart.java": CHANGED})
    assert "error[untracked-debt]" in repo.git("commit", "--message", "A change", check=False).stderr
    assert_every_model_ran(json.loads(run(command, "check", "--format", "json", cwd=repo.path).stdout))
