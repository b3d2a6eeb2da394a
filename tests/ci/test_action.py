"""Runs action.yml's own shell steps, as a runner would."""

import json
import os
import re
import shlex
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
import uv
import yaml
from junitparser import JUnitXml

from hosting import ZEROS, examples
from support import PROJECT, java

pytestmark = pytest.mark.skipif(os.name == "nt", reason="on Windows the workflow runs the action itself")

ACTION = yaml.safe_load((PROJECT / "action.yml").read_text(encoding="utf-8"))
EVENTS = {
    "pull request": lambda host: host.pull_request(),
    "merge queue": lambda host: host.merge_queue(),
    "push": lambda host: host.push("feature", host.fork, host.feature),
    "new branch": lambda host: host.push("feature", ZEROS, host.feature),
    "force push": lambda host: host.force_push(),
}


class Runner:
    """Stands in for the three `uses` steps. With `cached`, the cache holds the satdgate that is being tested."""

    def __init__(self, job, *, cached=True, workspace=None, **inputs):
        self.job, self.workspace = job, workspace or job.clone.path
        self.temporary = job.clone.path.parent / "runner temp"
        self.temporary.mkdir(exist_ok=True)
        self.values = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
        self.values |= {f"inputs.{name.replace('_', '-')}": value for name, value in inputs.items()}
        self.values |= {"steps.uv.outputs.uv-path": uv.find_uv_bin(), "github.token": "the-workflows-token"}
        self.status, self.log = 0, ""
        for step in ACTION["runs"]["steps"]:
            if "run" in step and not self.status:
                self._run(step)
            elif cached and step.get("id") == "restore":
                self._restore(Path(self._expand(step["with"]["path"])))
        self.outputs = {name: self._expand(spec["value"]) for name, spec in ACTION["outputs"].items()}
        self.summary = self._file("GITHUB_STEP_SUMMARY").read_text(encoding="utf-8")

    def _restore(self, folder):
        python = folder / "venv/bin/python"
        python.parent.mkdir(parents=True, exist_ok=True)
        python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
        python.chmod(0o755)
        (folder / "complete").touch()

    def _expand(self, text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda expression: self.values.get(expression[1], ""), text)

    def _file(self, name):
        return self.temporary / name

    def _run(self, step):
        files = {
            name: self._file(name) for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_ENV", "GITHUB_PATH")
        }
        for path in files.values():
            path.write_text("")
        env = {**os.environ, **self.job.env, **files, "GITHUB_ACTION_PATH": PROJECT, "RUNNER_TEMP": self.temporary}
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", self._expand(step["run"])],
            cwd=self.workspace / self._expand(step.get("working-directory", ".")),
            env=env | {name: self._expand(value) for name, value in step.get("env", {}).items()},
            capture_output=True,
            encoding="utf-8",
        )
        self.status, self.log = done.returncode, self.log + done.stdout + done.stderr
        assert files["GITHUB_ENV"].read_text() == files["GITHUB_PATH"].read_text() == ""
        for name, _, value in (line.partition("=") for line in files["GITHUB_OUTPUT"].read_text().splitlines()):
            self.values[f"steps.{step['id']}.outputs.{name}"] = value


@pytest.mark.parametrize("event", EVENTS)
def test_with_no_inputs_new_debt_fails_the_step_and_is_reported_everywhere(host, event):
    run = Runner(EVENTS[event](host))
    assert run.status == 1, run.log
    assert re.findall(r"^::error file=(\S+),line=(\d+)", run.log, re.M) == [("Mine.java", "3")]
    assert "error[untracked-debt]" in run.log
    assert run.summary.startswith("## satdgate failed")
    assert [run.outputs[name] for name in ("passed", "errors", "added", "paid", "sarif")] == [
        "false",
        "1",
        "1",
        "0",
        "",
    ]
    assert JUnitXml.fromfile(run.outputs["junit"]).failures == 1


def test_a_clean_change_passes(host):
    run = Runner(host.push("feature", host.mine, host.feature))
    assert (run.status, run.outputs["passed"], run.outputs["errors"]) == (0, "true", "0")
    assert JUnitXml.fromfile(run.outputs["junit"]).tests == 1


def test_every_input(host):
    job = host.push("feature", host.mine, host.feature)
    job.clone.write({"ci/my policy.yaml": "rules: {untracked-debt: warning}\n"})
    reports = {name: f"out/my report.{name}" for name in ("sarif", "json", "html")}
    inputs = {"base": "main", "config": "ci/my policy.yaml", "fail_on": "warning", "junit": "", **reports}
    run = Runner(job, workspace=host.folder, working_directory="workspace", **inputs)
    assert (run.status, run.outputs["errors"], run.outputs["warnings"], run.outputs["junit"]) == (1, "0", "1", "")
    for name, path in reports.items():
        assert Path(run.outputs[name]).samefile(job.clone.path / path)


