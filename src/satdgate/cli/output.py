"""Writes reports: to standard output, and to files that are either whole or untouched."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from satdgate.cli.options import GateOptions
from satdgate.errors import GateError

Render = Callable[[str, bool], str]  # (format name, colour) -> report


def publish(render: Render, options: GateOptions) -> None:
    """Standard output and the files do not depend on each other: a failure of one does not lose the other."""
    try:
        for name, path in options.reports:
            write_file(path, render(name, False).encode(errors="replace"))
    finally:
        colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        _print(render(options.format_name, colour))


def _print(report: str) -> None:
    try:
        if sys.stdout.isatty():
            sys.stdout.write(report)
        else:  # UTF-8 whatever the code page: on Windows, pre-commit opens a cp1252 pipe and reads UTF-8 from it
            sys.stdout.buffer.write(report.encode(errors="replace"))
        sys.stdout.flush()
    except OSError as error:
        raise GateError(f"cannot write to standard output: {error.strerror}") from error


def write_file(path: str, content: bytes) -> None:
    is_stream = os.path.abspath(path).startswith("/dev/") or (os.path.exists(path) and not os.path.isfile(path))
    draft = path if is_stream else f"{path}.{os.getpid()}.tmp"
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(draft, "ab" if is_stream else "xb") as file:
            file.write(content)
        if not is_stream:
            os.replace(draft, path)
    except OSError as error:
        cause = f"{error.filename} is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise GateError(f"cannot write {path}: {cause}") from error
    finally:
        if not is_stream:
            with suppress(OSError):
                os.remove(draft)
