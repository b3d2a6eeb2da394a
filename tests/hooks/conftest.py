import os
import subprocess
import sysconfig

import pytest
import yaml

from support import PROJECT, java


@pytest.fixture(autouse=True)
def hook_tools(tmp_path, monkeypatch):
    """satdgate, pre-commit and prek come from this environment, and keep their caches in the test's folder."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("PREK_HOME", str(tmp_path / "prek"))
    monkeypatch.delenv("SKIP", raising=False)


@pytest.fixture
def hook_config():
    """The published hooks with these ids, run from this environment instead of one that takes a while to build."""
    published = {hook["id"]: hook for hook in yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_bytes())}

    def config(*ids):
        hooks = [{**published[hook_id], "language": "system"} for hook_id in ids]
        return {".pre-commit-config.yaml": yaml.safe_dump({"repos": [{"repo": "local", "hooks": hooks}]})}

    return config


@pytest.fixture
def manager():
    """The hook manager. A test parametrizes this name to run under prek too."""
    return "pre-commit"


@pytest.fixture
def manage(repo, manager):
    def run(*arguments):
        return subprocess.run(
            [manager, *arguments], cwd=repo.path, capture_output=True, encoding="utf-8", errors="replace", timeout=300
        )

    return run


@pytest.fixture
def gated(repo, hook_config, manage):
    """A repository with one commit, which holds old debt, and the hook installed."""
    repo.commit({**hook_config("satdgate"), "src/Cart.java": java(""), "src/Old.java": java("// TODO old debt", "Old")})
    assert manage("install", "-t", "pre-commit", "-t", "pre-merge-commit", "-t", "pre-push").returncode == 0
    return repo
