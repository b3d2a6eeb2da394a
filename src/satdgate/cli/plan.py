"""`satdgate plan`"""

import os
import re
from datetime import date
from typing import Any

import click

from satdgate.changes.folders import java_files
from satdgate.cli.due import resolve_in_folder
from satdgate.cli.options import GateOptions, gate_options, tracker_option
from satdgate.cli.output import publish
from satdgate.cli.policies import engine_settings, load_policy
from satdgate.cli.progress import announce, dating_progress
from satdgate.cli.scan import repository_holding
from satdgate.engine.scan import scan
from satdgate.engine.workers import jobs_for
from satdgate.plan import phrases
from satdgate.plan.filters import Filters
from satdgate.plan.formats import FORMATS, render
from satdgate.plan.records import GROUPS
from satdgate.plan.survey import make_plan
from satdgate.reports.escaping import log_line
from satdgate.reports.wording import counted
from satdgate.results import ASKS

_DAYS_IN = {"d": 1, "w": 7, "m": 365.25 / 12, "y": 365.25}


def _age_in_days(text: str) -> int:
    age = re.fullmatch(r"(\d{1,5}) ?(d|days?|w|weeks?|m|months?|y|years?)", text.strip().lower())
    if not age:
        raise ValueError(f"{text!r} is not an age like 90d, 6w, 18m or 5y")
    return int(int(age[1]) * _DAYS_IN[age[2][0]])


@click.command("plan")
@click.argument("paths", nargs=-1, type=click.Path(exists=True))
@click.option("--top", metavar="N", type=click.IntRange(1), help="Only the first N. Default: 20 in text, else all.")
@click.option("--group", "groups", multiple=True, type=click.Choice(GROUPS), help="Only this group.")
@click.option(
    "--ask", "asks", metavar="ASK", multiple=True, type=click.Choice(ASKS), help=f"Only this ask: {', '.join(ASKS)}."
)
@click.option("--author", "authors", metavar="NAME", multiple=True, help="Only debt whose author's name holds NAME.")
@click.option(
    "--code-owner", "--owner", "owners", metavar="TEAM", multiple=True, help="Only files that CODEOWNERS gives to TEAM."
)
@click.option("--older-than", metavar="AGE", type=_age_in_days, help="Only debt at least this old, as in 5y.")
@click.option("--newer-than", metavar="AGE", type=_age_in_days, help="Only debt younger than this, as in 90d.")
@gate_options(FORMATS, judges=False)
@tracker_option
def command(paths: tuple[str, ...], top: int | None, **values: Any) -> None:
    """Rank the open debt in PATHS (default: the working folder), with the reasons, age, author and owner of each.

    The groups are ready, risky, quick, other and noise. --group, --ask, --author and --code-owner can be repeated.
    Exits 0 whatever it finds.
    """
    filters = Filters(**{name: values.pop(name) for name in Filters._fields})
    options = GateOptions(fail_on=None, **values)
    paths = paths or (".",)
    repo = repository_holding(paths)
    policy = load_policy(options.config, repo)
    root = repo.root if repo else os.getcwd()
    files = java_files(paths, root, repo)
    announce(f"Reading {counted(len(files), 'file')}")
    analysis = scan(root, files, engine_settings(policy, options.wants_everything), options.jobs, repo)
    notes = resolve_in_folder(analysis.debts, root, repo, policy, options.tracker) if files else ["no Java files found"]
    today, jobs = options.today or date.today(), options.jobs or jobs_for()
    with dating_progress(analysis.debts if repo else []) as on_file:
        plan = make_plan(analysis, root, repo, policy, today=today, jobs=jobs, on_file=on_file)
    plan.top = top
    plan.notes += notes
    filters.apply(plan)
    publish(lambda name, colour: render(name, plan, colour=colour), options)
    if options.format_name == "csv":  # a table has no place for them
        for note in phrases.notes(plan):
            click.echo(log_line(f"note: {note}"), err=True)
