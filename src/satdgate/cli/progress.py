"""Progress on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from satdgate.results import Debt


def announce(step: str) -> None:
    if sys.stderr.isatty():
        click.echo(step, err=True)


@contextmanager
def progress(label: str, length: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each of `length` steps."""
    is_hidden = not length or not sys.stderr.isatty()
    bar: Any = click.progressbar(length=length, label=label, show_pos=True, file=sys.stderr, hidden=is_hidden)
    with bar:
        yield lambda: bar.update(1)


@contextmanager
def dating_progress(debts: list[Debt]) -> Iterator[Callable[[], None]]:
    with progress("Dating debt, file by file", len({debt.path for debt in debts})) as on_file:
        yield on_file
