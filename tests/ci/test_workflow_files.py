"""The action, the project's workflow and the set-ups in the docs, through the linters that know them."""

import os
import shutil
import subprocess
import sysconfig

import pytest

from hosting import examples
from satdgate.changes.git import Repository
from satdgate.cli.ci_jobs import job
from support import PROJECT

WORKFLOW = ".github/workflows/test.yml"
SOURCES = ("https://github.com/a/b", "https://example.org/b.git")


def lint(program, *arguments):
    found = shutil.which(program, path=os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]))
    if not found:
        pytest.skip(f"{program} is not installed")
    done = subprocess.run([found, *arguments], cwd=PROJECT, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr


def saved(folder, texts):
    assert texts
    paths = [folder / f"{number}.yml" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def test_actionlint(tmp_path, repo):
    in_the_docs = [text for text in examples("docs/ci.md", "yaml") if "runs-on" in text]
    from_init = [job("github", {"repo": url, "rev": "v1"}, Repository(repo.path)).text for url in SOURCES]
    lint("actionlint", WORKFLOW, *saved(tmp_path, in_the_docs + from_init))


def test_zizmor():
    lint("zizmor", "--offline", "--persona=pedantic", "--strict-collection", "action.yml", WORKFLOW)


def test_shellcheck():
    lint("shellcheck", "action/run.sh", ".ci/run")


def test_the_action_fits_githubs_schema():
    lint("check-jsonschema", "--builtin-schema=vendor.github-actions", "action.yml")


def test_the_gitlab_set_up_fits_gitlabs_schema(tmp_path):
    jobs = [text for text in examples("docs/ci.md", "yaml") if "codequality" in text]
    lint("check-jsonschema", "--builtin-schema=vendor.gitlab-ci", *saved(tmp_path, jobs))
