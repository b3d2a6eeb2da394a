"""Runs a whole process and measures it."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

SATDGATE = str(Path(sys.executable).with_name("satdgate"))


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the largest single process
    exit_code: int


def measure(command: Sequence[str], folder: Path, env: Mapping[str, str] | None = None) -> Run:
    started = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, env={**os.environ, **(env or {})}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, process.returncode)
