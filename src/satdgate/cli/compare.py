"""`satdgate compare`"""

import os
from typing import Any

import click

from satdgate.changes import folders
from satdgate.changes.git import find_repository
from satdgate.cli.due import Due
from satdgate.cli.gate import conclude
from satdgate.cli.options import GateOptions, gate_options, tracker_option
from satdgate.cli.policies import engine_settings, load_policy
from satdgate.engine.change import analyse
from satdgate.results import Provenance


@click.command("compare")
@click.argument("before", type=click.Path(exists=True))
@click.argument("after", type=click.Path(exists=True))
@gate_options()
@tracker_option
def command(before: str, after: str, **shared: Any) -> int:
    """Judge the difference between two files or two folders. Needs no repository."""
    options = GateOptions(**shared)
    policy = load_policy(options.config, find_repository())
    changes = folders.compare(before, after)
    analysis = analyse(changes, engine_settings(policy, options.wants_everything), options.jobs)
    due = Due(policy, options.tracker)
    due.resolve_in_folder(analysis.debts, after if os.path.isdir(after) else os.path.dirname(after))
    notes = due.notes if changes else ["no Java file differs"]
    source = Provenance(f"{after}, compared with {before}")
    return conclude(analysis, policy, options, notes, tickets=due.tickets, provenance=source)
