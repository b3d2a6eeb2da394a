"""What the engine is given: files as they were before and after."""

from typing import NamedTuple

MAX_FILE_BYTES = 10 * 1024 * 1024


class Version(NamedTuple):
    """One side of a changed file. `data` is cut one byte past the size limit."""

    path: str
    data: bytes
    problem: str | None = None  # why it is no ordinary file: "symlink" or "submodule"


class FileChange(NamedTuple):
    before: Version | None
    after: Version | None

    @property
    def path(self) -> str:
        version = self.after or self.before
        assert version
        return version.path


class Change(NamedTuple):
    files: list[FileChange]  # the Java files; in a merge, only those that differ from every parent
    against_other_parents: tuple[list[FileChange], ...] = ()
    paths: tuple[str, ...] = ()  # of every changed file, Java or not
    parents: tuple[str, ...] = ()
    head: str | None = None  # None for the index


def is_java(path: str) -> bool:
    return path.endswith(".java")
