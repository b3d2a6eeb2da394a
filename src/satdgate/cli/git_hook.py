"""A plain git hook, for a team that uses no hook manager."""

import os
from pathlib import Path

from satdgate.changes.git import Repository
from satdgate.cli.hook_source import own_command
from satdgate.cli.output import write_file
from satdgate.errors import BadUsage


class GitHook:
    def __init__(self, repo: Repository) -> None:
        listed = repo.run("rev-parse", "--git-common-dir", "--git-path", "hooks")
        self._git_dir, folder = (Path(repo.folder, path).resolve() for path in os.fsdecode(listed).splitlines())
        self._root = Path(repo.root)
        self.path = folder / "pre-commit"
        self.name = self.path.relative_to(self._root).as_posix() if self._is_under(self._root) else str(self.path)
        self.script = self.path.read_bytes() if self.path.is_file() else b""

    @property
    def runs_satdgate(self) -> bool:
        lines = [line for line in self.script.splitlines() if not line.lstrip().startswith(b"#")]
        return os.access(self.path, os.X_OK) and any(b"satdgate" in line and b" check" in line for line in lines)

    @property
    def is_shared(self) -> bool:
        """core.hooksPath can name a folder that is committed."""
        return self._is_under(self._root) and not self._is_under(self._git_dir)

    def install(self) -> None:
        # The full path where only this machine sees it, as an IDE's commit may have a shorter PATH than the shell.
        line = f"{(None if self.is_shared else own_command()) or 'satdgate'} check"
        if os.path.lexists(self.path):
            raise BadUsage(f"{self.name} exists already; add this near its top:\n{line} || exit")
        if not self.is_shared and not self._is_under(self._git_dir):
            raise BadUsage(f"core.hooksPath is outside this repository; put this in {self.name} yourself:\n{line}")
        write_file(str(self.path), os.fsencode(f"#!/bin/sh\nexec {line}\n"))
        self.path.chmod(0o755)

    def _is_under(self, folder: Path) -> bool:
        return self.path.is_relative_to(folder)
