"""The change that is staged, that lies between commits, or that a push would publish."""

import os
from collections.abc import Collection, Mapping, Sequence

from satdgate.changes.git import Entry, Repository, parse_entry
from satdgate.changes.versions import Change, FileChange, is_java
from satdgate.errors import GateError

RAW_DIFF = ("--raw", "-z", "-r", "--no-abbrev", "--ignore-submodules=none")


def staged(repo: Repository, environ: Mapping[str, str] = os.environ) -> Change:
    """The index against HEAD and, during a merge, against the commits being merged."""
    try:
        return against(repo, ["HEAD", *_merge_heads(repo, environ)], None)
    except GateError:
        if repo.attempt("rev-parse", "--verify", "--quiet", "HEAD").returncode == 0:
            raise
    return against(repo, [], None)  # the first commit


def since_merge_base(repo: Repository, base: str, head: str) -> Change:
    """What `head` brings that `base` does not have."""
    head_id = repo.commit(head)
    merge_bases = repo.attempt("merge-base", "--all", repo.commit(base), head_id).stdout.decode().split()
    if not merge_bases:
        raise GateError(f"{base} and {head} share no history here; in a shallow clone, run `git fetch --unshallow`")
    return against(repo, merge_bases, head_id)


def from_hook_environment(repo: Repository, environ: Mapping[str, str] = os.environ) -> Change | None:
    """The range that pre-commit or prek names for a push or for `--from-ref`; None in any other stage."""
    base = environ.get("PRE_COMMIT_FROM_REF")
    head = environ.get("PRE_COMMIT_TO_REF") or environ.get("PRE_COMMIT_LOCAL_BRANCH")
    if not head:
        return None
    if base and "PRE_COMMIT_REMOTE_NAME" not in environ:
        return since_merge_base(repo, base, head)
    return _unpublished(repo, base, head)


def _unpublished(repo: Repository, base: str | None, head: str) -> Change:
    """Leaves out what a remote already has, so that merging or rebasing onto its main branch adds nothing."""
    head_id = repo.commit(head)
    listed = repo.ids("rev-list", "--boundary", head_id, "--not", "--remotes", *([repo.commit(base)] if base else []))
    if not listed:
        return Change([], parents=(head_id,), head=head_id)
    boundary = [commit[1:] for commit in listed if commit.startswith("-")]
    return against(repo, repo.ids("merge-base", "--independent", *boundary) if boundary else [], head_id)


def messages(repo: Repository, change: Change) -> str | None:
    """The messages of a range's commits; None for the index, which has none yet."""
    if change.head is None:
        return None
    listed = repo.run("rev-list", "--no-merges", "--format=%B", change.head, "--not", *change.parents, "--")
    return listed.decode(errors="replace")


def pending_commits(repo: Repository, name: str) -> list[str]:
    """Those of a merge or a revert that is under way: `name` is MERGE_HEAD or REVERT_HEAD."""
    path = os.path.join(repo.git_dir, name)
    if not os.path.exists(path):
        return []
    with open(path, encoding="ascii") as file:
        return file.read().split()


def _merge_heads(repo: Repository, environ: Mapping[str, str]) -> list[str]:
    # A clean merge runs its hook before it writes MERGE_HEAD.
    announced = sorted(name.removeprefix("GITHEAD_") for name in environ if name.startswith("GITHEAD_"))
    return [repo.commit(name) for name in pending_commits(repo, "MERGE_HEAD") or announced]


def files_between(repo: Repository, base: str, head: str | None, paths: Collection[str]) -> list[FileChange]:
    """Those of these files that `base` has, and that differ in `head` or the index."""
    return repo.load(entry for entry in _diff(repo, base, head) if entry.before and entry.before.path in paths)


def against(repo: Repository, parents: Sequence[str], head: str | None) -> Change:
    """A commit, or the index, against these parents. With none, everything in it is new."""
    first, *others = [_diff(repo, parent, head) for parent in parents or [repo.empty_tree()]]
    paths = tuple(entry.path for entry in first)
    for entries in others:
        differing = {entry.path for entry in entries}
        first = [entry for entry in first if entry.path in differing]
    files = repo.load(_java(first))
    return Change(files, tuple(repo.load(_java(entries)) for entries in others if files), paths, tuple(parents), head)


def _diff(repo: Repository, base: str, head: str | None) -> list[Entry]:
    # diff-tree confines itself to the working folder unless it is given a path.
    return with_renames(repo, base, head, _raw_diff(repo, base, head, "--", ":/"))


def with_renames(repo: Repository, base: str, head: str | None, entries: list[Entry]) -> list[Entry]:
    """Finding renames reads file contents, so it is done for Java files alone, and only when there could be one."""
    java = _java(entries)
    if all(entry.before for entry in java) or all(entry.after for entry in java):
        return entries
    repo.fetch_missing(java)
    others = [entry for entry in entries if not is_java(entry.path)]
    return others + _raw_diff(repo, base, head, "-M", "-l2000", "--", ":(top)*.java")


def _raw_diff(repo: Repository, base: str, head: str | None, *arguments: str) -> list[Entry]:
    command = ["diff-tree", base, head] if head else ["diff-index", "--cached", "--ita-invisible-in-index", base]
    fields = iter(repo.run(*command, *RAW_DIFF, *arguments).split(b"\0")[:-1])
    return [parse_entry(header, fields) for header in fields]


def _java(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if is_java(entry.path)]
