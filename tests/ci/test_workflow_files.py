"""The action, the project's workflow and the set-ups in the docs, through the linters that know them."""

import os
import re
import shutil
import subprocess
import sysconfig

import pytest

from support import PROJECT

WORKFLOW = ".github/workflows/test.yml"


def lint(program, *arguments):
    found = shutil.which(program, path=os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]))
    if not found:
        pytest.skip(f"{program} is not installed")
    done = subprocess.run([found, *arguments], cwd=PROJECT, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr


def examples(folder, first_line):
    """Writes out the examples in docs/ci.md that begin with this line."""
    texts = re.findall(f"```yaml\n({re.escape(first_line)}.*?)```", (PROJECT / "docs/ci.md").read_text("utf-8"), re.S)
    assert texts
    paths = [folder / f"{number}.yml" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def test_actionlint(tmp_path):
    lint("actionlint", WORKFLOW, *examples(tmp_path, "# .github/workflows/"))


def test_zizmor():
    lint("zizmor", "--offline", "--persona=pedantic", "--strict-collection", "action.yml", WORKFLOW)


def test_shellcheck():
    lint("shellcheck", "action/run.sh")


def test_the_action_fits_githubs_schema():
    lint("check-jsonschema", "--builtin-schema=vendor.github-actions", "action.yml")


def test_the_gitlab_set_up_fits_gitlabs_schema(tmp_path):
    lint("check-jsonschema", "--builtin-schema=vendor.gitlab-ci", *examples(tmp_path, "# .gitlab-ci.yml"))
