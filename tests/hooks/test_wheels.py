"""No platform needs a compiler: uv resolves the dependencies for each, with source releases ruled out."""

import os
import subprocess
import sys

import pytest
from uv import find_uv_bin

from support import PROJECT

pytestmark = pytest.mark.skipif(
    not os.environ.get("SATDGATE_TEST_FULL_INSTALL"), reason="needs the network: set SATDGATE_TEST_FULL_INSTALL=1"
)

RUNTIMES = {"ai-edge-litert", "lightgbm"}
PLATFORMS = {  # the oldest Python 3, and the runtimes that have no build
    "x86_64-manylinux_2_28": (10, set()),
    "aarch64-manylinux_2_28": (10, set()),
    "aarch64-apple-darwin": (10, set()),
    "x86_64-apple-darwin": (10, {"ai-edge-litert"}),
    "x86_64-pc-windows-msvc": (10, set()),
    "aarch64-pc-windows-msvc": (12, {"lightgbm"}),
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_dependency_has_a_wheel(platform):
    oldest, absent = PLATFORMS[platform]
    resolve = [find_uv_bin(), "pip", "compile", "--only-binary=:all:", "--no-header", "--no-annotate", "pyproject.toml"]
    for minor in range(oldest, 16):
        target = [f"--python={sys.executable}", f"--python-platform={platform}", f"--python-version=3.{minor}"]
        done = subprocess.run([*resolve, *target], cwd=PROJECT, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        names = {line.partition("==")[0] for line in done.stdout.splitlines()}
        assert RUNTIMES - names == absent | ({"ai-edge-litert"} if minor >= 15 else set())
