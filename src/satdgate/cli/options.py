"""The options that several commands share."""

import os
from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from satdgate.policy.model import FAILING_LEVELS, POLICY_FILE
from satdgate.reports.formats import FORMATS

if TYPE_CHECKING:
    from satdgate.facts.trackers.address import Tracker

Command = Callable[..., Any]


class GateOptions(NamedTuple):
    """The values of `gate_options`, and of `tracker_option` where a command has it."""

    config: str | None
    fail_on: str | None
    format_name: str
    reports: tuple[tuple[str, str], ...]
    today: date | None
    jobs: int | None
    tracker: "Tracker | None" = None

    @property
    def wants_only_text(self) -> bool:
        return self.format_name == "text" and not self.reports

    @property
    def wants_html(self) -> bool:
        return self._wants("html")

    @property
    def wants_everything(self) -> bool:
        return self._wants("html") or self._wants("json")

    def _wants(self, format_name: str) -> bool:
        return self.format_name == format_name or any(name == format_name for name, _ in self.reports)


config_option = click.option(
    "--config",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False),
    help=f"The policy. Default: {POLICY_FILE}.",
)


def _parse_tracker(_: click.Context, __: click.Parameter, setting: str | None) -> "Tracker | None":
    if not setting or not setting.strip():
        return None
    from satdgate.facts.trackers.address import parse_tracker

    return parse_tracker(setting, os.environ)


tracker_option = click.option(
    "--tracker",
    metavar="KIND=URL",
    envvar="SATDGATE_TRACKER",
    callback=_parse_tracker,
    help="Look tickets up in github, gitlab or jira. Default: $SATDGATE_TRACKER. The token is $SATDGATE_TRACKER_TOKEN.",
)


def gate_options(formats: Sequence[str] = FORMATS, judges: bool = True) -> Callable[[Command], Command]:
    def parse_reports(_: click.Context, __: click.Parameter, values: Sequence[str]) -> tuple[tuple[str, str], ...]:
        reports = tuple((name, path) for name, _, path in (value.partition("=") for value in values))
        for value, (name, path) in zip(values, reports, strict=True):
            if name not in formats or not path:
                raise click.BadParameter(f"{value!r} is not NAME=PATH, with NAME one of {', '.join(formats)}")
        return reports

    fail_on = click.option(
        "--fail-on", type=click.Choice(list(FAILING_LEVELS)), help="The lowest level that fails the run."
    )
    options = (
        config_option,
        *([fail_on] if judges else []),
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
