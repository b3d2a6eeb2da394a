"""Java files on disk, for `scan` and `compare`. Symbolic links are listed, and never followed."""

import os
import stat
from collections.abc import Iterator, Sequence
from functools import cache

from satdgate.changes.git import Repository
from satdgate.changes.versions import MAX_FILE_BYTES, FileChange, Version, is_java
from satdgate.errors import BadUsage, GateError
from satdgate.pairing import pair_by_key


def read_version(root: str, path: str, shown_as: str | None = None) -> Version:
    location = os.path.join(root, path)
    name = os.fsencode(shown_as or path).decode(errors="replace")
    try:
        status = os.lstat(location)
        if not stat.S_ISREG(status.st_mode):
            return Version(name, b"", "symlink" if stat.S_ISLNK(status.st_mode) else "not a regular file")
        with open(location, "rb") as file:
            return Version(name, file.read(min(status.st_size, MAX_FILE_BYTES) + 1))
    except OSError as error:
        return Version(name, b"", f"unreadable: {error.strerror}")


def java_files(targets: Sequence[str], root: str, repo: Repository | None) -> list[str]:
    """The Java files in these files and folders, relative to `root`. In a repository, git's ignore rules apply."""
    found: set[str] = set()
    for target in targets:
        if os.path.isdir(target):
            known = _known_to_git(repo, _relative(os.path.realpath(target), root)) if repo else []
            found.update(known or _walk(os.path.realpath(target), root))
        elif is_java(target):
            folder, name = os.path.split(target)
            found.add(_relative(os.path.join(os.path.realpath(folder), name), root))
        else:
            raise BadUsage(f"{target} is neither a folder nor a .java file")
    return sorted(found)


def _known_to_git(repo: Repository, folder: str) -> list[str]:
    pathspec = f":(top,literal){'' if folder == '.' else folder}"
    listed = repo.run("ls-files", "-z", "--full-name", "--cached", "--others", "--exclude-standard", "--", pathspec)
    paths = [path for path in os.fsdecode(listed).split("\0") if is_java(path)]

    @cache
    def is_behind_a_link(folder: str) -> bool:
        return bool(folder) and (is_behind_a_link(folder.rpartition("/")[0]) or os.path.islink(f"{repo.root}/{folder}"))

    # A tracked file may be deleted, or its folder replaced by a link to somewhere else.
    present = (path for path in paths if os.path.lexists(f"{repo.root}/{path}"))
    return [path for path in present if not is_behind_a_link(path.rpartition("/")[0])]


def _walk(folder: str, root: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise GateError(f"cannot list {error.filename}: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if name != ".git"]
        place = _relative(parent, root)
        yield from (name if place == "." else f"{place}/{name}" for name in names if is_java(name))


def _relative(path: str, root: str) -> str:
    return os.path.relpath(path, root).replace(os.sep, "/")


def compare(before: str, after: str) -> list[FileChange]:
    """Two files, or the Java files that differ between two folders."""
    if os.path.isdir(before) != os.path.isdir(after):
        raise BadUsage("compare takes two files or two folders, not one of each")
    if not os.path.isdir(before):
        name = os.path.basename(after)
        return [FileChange(*(read_version("", os.path.realpath(path), name) for path in (before, after)))]
    roots = map(os.path.realpath, (before, after))
    old, new = ([read_version(root, path) for path in java_files([root], root, None)] for root in roots)
    pairs, old, new = pair_by_key(old, new, lambda version: version.path)
    changed = [FileChange(was, now) for was, now in pairs if was != now]
    for key in (lambda version: version.data, lambda version: os.path.basename(version.path)):
        renamed, old, new = pair_by_key(old, new, key)
        changed += [FileChange(was, now) for was, now in renamed]
    return changed + [FileChange(was, None) for was in old] + [FileChange(None, now) for now in new]
