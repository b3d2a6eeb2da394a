"""`satdgate history`"""

import sys
from datetime import datetime
from typing import Any

import click

from satdgate.changes.git import Repository
from satdgate.cli.options import GateOptions, gate_options
from satdgate.cli.output import publish
from satdgate.cli.policies import engine_settings, load_policy
from satdgate.engine.workers import jobs_for
from satdgate.history.formats import FORMATS, render
from satdgate.history.replay import Gate, find_span, replay


@click.command("history")
@click.option("--last", metavar="N", type=click.IntRange(1, 2**31 - 1), help="Only the last N commits.")
@click.option("--since", metavar="DATE", type=click.DateTime(["%Y-%m-%d"]), help="Only commits since this day.")
@gate_options(FORMATS)
def command(last: int | None, since: datetime | None, **shared: Any) -> None:
    """Replay past commits: the debt trend, and which commits the current policy would have blocked.

    A merged branch counts as one commit. Each is judged on its own day, unless --today is given. Exits 0 whatever
    it finds.
    """
    options = GateOptions(**shared)
    if last and since:
        raise click.UsageError("give --last or --since, not both")
    repo = Repository()
    policy = load_policy(options.config, repo)
    gate = Gate(policy, engine_settings(policy), options.fail_on, options.today)
    span = find_span(repo, last, since.date() if since else None)
    progress: Any = click.progressbar(
        length=span.length, label="Replaying commits", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    with progress:
        history = replay(repo, span, gate, options.jobs or jobs_for(), on_commit=lambda: progress.update(1))
    publish(lambda name, _: render(name, history), options)
