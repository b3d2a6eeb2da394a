"""The jobs that `init --ci` gives. Their scripts are run, with this environment in place of the download."""

import json
import os
import re
import subprocess
import sysconfig

import pytest
import yaml
from junitparser import JUnitXml

from hosting import ZEROS, examples
from support import Repo

SOURCE = ("--repo", "https://HOST/OWNER/satdgate.git", "--rev", "COMMIT")
WORKFLOW = ".github/workflows/satdgate.yml"
NO_DOWNLOAD = 'pip() { :; }\nuvx() { while [ "$1" != satdgate ]; do shift; done; "$@"; }\n'

needs_a_posix_shell = pytest.mark.skipif(os.name == "nt", reason="the jobs run on Linux")


def printed_job(repo, service):
    return repo.satdgate("init", "--ci", service, *SOURCE).stdout.split("\n\n", 2)[2]


def run(job, script, **variables):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    env = {**os.environ, **job.env, "PATH": path, **variables}
    command = ["sh", "-ec", NO_DOWNLOAD + script]
    done = subprocess.run(command, cwd=job.clone.path, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 1, done.stdout + done.stderr
    assert JUnitXml.fromfile(str(job.clone.path / "satdgate-junit.xml")).failures == 1
    return done.stdout


def test_the_docs_show_what_init_gives(repo):
    repo.satdgate("init", "--ci", "github", "--repo", "git@github.com:OWNER/satdgate.git", "--rev", "COMMIT")
    assert f"# {WORKFLOW}\n{(repo.path / WORKFLOW).read_text()}" in examples("docs/ci.md", "yaml")
    assert f"# .gitlab-ci.yml\n{printed_job(repo, 'gitlab')}" in examples("docs/ci.md", "yaml")
    assert printed_job(repo, "jenkins") in examples("docs/ci.md", "groovy")


def test_the_workflow_names_the_default_branch_and_is_never_overwritten(repo):
    repo.commit()
    repo.git("branch", "--move", "master")
    repo.git("switch", "--create", "add-the-gate")
    repo.satdgate("init", "--ci", "github", *SOURCE)
    assert 'branches: ["master"]' in (repo.path / WORKFLOW).read_text()
    repo.write({WORKFLOW: "ours"})
    assert f"kept {WORKFLOW}" in repo.satdgate("init", "--ci", "github", *SOURCE).stdout
    assert (repo.path / WORKFLOW).read_text() == "ours"


def test_a_clone_stands_for_its_origin_without_the_password(repo, tmp_path):
    clone = Repo(tmp_path / "clone")
    commit = clone.commit({".pre-commit-hooks.yaml": "[]"})
    assert "CI cannot fetch" in repo.satdgate("init", "--ci", "gitlab", "--repo", clone.path).stdout
    clone.git("remote", "add", "origin", "https://kim:secret@example.org/satdgate.git")
    printed = repo.satdgate("init", "--ci", "gitlab", "--repo", clone.path).stdout
    assert f"git+https://example.org/satdgate.git@{commit}" in printed
    assert "CI cannot fetch" not in printed


@needs_a_posix_shell
def test_the_workflow_that_runs_uvx(repo, host, tmp_path):
    repo.satdgate("init", "--ci", "github", *SOURCE)
    script = yaml.safe_load((repo.path / WORKFLOW).read_bytes())["jobs"]["satdgate"]["steps"][-1]["run"]
    assert "::error file=Mine.java" in run(host.pull_request(), script, GITHUB_STEP_SUMMARY=str(tmp_path / "summary"))
    assert "satdgate failed" in (tmp_path / "summary").read_text(encoding="utf-8")


@needs_a_posix_shell
def test_the_gitlab_job_starts_no_pipeline_of_its_own_and_shows_no_false_fix(repo, host):
    definition = yaml.safe_load(printed_job(repo, "gitlab"))["satdgate"]
    assert not {"rules", "only", "allow_failure"} & set(definition)

    def quality_report(job):
        run(job, "\n".join(definition["script"]))
        report = json.loads((job.clone.path / definition["artifacts"]["reports"]["codequality"]).read_bytes())
        return {finding["location"]["path"] for finding in report}

    assert quality_report(host.push("main", host.fork, host.main, "gitlab")) == set()
    assert quality_report(host.push("feature", ZEROS, host.feature, "gitlab")) == {"Mine.java"}
    assert quality_report(host.gitlab(host.feature, MERGE_REQUEST_DIFF_BASE_SHA=host.fork)) == {"Mine.java"}


@needs_a_posix_shell
@pytest.mark.parametrize("variables", [{"CHANGE_TARGET": "main"}, {"BRANCH_NAME": "feature"}])
def test_the_jenkins_stage(repo, host, variables):
    script = re.search("(?s)'''(.*)'''", printed_job(repo, "jenkins"))[1]
    assert "TODO mine" in run(host.jenkins(host.feature, **variables), script)
