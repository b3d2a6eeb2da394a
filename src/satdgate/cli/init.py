"""`satdgate init`"""

import os
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

import click

from satdgate.changes.git import Repository
from satdgate.changes.git_version import outdated_git
from satdgate.cli import ci_jobs
from satdgate.cli.git_hook import GitHook
from satdgate.cli.hook_managers import PRE_COMMIT, Config, configs_in_use, plan_edit
from satdgate.cli.hook_source import LOCAL, hook_entry
from satdgate.cli.output import write_file
from satdgate.cli.pre_commit_config import Entry
from satdgate.errors import BadUsage, ModelUnavailable
from satdgate.facts.ticket_keys import keys_in_use
from satdgate.inference.boosted import load_library
from satdgate.inference.tflite import import_runtime
from satdgate.policy.model import POLICY_FILE
from satdgate.policy.starter import starter_policy


@click.command("init")
@click.option(
    "--repo",
    "source",
    metavar="URL",
    help=f"Where the hook and CI get satdgate: a git URL, a clone's path, or '{LOCAL}' for the installed command. "
    "Default: where it was installed from.",
)
@click.option("--rev", metavar="REV", help="The tag or commit to pin. Default: the installed one, or a clone's HEAD.")
@click.option("--git-hook", is_flag=True, help="Install a plain git hook, in place of pre-commit or prek.")
@click.option(
    "--ci",
    type=click.Choice(ci_jobs.SERVICES, case_sensitive=False),
    help="Also write a GitHub workflow, or print the job for GitLab or Jenkins.",
)
def command(source: str | None, rev: str | None, git_hook: bool, ci: str | None) -> None:
    """Write a commented policy, and add the hook for pre-commit, prek or git itself. What is there is kept."""
    repo = Repository()
    root, hook, entry = Path(repo.root), GitHook(repo), hook_entry(source, rev)
    configs = [] if git_hook else configs_in_use(root) or ([] if hook.runs_satdgate else [PRE_COMMIT])
    # The hook comes first: if it cannot be added, nothing has been written.
    written = _add_to_configs(root, configs, entry) if configs else _install(hook)
    written += _write_new(root, POLICY_FILE, starter_policy())
    job = ci_jobs.job(ci, entry, repo) if ci else None
    if job and ci == "github":
        written += _write_new(root, ci_jobs.WORKFLOW_FILE, job.text)

    if keys := keys_in_use(repo):
        click.echo(f"your commit messages name tickets of {', '.join(keys)}, so write TODO({keys[0]}-<number>)")
    for warning in _shortcomings():
        click.echo(f"warning: {warning}")
    if job and not job.is_reachable and (ci != "github" or ci_jobs.WORKFLOW_FILE in written):
        click.echo("warning: CI cannot fetch this satdgate; put it on a git host, and its URL after `git+` in the job")
    steps = [f"`git add {shlex.join(os.path.relpath(root / name) for name in written)}`"] if written else []
    if steps := steps + _activation(configs, hook):
        click.echo(f"next: run {', then '.join(steps)}")
    if job and ci != "github":
        place = ".gitlab-ci.yml" if ci == "gitlab" else "the stages of your Jenkinsfile"
        click.echo(f"\nadd this to {place}:\n\n{job.text}", nl=False)


def _add_to_configs(root: Path, configs: list[Config], entry: Entry) -> list[str]:
    edits = [plan_edit(root, config, entry) for config in configs]
    for edit in edits:
        if edit.after == edit.before:
            click.echo(f"kept {edit.name}, which has the hook already")
            continue
        write_file(str(edit.path), edit.after.encode())
        if edit.had_hook:
            click.echo(f"kept the hook in {edit.name}, and listed it under `ci: skip` for pre-commit.ci")
        else:
            click.echo(f"added the hook to {edit.name}; {_describe(entry)}")
    return [edit.name for edit in edits if edit.after != edit.before]


def _describe(entry: Entry) -> str:
    if entry["repo"] == LOCAL:
        return "it runs the installed command, so whoever commits needs satdgate installed"
    source = f"it installs from {entry['repo']}"
    return f"{source}, a path that only this machine has" if os.path.isdir(entry["repo"]) else source


def _install(hook: GitHook) -> list[str]:
    if hook.runs_satdgate:
        click.echo(f"kept {hook.name}, which runs satdgate already")
        return []
    hook.install()
    click.echo(f"wrote {hook.name}; commits in this clone are now judged")
    return [hook.name] if hook.is_shared else []


def _write_new(root: Path, name: str, text: str) -> list[str]:
    path = root / name
    if os.path.lexists(path):
        click.echo(f"kept {name}")
        return []
    if not path.resolve().is_relative_to(root):
        raise BadUsage(f"cannot write {name}: its folder is a link to one outside the repository")
    write_file(str(path), text.encode())
    click.echo(f"wrote {name}")
    return [name]


def _shortcomings() -> Iterator[str]:
    """What this machine lacks."""
    if outdated := outdated_git():
        yield outdated
    for load, loss in ((import_runtime, "no advice or untagged debt"), (load_library, "no readability verdicts")):
        try:
            load()
        except ModelUnavailable as error:
            yield f"{loss} here: {error}"


def _activation(configs: list[Config], hook: GitHook) -> list[str]:
    """A configuration does nothing until its manager has put its own script in git's hook."""
    if not configs or b"hook-impl" in hook.script:
        return []
    if PRE_COMMIT in configs and shutil.which("pre-commit"):
        return ["`pre-commit install`"]
    if shutil.which("prek"):
        return ["`prek install`"]
    manager = "pre-commit" if PRE_COMMIT in configs else "prek"
    return [f"`uv tool install {manager}`", f"`{manager} install`"]
