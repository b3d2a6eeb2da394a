import os

import pytest
from hypothesis import settings

from support import Repo

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

_FROM_OUTSIDE = ("GIT_", "GITHEAD_", "GITHUB_", "GITLAB_", "CI_", "PRE_COMMIT", "JENKINS_")


@pytest.fixture(scope="session", autouse=True)
def isolated_environment():
    """No git setting, hook variable or CI variable of whoever runs the tests reaches them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(_FROM_OUTSIDE)]:
            patch.delenv(name)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("SATDGATE_DEBUG", "1")
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "Test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.org")
        yield


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")
