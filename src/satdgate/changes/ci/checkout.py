"""A CI job's clone, usually shallow, which fetches from its own remote the commits that it lacks."""

import os
import re
from functools import cached_property

from satdgate.changes.git import QUIET_FETCH, Repository, failure
from satdgate.errors import GateError

MAIN_LINES = ("main", "master", "trunk", "develop")
_DEEPENINGS = ("--deepen=8", "--deepen=64", "--deepen=512", "--deepen=4096", "--unshallow")


class MissingCommit(GateError):
    pass


def is_commit_id(text: str) -> bool:
    """False for the zeros that stand for no commit."""
    return bool(re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", text) and text.strip("0"))


class Checkout:
    def __init__(self, repo: Repository, full_clone: str) -> None:
        """`full_clone` tells the user how to get a clone that needs no fetch."""
        self.repo = repo
        self.head = repo.commit("HEAD")
        self._full_clone = full_clone

    def require(self, commit: str) -> str:
        """Makes sure that the commit is here, with or without its history."""
        if not is_commit_id(commit):
            raise GateError(f"the CI job gives {commit!r} where a commit id should be; name the base with --base REV")
        if commit == self.head:
            return commit
        if found := self.repo.find_commit(commit):
            return found
        # A depth would turn a full clone into a shallow one.
        self._fetch(*(["--depth=1"] if self._shallow_commits() else []), commits=[commit])
        return self.repo.commit(commit)

    def parents(self, commit: str) -> list[str]:
        """Read from the commit itself, since a shallow clone hides them from every other command."""
        headers = self.repo.run("cat-file", "commit", commit).partition(b"\n\n")[0].split(b"\n")
        return [line.removeprefix(b"parent ").decode() for line in headers if line.startswith(b"parent ")]

    def branch_tip(self, branch: str) -> str:
        """Asks the remote first: a runner that reuses its folder keeps old remote-tracking branches."""
        try:
            return self._remote_commit(f"refs/heads/{branch}")
        except MissingCommit:
            if known := self.repo.find_commit(f"refs/remotes/{self._remote}/{branch}"):
                return known
            raise

    def branch_name(self, ref: str) -> str:
        """`main`, for `origin/main`, `refs/remotes/origin/main` or `refs/heads/main`."""
        return ref.removeprefix("refs/heads/").removeprefix("refs/remotes/").removeprefix(f"{self._remote}/")

    def default_branch(self) -> str:
        """What the remote calls it, or else the usual name that this clone has fetched."""
        listed = self.repo.attempt("ls-remote", "--symref", "--", self._remote, "HEAD")
        if named := re.match(r"ref: refs/heads/(\S+)", os.fsdecode(listed.stdout)):
            return named[1]
        remembered = self.repo.attempt("symbolic-ref", f"refs/remotes/{self._remote}/HEAD").stdout
        for name in (self.branch_name(os.fsdecode(remembered).strip()), *MAIN_LINES):
            if name and self.repo.find_commit(f"refs/remotes/{self._remote}/{name}"):
                return name
        raise self._missing("the default branch", str(failure("ls-remote", listed.stderr)))

    def revision(self, name: str) -> str:
        """A revision that is here, or else a commit, branch or tag of the remote."""
        if found := self.repo.find_commit(name):
            return found
        if is_commit_id(name):
            return self.require(name)
        if name.startswith(("HEAD~", "HEAD^")):
            self._fetch(_DEEPENINGS[1], commits=[self.head])
            return self.repo.commit(name)
        short_name = name.removeprefix(f"{self._remote}/")
        return self._remote_commit(f"refs/heads/{short_name}", f"refs/tags/{name}", name)

    def merge_bases(self, one: str, other: str) -> list[str]:
        """Deepens the clone until no commit is hidden that could change the answer."""
        deepenings = iter(_DEEPENINGS)
        while True:
            bases = self.repo.attempt("merge-base", "--all", one, other).stdout.decode().split()
            if self._shallow_commits().isdisjoint(self.repo.ids("rev-list", one, other, "--not", *bases)):
                return bases
            if not (deepening := next(deepenings, None)):
                raise self._missing(f"the history of {other[:12]}", "the remote is itself shallow")
            self._fetch(deepening, commits=[one, other])

    @cached_property
    def _remote(self) -> str:
        remotes = self.repo.ids("remote")
        return remotes[0] if len(remotes) == 1 else "origin"

    def _remote_commit(self, *refs: str) -> str:
        """The first of these refs that the remote has."""
        listed = self.repo.attempt("ls-remote", "--", self._remote, *refs)
        if listed.returncode:
            raise self._missing(refs[0], str(failure("ls-remote", listed.stderr)))
        ids = {
            ref: commit for commit, _, ref in (line.partition("\t") for line in os.fsdecode(listed.stdout).split("\n"))
        }
        for ref in refs:
            if ref in ids:
                return self.require(ids[ref])
        raise MissingCommit(f"{self._remote} has no {refs[0]}; name a base that exists with --base REV")

    def _shallow_commits(self) -> set[str]:
        try:
            with open(self.repo.git_path("shallow"), encoding="ascii") as file:
                return set(file.read().split())
        except FileNotFoundError:
            return set()

    def _fetch(self, *options: str, commits: list[str]) -> None:
        done = self.repo.attempt(*QUIET_FETCH, *options, "--", self._remote, *commits)
        if done.returncode:
            what = "the history of" if len(commits) > 1 else "commit"
            raise self._missing(f"{what} {commits[-1][:12]}", str(failure("fetch", done.stderr)))

    def _missing(self, what: str, cause: str) -> MissingCommit:
        return MissingCommit(f"this clone lacks {what}, and cannot fetch it; {self._full_clone} ({cause})")
