"""The CI jobs that `init --ci` gives. Their templates are beside this file."""

import json
import os
import re
import shlex
from pathlib import Path
from string import Template
from typing import NamedTuple

from satdgate.changes.ci.checkout import MAIN_LINES
from satdgate.changes.git import Repository
from satdgate.cli.hook_source import LOCAL
from satdgate.cli.pre_commit_config import Entry

SERVICES = ("github", "gitlab", "jenkins")
WORKFLOW_FILE = ".github/workflows/satdgate.yml"


class Job(NamedTuple):
    text: str
    is_reachable: bool  # whether another machine can get satdgate from where the job says


class _Template(Template):
    delimiter = "%"  # the jobs are full of dollar signs


def job(service: str, entry: Entry, repo: Repository) -> Job:
    url = _git_url(entry["repo"])
    rev = entry.get("rev", "COMMIT")
    on_github = re.fullmatch(r"\w+://(?:git@)?github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?", url)
    name = {
        "github": "github-action.yml" if on_github else "github-uv.yml",
        "gitlab": "gitlab.yml",
        "jenkins": "Jenkinsfile",
    }[service]
    text = _Template((Path(__file__).parent / name).read_text(encoding="utf-8")).substitute(
        action=f"{on_github[1]}@{rev}" if on_github else "",
        requirement=shlex.quote(f"git+{url}@{rev}"),
        default_branch=json.dumps(_default_branch(repo), ensure_ascii=False),
    )
    return Job(text, entry["repo"] != LOCAL and not url.startswith("file:"))


def _git_url(source: str) -> str:
    """In the form that pip and uv take, with no password. A clone stands for the remote that it came from."""
    if source == LOCAL:
        return "https://HOST/OWNER/satdgate.git"
    if os.path.isdir(source):
        origin = os.fsdecode(Repository(source).attempt("config", "remote.origin.url").stdout).strip()
        if ":" not in origin or os.path.isdir(origin):
            return Path(source).as_uri()
        source = origin
    if "://" not in source:  # as in git@host:owner/name
        return "ssh://" + source.replace(":", "/", 1)
    return re.sub(r"^(https?://)[^/]*@", r"\1", source)


def _default_branch(repo: Repository) -> str:
    def target(ref: str) -> str:
        return os.fsdecode(repo.attempt("symbolic-ref", "--short", ref).stdout).strip()

    usual = (name for name in MAIN_LINES if repo.find_commit(name) or repo.find_commit(f"origin/{name}"))
    return target("refs/remotes/origin/HEAD").removeprefix("origin/") or next(usual, target("HEAD") or "main")
