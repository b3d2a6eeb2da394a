"""A local remote, and the checkouts and events that GitHub, GitLab and Jenkins would make from it."""

import json
import re
from typing import NamedTuple

from support import PROJECT, Repo, java

ZEROS = "0" * 40


class Job(NamedTuple):
    clone: Repo
    env: dict

    def added(self, *arguments):
        """The texts of the debts that `check --ci` blames on the change."""
        report = self.clone.report("check", "--ci", *arguments, env=self.env)
        return sorted(debt["text"] for debt in report["debts"] if debt["status"] == "added" and debt["tag"])

    def check(self, *arguments):
        return self.clone.satdgate("check", "--ci", *arguments, env=self.env)

    def commits(self):
        listed = self.clone.git("cat-file", "--batch-all-objects", "--batch-check=%(objecttype) %(objectname)")
        return {line.split()[1] for line in listed.stdout.splitlines() if line.startswith("commit")}


class Host(Repo):
    """`main` has old debt. `feature` forks from it and adds `TODO mine`; then `TODO landed` lands on `main`."""

    def __init__(self, folder):
        super().__init__(folder / "remote")
        self.folder = folder
        self.root = self.todo("old")
        self.fork = self.commit(message="The fork")
        self.git("switch", "--quiet", "--create", "feature")
        self.mine = self.todo("mine")
        self.feature = self.commit({"README": "words"})
        self.switch("main")
        self.main = self.todo("landed")

    def todo(self, word):
        return self.commit({f"{word.title()}.java": java(f"// TODO {word}", word.title())}, f"Add {word}")

    def switch(self, branch):
        self.git("switch", "--quiet", branch)

    def merge(self, other):
        self.git("merge", "--quiet", "--no-ff", "--no-edit", other)
        return self.git("rev-parse", "HEAD").stdout.strip()

    def test_merge(self, onto="main"):
        """The merge that a service makes to test `feature`. It is on no branch."""
        self.git("switch", "--quiet", "--detach", onto)
        merge = self.merge("feature")
        self.git("update-ref", "refs/pull/1/merge", merge)
        self.switch("main")
        return merge

    def forget_unreachable_commits(self):
        self.git("reflog", "expire", "--expire=now", "--all")
        self.git("gc", "--quiet", "--prune=now")

    def checkout(self, commit, depth):
        """The steps of actions/checkout and of GitLab's runner."""
        clone = Repo(self.folder / "workspace")
        clone.git("config", "remote.origin.url", self.path.as_uri())
        what = [f"--depth={depth}"] if depth else ["+refs/heads/*:refs/remotes/origin/*"]
        clone.git("fetch", "--quiet", "--no-tags", "origin", *what, f"+{commit}:refs/remotes/job")
        clone.git("checkout", "--quiet", "--detach", commit)
        return clone

    def github(self, name, commit, event, *, ref="", depth=1, checked_out=None):
        path = self.folder / "event.json"
        path.write_text(json.dumps({"repository": {"default_branch": "main"}, **event}))
        env = {"GITHUB_ACTIONS": "true", "GITHUB_EVENT_NAME": name, "GITHUB_EVENT_PATH": str(path)}
        return Job(self.checkout(checked_out or commit, depth), {**env, "GITHUB_SHA": commit, "GITHUB_REF": ref})

    def pull_request(self, name="pull_request", **options):
        head = self.git("rev-parse", "feature").stdout.strip()
        event = {"pull_request": {"head": {"sha": head}, "base": {"ref": "main", "sha": self.fork}}}  # a stale base
        commit = self.main if name == "pull_request_target" else self.test_merge()
        return self.github(name, commit, event, **options)

    def merge_queue(self):
        merge = self.test_merge()
        return self.github("merge_group", merge, {"merge_group": {"base_sha": self.main, "head_sha": merge}})

    def push(self, branch, before, after, service="github", **options):
        if service == "gitlab":
            return self.gitlab(after, COMMIT_BRANCH=branch, COMMIT_BEFORE_SHA=before, PIPELINE_SOURCE="push")
        return self.github("push", after, {"before": before, "after": after}, ref=f"refs/heads/{branch}", **options)

    def force_push(self, service="github", *, keep_old=False):
        """Rebases `feature` onto `main`."""
        self.git("rebase", "--quiet", "main", "feature")
        if not keep_old:
            self.forget_unreachable_commits()
        return self.push("feature", self.feature, self.git("rev-parse", "feature").stdout.strip(), service)

    def gitlab(self, commit, *, depth=1, **variables):
        variables = {"COMMIT_SHA": commit, "DEFAULT_BRANCH": "main", "COMMIT_BEFORE_SHA": ZEROS, **variables}
        env = {f"CI_{name}": value for name, value in variables.items()}
        return Job(self.checkout(commit, depth), {"GITLAB_CI": "true", **env})

    def jenkins(self, commit, *, depth=0, **variables):
        env = {"JENKINS_URL": "https://jenkins.invalid/", "BUILD_NUMBER": "7", **variables}
        return Job(self.checkout(commit, depth), env)


def examples(page, language):
    """The code blocks of a page of the docs."""
    found = re.findall(f"(?s)```{language}\n(.*?)```", (PROJECT / page).read_text(encoding="utf-8"))
    assert found
    return found
