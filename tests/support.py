"""Real git repositories, and ways to run satdgate in them."""

import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from satdgate.changes.versions import FileChange, Version
from satdgate.engine.change import analyse
from satdgate.engine.settings import Settings

PROJECT = Path(__file__).parents[1]
TAGS_ONLY = Settings(detector=False, advice=False, readability=False)


def satdgate(*arguments, cwd, env=None, **options):
    """Runs the command line in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "satdgate", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        **{"capture_output": True, "encoding": "utf-8", "errors": "replace", "timeout": 300, **options},
    )


class Repo:
    def __init__(self, path):
        self.path = Path(path)
        if not (self.path / ".git").exists():
            self.path.mkdir(parents=True, exist_ok=True)
            self.git("init", "--quiet", "--initial-branch=main")

    def git(self, *arguments, check=True, env=None):
        done = subprocess.run(
            ["git", *map(str, arguments)],
            cwd=self.path,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def write(self, files):
        """Maps paths to text or bytes; None deletes."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(as_bytes(content))

    def stage(self, files):
        self.write(files)
        self.git("add", "--all", "--", *files)

    def commit(self, files=None, message="A change"):
        """Commits past any hook, and returns the commit's id."""
        if files:
            self.stage(files)
        self.git("commit", "--quiet", "--no-verify", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD").stdout.strip()

    def satdgate(self, *arguments, cwd=".", **options):
        return satdgate(*arguments, cwd=self.path / cwd, **options)

    def report(self, *arguments, **options):
        """The JSON report of a command; `check` by default."""
        done = self.satdgate(*(arguments or ["check"]), "--format", "json", **options)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)


def as_bytes(content):
    return content if isinstance(content, bytes) else dedent(content).encode()


def java(body, name="Cart"):
    """A class with one method, `total`, whose body starts on line 3."""
    return f"class {name} {{\n  int total(int count) {{\n{dedent(body).strip()}\n    return count;\n  }}\n}}\n"


def analysed(before, after, settings=TAGS_ONLY):
    """Runs the engine in this process. Each side is one file's text, a map of paths to texts, or None."""
    old, new = (side if isinstance(side, dict) else {"Cart.java": side} if side else {} for side in (before, after))
    changes = [
        FileChange(*(Version(path, as_bytes(side[path])) if path in side else None for side in (old, new)))
        for path in sorted({*old, *new})
    ]
    return analyse(changes, settings)
