"""`satdgate history`"""

from datetime import datetime
from typing import Any

import click

from satdgate.changes.git import Repository
from satdgate.changes.provenance import provenance
from satdgate.cli.options import GateOptions, gate_options
from satdgate.cli.output import publish
from satdgate.cli.policies import engine_settings, load_policy
from satdgate.cli.progress import dating_progress, progress
from satdgate.engine.workers import jobs_for
from satdgate.facts.ages import date_debts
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
    gate = Gate(policy, engine_settings(policy, options.wants_everything), options.fail_on, options.today)
    span = find_span(repo, last, since.date() if since else None)
    jobs = options.jobs or jobs_for()
    with progress("Replaying commits", span.length) as on_commit:
        history = replay(repo, span, gate, jobs, on_commit)
    with dating_progress(history.head.debts) as on_file:
        dating = date_debts(repo, span.head, history.head.debts, in_work_tree=False, jobs=jobs, on_file=on_file)
    history.notes += dating.notes
    history.provenance = provenance(repo, span.head, repo.find_commit(f"{history.commits[0].id}^"))
    publish(lambda name, _: render(name, history), options)
