"""The entry point, and the one place where a failure becomes a message and an exit code."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from satdgate import __version__
from satdgate.errors import GateError

INTERRUPTED = 130

# Listed here so that --help and each command import no other command.
_COMMANDS = {
    "check": "Judge the staged change, or a range of commits.",
    "compare": "Judge the difference between two files or two folders.",
    "scan": "List all open debt, with advice.",
    "plan": "Rank the open debt: what to fix first, and why.",
    "history": "Replay past commits under the current policy.",
    "init": "Write a policy, and add the hook and a CI job.",
    "rules": "List the rules, or explain one.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"satdgate.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit codes: 0 pass, 1 the policy failed, 2 bad usage or policy file, 3 could not run, 130 interrupted.",
)
@click.version_option(__version__, prog_name="satdgate")
def satdgate() -> None:
    """A gate for self-admitted technical debt in Java."""


def main(arguments: list[str]) -> int:
    """Runs a command line and returns its exit code. A command returns its own code, or None for 0."""
    try:
        # Not click's `main`: it would turn Ctrl-C and a closed pipe into exit code 1, which means a failed policy.
        with satdgate.make_context("satdgate", list(arguments)) as context:
            code = satdgate.invoke(context) or 0
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (KeyboardInterrupt, click.Abort):
        return _complain("interrupted", INTERRUPTED)
    except GateError as error:
        return _complain(str(error), error.exit_code)
    except OSError as error:
        return _complain(f"{error.filename or 'cannot go on'}: {error.strerror or error}", GateError.exit_code)
    except MemoryError:
        return _complain("out of memory; try again with --jobs 1", GateError.exit_code)
    except Exception as error:
        if os.environ.get("SATDGATE_DEBUG"):
            raise
        hint = "please report this, with the output of a run under SATDGATE_DEBUG=1"
        return _complain(f"internal error, {type(error).__name__}: {error}; {hint}", GateError.exit_code)
    return code


def _complain(message: str, code: int) -> int:
    from satdgate.reports.escaping import log_line

    with suppress(OSError):
        for line in message.split("\n"):
            print(f"satdgate: {log_line(line)}", file=sys.stderr, flush=True)
    return code


def execute(arguments: list[str]) -> int:
    """As `main`, after setting up this process for a short run."""
    # The models work on one thread; a thread pool for each library would only slow the start.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    os.environ["NoDefaultCurrentDirectoryInExePath"] = "1"  # noqa: SIM112  # or Windows would run a repository's git.exe
    gc.set_threshold(500_000)  # imports and analysis make many objects, and next to no cycles
    if sys.stdout is None:
        return _complain("standard output is closed; redirect it to /dev/null instead", GateError.exit_code)
    for stream in filter(None, (sys.stdout, sys.stderr)):  # Windows would write a pipe in its legacy code page
        stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")  # type: ignore[union-attr]
    return main(arguments)


def run() -> NoReturn:
    code = execute(sys.argv[1:])
    # Everything is written by now. Tearing down NumPy and the runtimes would add a tenth to a typical run.
    os._exit(code)
