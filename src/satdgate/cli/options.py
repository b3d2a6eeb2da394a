"""The options that several commands share."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

import click

from satdgate.policy.model import FAILING_LEVELS, POLICY_FILE
from satdgate.reports.formats import FORMATS

Command = Callable[..., Any]


class GateOptions(NamedTuple):
    """The values of `gate_options`."""

    config: str | None
    fail_on: str | None
    format_name: str
    reports: tuple[tuple[str, str], ...]
    today: date | None
    jobs: int | None

    @property
    def wants_only_text(self) -> bool:
        return self.format_name == "text" and not self.reports


config_option = click.option(
    "--config",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False),
    help=f"The policy. Default: {POLICY_FILE}.",
)


def gate_options(formats: Sequence[str] = FORMATS) -> Callable[[Command], Command]:
    def parse_reports(_: click.Context, __: click.Parameter, values: Sequence[str]) -> tuple[tuple[str, str], ...]:
        reports = tuple((name, path) for name, _, path in (value.partition("=") for value in values))
        for value, (name, path) in zip(values, reports, strict=True):
            if name not in formats or not path:
                raise click.BadParameter(f"{value!r} is not NAME=PATH, with NAME one of {', '.join(formats)}")
        return reports

    options = (
        config_option,
        click.option("--fail-on", type=click.Choice(list(FAILING_LEVELS)), help="The lowest level that fails the run."),
        click.option("--format", "format_name", type=click.Choice(formats), default="text", help="Standard output."),
        click.option(
            "--report",
            "reports",
            metavar="NAME=PATH",
            multiple=True,
            callback=parse_reports,
            help="Also write a format to a file, on pass and on fail. Repeatable.",
        ),
        click.option("--today", metavar="DATE", type=_iso_date, help="The day that due dates are compared with."),
        click.option("--jobs", metavar="N", type=click.IntRange(1, 61), help="Processes. Default: as the work needs."),
    )

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a date like 2027-03-01") from None