@pytest.mark.parametrize(("base", "status"), [("--help", 2), ("main; echo ran $((6 * 7))", 3)])
def test_an_input_is_only_ever_a_value(host, base, status):
    run = Runner(host.pull_request(), base=base)
    assert (run.status, run.outputs["passed"], run.outputs["junit"]) == (status, "false", "")
    assert "::error title=satdgate::satdgate could not run" in run.log
    assert "ran 42" not in run.log


def test_in_a_job_container_the_checkout_belongs_to_another_user(host):
    job = host.push("feature", host.fork, host.feature, depth=0)
    job.clone.write({"sub/file": ""})
    job.env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    assert "dubious ownership" in job.check().stderr
    assert Runner(job, working_directory="sub").outputs["errors"] == "1"


def test_the_runners_own_git_settings_still_apply(host):
    job = host.pull_request()
    settings = host.folder / "gitconfig"
    job.clone.git("config", "--file", settings, f"url.{host.path.as_uri()}.insteadOf", "file:///moved")
    job.clone.git("remote", "set-url", "origin", "file:///moved")
    job.env["GIT_CONFIG_GLOBAL"] = str(settings)
    assert Runner(job).outputs["errors"] == "1"


def test_the_code_scanning_recipe_uploads_comparable_reports(host):
    [recipe] = [yaml.safe_load(text) for text in examples("docs/ci.md", "yaml") if "upload-sarif" in text]
    inputs = recipe["jobs"]["scan"]["steps"][1]["with"]

    def alerts(job):
        run = Runner(job, **inputs)
        assert (run.status, "::error" in run.log) == (0, False), run.log
        [report] = json.loads(Path(run.outputs["sarif"]).read_bytes())["runs"]
        assert "automationDetails" not in report  # it would override the upload's category
        return {str(result["partialFingerprints"]) for result in report["results"]}

    on_main, on_pull_request = alerts(host.push("main", host.fork, host.main)), alerts(host.pull_request())
    assert on_main < on_pull_request


@pytest.fixture
def server():
    """Says that every issue is closed, and notes the path and token of each request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            started.requests.append((self.path, self.headers["Authorization"]))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"state": "closed"}')

        do_POST = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as started:
        started.requests, started.url = [], f"http://127.0.0.1:{started.server_port}"
        Thread(target=started.serve_forever).start()
        yield started
        started.shutdown()


def test_the_workflows_token_goes_only_to_its_own_github_and_only_when_asked(host, server):
    job = host.push("main", host.main, host.commit({"New.java": java("// TODO(#7) handle null", "New")}))
    job.env.update(GITHUB_SERVER_URL=server.url, GITHUB_REPOSITORY="shop/cart")
    job.env["SATDGATE_TRACKER"] = f"github={server.url}/other/tracker"
    Runner(job)
    assert set(server.requests) == {("/api/v3/repos/other/tracker/issues/7", None)}

    server.requests.clear()
    assert "error[closed-ticket]" in Runner(job, tracker="github").log
    assert server.requests[-1] == ("/api/v3/repos/shop/cart/issues/7", "Bearer the-workflows-token")


@pytest.mark.parametrize("inputs", [{"tracker": "jira=https://jira.invalid"}, {"command": "init"}])
def test_an_input_with_no_meaning_is_refused(host, inputs):
    run = Runner(host.pull_request(), **inputs)
    assert (run.status, f"the input `{next(iter(inputs))}`" in run.log) == (2, True)


def test_python_files_in_the_judged_repository_are_not_imported(host):
    job = host.pull_request()
    job.clone.write({f"{name}.py": "raise SystemExit(99)" for name in ("json", "venv", "click")})
    job.env["PYTHONPATH"] = str(job.clone.path)
    assert Runner(job).outputs["errors"] == "1"


@pytest.mark.skipif(
    not os.environ.get("SATDGATE_TEST_FULL_INSTALL"), reason="needs the network: set SATDGATE_TEST_FULL_INSTALL=1"
)
def test_an_empty_cache_is_filled_once(host):
    job = host.pull_request()
    first, second = Runner(job, cached=False), Runner(job, cached=False)
    assert first.outputs["errors"] == second.outputs["errors"] == "1", first.log
    assert [run.values.get("steps.install.outputs.installed") for run in (first, second)] == ["true", None]
