"""`satdgate init`"""

import os
from pathlib import Path

import click

from satdgate.changes.git import Repository
from satdgate.cli.hook_source import HOOK_ID, LOCAL, hook_entry
from satdgate.cli.output import write_file
from satdgate.cli.pre_commit_config import CannotEdit, Entry, as_list_item, has_hook, with_entry
from satdgate.errors import BadUsage
from satdgate.policy.model import POLICY_FILE
from satdgate.policy.starter import starter_policy

CONFIG_FILE = ".pre-commit-config.yaml"


@click.command("init")
@click.option(
    "--repo",
    metavar="URL",
    help=f"Where pre-commit gets satdgate: a git URL, a clone's path, or '{LOCAL}' for the installed command. "
    "Default: where it was installed from.",
)
@click.option("--rev", metavar="REV", help="The tag or commit to pin. Default: the installed one, or a clone's HEAD.")
def command(repo: str | None, rev: str | None) -> None:
    """Write a commented policy, and add the hook to the pre-commit configuration. What is there is kept."""
    root = Path(Repository().root)
    entry = hook_entry(repo, rev)
    # The configuration comes first: if it cannot be edited, nothing has been written.
    if _add_hook(root, entry):
        click.echo(f"added the hook to {CONFIG_FILE}; {_describe(entry)}")
    else:
        click.echo(f"kept {CONFIG_FILE}, which has the hook already")
    if os.path.lexists(root / POLICY_FILE):
        click.echo(f"kept {POLICY_FILE}")
    else:
        write_file(str(root / POLICY_FILE), starter_policy().encode())
        click.echo(f"wrote {POLICY_FILE}")
    click.echo("next: `git add` both files and run `pre-commit install`")


def _add_hook(root: Path, entry: Entry) -> bool:
    path = Path(os.path.realpath(root / CONFIG_FILE))
    try:
        if not path.is_relative_to(root):
            raise CannotEdit("it is a link to a file outside the repository")
        text = path.read_bytes().decode() if path.exists() else ""
        if has_hook(text, HOOK_ID):
            return False
        write_file(str(path), with_entry(text, entry).encode())
    except (CannotEdit, UnicodeDecodeError) as error:
        cause = error if isinstance(error, CannotEdit) else "it is not saved as UTF-8"
        by_hand = f"add this under 'repos:' and run init again:\n{as_list_item(entry).rstrip()}"
        raise BadUsage(f"cannot edit {CONFIG_FILE}: {cause}\n{by_hand}") from error
    return True


def _describe(entry: Entry) -> str:
    if entry["repo"] == LOCAL:
        return "it runs the installed command, so whoever commits needs satdgate installed"
    source = f"it installs from {entry['repo']}"
    return f"{source}, a path that only this machine has" if os.path.isdir(entry["repo"]) else source
