"""The change that a local build compiles: the files on disk, against the main line that they branched from."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory

from satdgate.changes.ci.checkout import MAIN_LINES
from satdgate.changes.git import Repository, failure
from satdgate.changes.ranges import against
from satdgate.changes.versions import Change
from satdgate.errors import GateError


def unmerged_work(repo: Repository, base: str | None, endings: Sequence[str]) -> tuple[Change, list[str]]:
    """The change, committed or not, and a note that says what it was compared with.

    Files that are not staged count if they are Java, or if their paths have one of the `endings`.
    """
    head = repo.find_commit("HEAD")
    if head is None:
        with _everything_staged(repo, endings):
            return against(repo, [], None), []
    targets = [repo.commit(base)] if base else _main_lines(repo) or [head]
    bases = _merge_bases(repo, head, targets)
    with _everything_staged(repo, endings):
        change = against(repo, bases, None)
    # With no remote, a commit made on the main line has met no other gate.
    if not change.paths and not base and not repo.ids("remote") and (parent := repo.find_commit("HEAD^")):
        return against(repo, [parent], head), ["judged the last commit, as nothing has changed since"]
    commits = ", ".join(commit[:10] for commit in bases)
    return change, [f"judged the files on disk against {base or 'the main line'} ({commits})"]


def _main_lines(repo: Repository) -> list[str]:
    """Those of every remote, since a fork's own may lag behind the one that the work started from."""
    published = _tips(repo, [f"refs/remotes/*/{name}" for name in ("HEAD", *MAIN_LINES)])
    found = published or _tips(repo, [f"refs/heads/{name}" for name in MAIN_LINES])
    if not found and repo.ids("remote"):
        raise GateError("this clone has no main branch to compare with; fetch it, or name one with --base REV")
    return found


def _tips(repo: Repository, patterns: list[str]) -> list[str]:
    return repo.ids("for-each-ref", "--format=%(objectname)", *patterns)


def _merge_bases(repo: Repository, head: str, targets: list[str]) -> list[str]:
    """An unfinished merge has already put the other side's files on disk."""
    tips = filter(None, (head, repo.find_commit("MERGE_HEAD")))
    bases = [base for tip in tips for base in repo.attempt("merge-base", "--all", tip, *targets).stdout.split()]
    if not bases:
        raise GateError("HEAD shares no history with its base here; in a shallow clone, run `git fetch --unshallow`")
    return repo.ids("merge-base", "--independent", *map(bytes.decode, bases))


@contextmanager
def _everything_staged(repo: Repository, endings: Sequence[str]) -> Iterator[None]:
    """Stages the files on disk in a throwaway index and object store, which leaves the repository untouched."""
    index, objects = repo.git_path("index"), repo.git_path("objects")
    with TemporaryDirectory() as scratch:
        os.mkdir(os.path.join(scratch, "info"))
        with open(os.path.join(scratch, "info", "alternates"), "wb") as alternates:
            alternates.write(os.fsencode(objects))
        with suppress(FileNotFoundError):
            shutil.copy2(index, os.path.join(scratch, "index"))
        with _environment(GIT_INDEX_FILE=os.path.join(scratch, "index"), GIT_OBJECT_DIRECTORY=scratch):
            wanted = [":(top)*.java", *(f":(top,icase)*{ending}" for ending in endings)]
            paths = repo.run("ls-files", "-z", "--modified", "--others", "--exclude-standard", "--", *wanted)
            stage = ("update-index", "--add", "--remove", "--no-split-index", "-z", "--stdin")
            with repo.start("-c", "core.safecrlf=false", *stage, stdin=subprocess.PIPE) as process:
                _, errors = process.communicate(paths)
            if process.returncode:
                raise failure("update-index", errors)
            yield


@contextmanager
def _environment(**variables: str) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)
