"""`satdgate check`"""

import os
from typing import Any, TextIO

import click

from satdgate.changes import ranges
from satdgate.changes.git import Repository
from satdgate.changes.versions import Change
from satdgate.cli.options import GateOptions, gate_options
from satdgate.cli.policies import engine_settings, load_policy, policy_of_base
from satdgate.errors import BadUsage
from satdgate.policy.model import POLICY_FILE, Policy
from satdgate.policy.rules import RULES
from satdgate.results import Analysis


@click.command("check")
@click.option("--base", metavar="REV", help="Judge --head against its merge base with REV.")
@click.option("--head", metavar="REV", help="The end of the range. Default: HEAD.")
@click.option("--ci", is_flag=True, help="Read the range from the environment of GitHub, GitLab or Jenkins.")
@click.option(
    "--build", is_flag=True, help="For Maven and Gradle: --ci in a CI job; elsewhere, the files on disk against main."
)
@click.option(
    "--message-file",
    metavar="FILE",
    type=click.File(encoding="utf-8", errors="replace"),
    help="The commit message, for readability-claim.",
)
@click.option("--only", metavar="RULE", multiple=True, type=click.Choice(list(RULES)), help="Run no other rule.")
@gate_options()
def command(
    base: str | None,
    head: str | None,
    ci: bool,
    build: bool,
    message_file: TextIO | None,
    only: tuple[str, ...],
    **shared: Any,
) -> int:
    """Judge the staged change, or a range of commits.

    Under pre-commit's pre-push stage or --from-ref, the range is the one that pre-commit names.
    """
    options = GateOptions(**shared)
    if head is not None and (ci or build or base is None):
        raise click.UsageError("--head goes with --base, and not with --ci or --build")
    repo = Repository()
    if build and not ci:
        from satdgate.changes.ci import is_ci_job

        ci = is_ci_job(os.environ)
    if ci:
        change, policy, notes = _in_ci(repo, base, options.config, build)
    elif build:
        from satdgate.changes.work_tree import unmerged_work

        change, notes = unmerged_work(repo, base)
        policy = load_policy(options.config, repo)
    else:
        change, notes = _local_change(repo, base, head), []
        needs_policy = options.config or not _has_nothing_to_judge(change)
        if not needs_policy and options.wants_only_text:
            return 0
        try:
            policy = load_policy(options.config, repo)
        except BadUsage:
            if needs_policy:
                raise
            policy, notes = Policy(), [f"{POLICY_FILE} is broken, which does not matter to a change with no Java"]
    if not change.paths and not only and not build:
        notes.append("no change in this range" if change.head else "nothing staged")

    notes += [f"{rule} is off in the policy" for rule in only if not policy.is_on(rule)]
    policy = policy.only(only) if only else policy
    message = message_file.read() if message_file else None
    if message is None and policy.is_on("readability-claim"):
        message = ranges.messages(repo, change)
    from satdgate.cli.gate import conclude

    analysis = _analyse(repo, change, message, policy, options.jobs, narrowed=bool(only))
    return conclude(analysis, policy, options, notes, message, narrowed=bool(only))


def _local_change(repo: Repository, base: str | None, head: str | None) -> Change:
    if base is not None:
        return ranges.since_merge_base(repo, base, "HEAD" if head is None else head)
    return ranges.from_hook_environment(repo) or ranges.staged(repo)


def _has_nothing_to_judge(change: Change) -> bool:
    """Such a commit does not wait for the YAML parser."""
    return bool(change.paths) and not change.files and POLICY_FILE not in change.paths


def _in_ci(repo: Repository, base: str | None, config: str | None, build: bool) -> tuple[Change, Policy, list[str]]:
    from satdgate.changes.ci import ci_range

    found = ci_range(repo, os.environ, base=base, build=build)
    change = ranges.against(repo, found.bases, found.head)
    bases = ", ".join(commit[:10] for commit in found.bases) or "nothing"
    notes = [f"judged {found.description} ({found.head[:10]} against {bases})"]
    if config or not found.policy_commit:
        return change, load_policy(config, repo), notes
    policy, policy_notes = policy_of_base(repo, found.policy_commit, found.head, POLICY_FILE in change.paths)
    return change, policy, notes + policy_notes


def _analyse(
    repo: Repository, change: Change, message: str | None, policy: Policy, jobs: int | None, narrowed: bool
) -> Analysis:
    if not change.files or (narrowed and not any(map(policy.is_on, RULES))):
        return Analysis()
    from satdgate.engine.change import analyse_change
    from satdgate.facts.past import Past

    settings = engine_settings(policy)
    if narrowed:
        settings = settings._replace(
            detector=policy.uses("detector"), advice=policy.uses("advice"), readability=policy.uses("readability")
        )
    return analyse_change(change, settings, jobs, Past(repo, change, message))
