"""Searches the working tree for names."""

from collections.abc import Sequence

from satdgate.changes.git import Repository, failure

# `git grep` obeys user settings that plumbing does not; each of these overrides one.
FIXED_OUTPUT = ("--full-name", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules")
_NAMES_AT_ONCE = 200  # a command line has a limited length
_NO_MATCH = 1


def files_naming(repo: Repository, names: Sequence[str]) -> dict[str, set[str]]:
    """For each name, the text files that hold it as a whole word. Ignored files are left out."""
    paths: dict[str, set[str]] = {name: set() for name in names}
    for start in range(0, len(names), _NAMES_AT_ONCE):
        patterns = [f"-e{name}" for name in names[start : start + _NAMES_AT_ONCE]]
        done = repo.attempt("grep", "-FIowz", "--untracked", *FIXED_OUTPUT, *patterns, "--", ":/")
        if done.returncode not in (0, _NO_MATCH):
            raise failure("grep", done.stderr)
        for line in done.stdout.decode(errors="replace").split("\n"):
            path, _, name = line.partition("\0")
            if name in paths:
                paths[name].add(path)
    return paths
