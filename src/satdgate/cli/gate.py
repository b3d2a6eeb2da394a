"""The last step of `check`, `compare` and `scan`: judge, report, and give the exit code."""

from collections.abc import Sequence
from datetime import date

from satdgate.cli.options import GateOptions
from satdgate.cli.output import publish
from satdgate.policy.judge import judge
from satdgate.policy.model import Policy
from satdgate.reports.formats import render
from satdgate.results import Analysis


def conclude(
    analysis: Analysis,
    policy: Policy,
    options: GateOptions,
    notes: Sequence[str] = (),
    message: str | None = None,
    narrowed: bool = False,
) -> int:
    # Whoever switched off all of a model's rules need not hear, on every commit, that it cannot load.
    analysis.unavailable = {model: cause for model, cause in analysis.unavailable.items() if policy.uses(model)}
    result = judge(analysis, policy, today=options.today or date.today(), fail_on=options.fail_on, message=message)
    result.notes[:0] = notes
    result.is_narrowed = narrowed
    publish(lambda name, colour: render(name, result, colour=colour), options)
    return 0 if result.passed else 1
