"""Where pre-commit can get this satdgate from, as an entry for its configuration."""

import json
import shlex
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from satdgate.changes.git import Repository
from satdgate.cli.pre_commit_config import Entry
from satdgate.errors import BadUsage

HOOK_ID = "satdgate"
LOCAL = "local"

# What .pre-commit-hooks.yaml says for a cloned hook; a local one has to say it itself.
_BEHAVIOUR = {
    "pass_filenames": False,
    "always_run": True,
    "verbose": True,
    "stages": ["pre-commit", "pre-merge-commit", "pre-push", "manual"],
}


def hook_entry(repo: str | None, rev: str | None) -> Entry:
    if repo is None:
        repo, installed_rev = next(_origins(), (LOCAL, None))
        rev = rev or installed_rev
    if repo == LOCAL:
        if rev:
            raise BadUsage("--rev needs a --repo to look it up in")
        hook = {
            "id": HOOK_ID,
            "name": HOOK_ID,
            "entry": f"{shared_command()} check",
            "language": "system",
            **_BEHAVIOUR,
        }
        return {"repo": LOCAL, "hooks": [hook]}
    if Path(repo).is_dir():
        if not _is_clone(Path(repo)):
            raise BadUsage(f"{repo} is not a git clone of satdgate")
        repo, rev = Path(repo).resolve().as_posix(), _clone_revision(repo, rev or "HEAD")
    if rev is None:
        raise BadUsage(f"{repo} is not a folder here, so give --rev too: the tag or commit for pre-commit to install")
    return {"repo": repo, "rev": rev, "hooks": [{"id": HOOK_ID}]}


def _origins() -> Iterator[tuple[str, str | None]]:
    """The clone that this code runs from, or what pip recorded that it was installed from (PEP 610)."""
    import_root = Path(__file__).parents[2]  # a clone's src/, or site-packages
    if import_root.name == "src" and _is_clone(import_root.parent):
        yield str(import_root.parent), None
    for distribution in metadata.distributions(name="satdgate", path=[str(import_root)]):
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        if origin.get("vcs_info", {}).get("vcs") == "git":
            yield origin["url"], origin["vcs_info"]["commit_id"]
        elif "dir_info" in origin and _is_clone(folder := Path(url2pathname(urlsplit(origin["url"]).path))):
            yield str(folder), None


def _is_clone(folder: Path) -> bool:
    return (folder / ".git").exists() and (folder / ".pre-commit-hooks.yaml").is_file()


def _clone_revision(folder: str, revision: str) -> str:
    # pre-commit installs a rev once and never updates it, so a branch name would mislead.
    return Repository(folder).commit(revision)


def own_command() -> str | None:
    """The full path of this installation's command, quoted for a shell."""
    own = shutil.which("satdgate", path=Path(sys.executable).parent)
    return shlex.quote(Path(own).as_posix()) if own else None


def shared_command() -> str:
    """A bare name suits every machine, but a virtual environment is not on the PATH of an IDE's commit."""
    on_path = shutil.which("satdgate")
    in_virtual_environment = on_path and Path(on_path).is_relative_to(sys.prefix) and sys.prefix != sys.base_prefix
    return (own_command() if on_path is None or in_virtual_environment else None) or "satdgate"
