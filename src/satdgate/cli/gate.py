"""The last step of `check`, `compare` and `scan`: judge, report, and give the exit code."""

from collections.abc import Mapping, Sequence
from datetime import date

from satdgate.cli.options import GateOptions
from satdgate.cli.output import publish
from satdgate.policy.judge import judge
from satdgate.policy.model import Policy
from satdgate.policy.rule import TicketState
from satdgate.reports.formats import render
from satdgate.results import Analysis, Provenance


def conclude(
    analysis: Analysis,
    policy: Policy,
    options: GateOptions,
    notes: Sequence[str] = (),
    message: str | None = None,
    narrowed: bool = False,
    tickets: Mapping[str, TicketState] | None = None,
    provenance: Provenance | None = None,
) -> int:
    # Whoever switched off all of a model's rules need not hear, on every commit, that it cannot load.
    analysis.unavailable = {model: cause for model, cause in analysis.unavailable.items() if policy.uses(model)}
    today = options.today or date.today()
    result = judge(analysis, policy, today=today, fail_on=options.fail_on, message=message, tickets=tickets)
    result.notes[:0] = notes
    result.is_narrowed = narrowed
    result.provenance = provenance
    publish(lambda name, colour: render(name, result, colour=colour), options)
    return 0 if result.passed else 1
