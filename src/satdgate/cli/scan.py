"""`satdgate scan`"""

import os
from typing import Any

import click

from satdgate.changes.folders import java_files
from satdgate.changes.git import Repository, find_repository
from satdgate.changes.provenance import provenance
from satdgate.cli.due import Due
from satdgate.cli.gate import conclude
from satdgate.cli.options import GateOptions, gate_options, tracker_option
from satdgate.cli.policies import engine_settings, load_policy
from satdgate.engine.scan import scan
from satdgate.results import Provenance


@click.command("scan")
@click.argument("paths", nargs=-1, type=click.Path(exists=True))
@gate_options()
@tracker_option
def command(paths: tuple[str, ...], **shared: Any) -> int:
    """List all open debt in PATHS (default: the working folder), each judged as if just added.

    Needs no repository. Exits 0 unless --fail-on is given.
    """
    options = GateOptions(**shared)
    paths = paths or (".",)
    repo = repository_holding(paths)
    policy = load_policy(options.config, repo)
    root = repo.root if repo else os.getcwd()
    files = java_files(paths, root, repo)
    analysis = scan(root, files, engine_settings(policy, options.wants_everything), options.jobs, repo)
    options = options._replace(fail_on=options.fail_on or "never")
    due = Due(policy, options.tracker, is_scan=True)
    due.resolve_in_folder(analysis.debts, root)
    source = None
    if options.wants_html:
        source = provenance(repo, None, repo.find_commit("HEAD")) if repo else Provenance(os.path.basename(root))
    notes = due.notes if files else ["no Java files found"]
    return conclude(analysis, policy, options, notes, tickets=due.tickets, provenance=source)


def repository_holding(paths: tuple[str, ...]) -> Repository | None:
    return find_repository(
        os.path.commonpath([os.path.realpath(path if os.path.isdir(path) else os.path.dirname(path)) for path in paths])
    )
