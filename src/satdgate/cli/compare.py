"""`satdgate compare`"""

from typing import Any

import click

from satdgate.changes import folders
from satdgate.changes.git import find_repository
from satdgate.cli.gate import conclude
from satdgate.cli.options import GateOptions, gate_options
from satdgate.cli.policies import engine_settings, load_policy
from satdgate.engine.change import analyse


@click.command("compare")
@click.argument("before", type=click.Path(exists=True))
@click.argument("after", type=click.Path(exists=True))
@gate_options()
def command(before: str, after: str, **shared: Any) -> int:
    """Judge the difference between two files or two folders. Needs no repository."""
    options = GateOptions(**shared)
    policy = load_policy(options.config, find_repository())
    changes = folders.compare(before, after)
    analysis = analyse(changes, engine_settings(policy), options.jobs)
    return conclude(analysis, policy, options, [] if changes else ["no Java file differs"])
