"""`satdgate check`"""

import os
from typing import Any, TextIO

import click

from satdgate.changes import ranges
from satdgate.changes.git import Repository
from satdgate.changes.versions import Change
from satdgate.cli import judged_change
from satdgate.cli.due import Due
from satdgate.cli.judged_change import Judged
from satdgate.cli.options import GateOptions, gate_options, tracker_option
from satdgate.cli.policies import engine_settings
from satdgate.policy.model import Policy
from satdgate.policy.rules import RULES
from satdgate.results import Analysis, Provenance

_SCISSORS = " ------------------------ >8 ------------------------"  # `git commit --verbose` puts the diff below it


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
    help="The commit message, for readability-claim and ready-debt.",
)
@click.option("--only", metavar="RULE", multiple=True, type=click.Choice(list(RULES)), help="Run no other rule.")
@gate_options()
@tracker_option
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
        judged = judged_change.in_ci(repo, base, options.config, build)
    elif build:
        judged = judged_change.in_local_build(repo, base, options.config)
    else:
        change = judged_change.local_change(repo, base, head)
        if options.wants_only_text and not options.config and not message_file and _has_nothing_to_judge(change):
            return 0
        judged = judged_change.under_local_policy(repo, change, options.config)
    change, policy, notes, _ = judged
    if not change.paths and not only and not build:
        notes.append("no change in this range" if change.head else "nothing staged")

    notes += [f"{rule} is off in the policy" for rule in only if not policy.is_on(rule)]
    policy = policy.only(only) if only else policy
    message = message_file.read().partition(_SCISSORS)[0] if message_file else None
    if message is None and policy.needs("message"):
        message = ranges.messages(repo, change)
    from satdgate.cli.gate import conclude

    analysis = _analyse(repo, change, message, policy, options, narrowed=bool(only))
    # The commit-msg hook follows a run that has already said what the files show.
    is_message_hook = bool(message_file and only)
    due = Due(policy, options.tracker)
    if not is_message_hook:
        _ask_builds_and_tracker(repo, judged, analysis, due)
    if message and policy.is_on("ready-debt") and not options.tracker:
        _ask_message(repo, change, message, analysis, due)
    source = _provenance(repo, change) if options.wants_html else None
    return conclude(analysis, policy, options, notes + due.notes, message, bool(only), due.tickets, source)


def _has_nothing_to_judge(change: Change) -> bool:
    """Such a commit does not wait for the YAML parser. A range has messages, which may close a ticket."""
    return not (judged_change.needs_policy(change) or judged_change.build_files(change) or change.head)


def _analyse(
    repo: Repository, change: Change, message: str | None, policy: Policy, options: GateOptions, narrowed: bool
) -> Analysis:
    if not change.files or (narrowed and not any(map(policy.is_on, RULES))):
        return Analysis()
    from satdgate.engine.change import analyse_change
    from satdgate.facts.past import Past

    settings = engine_settings(policy, options.wants_everything)
    if narrowed:
        settings = settings._replace(
            detector=policy.uses("detector"), advice=policy.uses("advice"), readability=policy.uses("readability")
        )
    return analyse_change(change, settings, options.jobs, Past(repo, change, message))


def _ask_builds_and_tracker(repo: Repository, judged: Judged, analysis: Analysis, due: Due) -> None:
    change = judged.change
    if judged.is_on_disk:
        due.resolve_in_folder(analysis.debts, repo.root)
    else:
        due.resolve_in_commit(analysis.debts, repo, change.head)
    if (build_files := judged_change.build_files(change)) and due.policy.needs("builds"):
        from satdgate.cli.due_elsewhere import made_ready_by_build

        debts, notes = made_ready_by_build(repo, judged, build_files, due.policy)
        analysis.debts += debts
        due.notes += notes


def _ask_message(repo: Repository, change: Change, message: str, analysis: Analysis, due: Due) -> None:
    from satdgate.facts.ticket_keys import may_close_a_ticket

    if may_close_a_ticket(message):
        from satdgate.cli.due_elsewhere import closed_by_message

        debts, tickets = closed_by_message(repo, change, message, analysis.debts, due.policy)
        analysis.debts += debts
        due.tickets |= dict.fromkeys(tickets, "closing")


def _provenance(repo: Repository, change: Change) -> Provenance:
    from satdgate.changes.provenance import provenance

    return provenance(repo, change.head, repo.find_commit(change.parents[0]) if change.parents else None)
