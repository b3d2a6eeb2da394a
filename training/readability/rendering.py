"""A change as the labeller sees it: git's diff with seven lines of context, in few characters."""

import os
import re
import subprocess
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from training.readability.changes import Change

_DIFF = ("git", "diff", "--no-index", "--no-color", "--no-ext-diff", "--histogram", "-U7", "before", "after")
_HUNK = re.compile(r"^@@ -\S+ \+(\d+).*\n", re.MULTILINE)
_HEADER_LINE = re.compile(r"(?:import|package) ")
_WIDTHS = {"+": 170, "-": 150, " ": 90}
_COMMENT_CONTEXT_WIDTH = 50


def render(change: Change) -> str:
    before, after = change.files()
    name = PurePosixPath(after.path).name
    if before is None:
        first = max((number for number, line in enumerate(after.lines, 1) if _HEADER_LINE.match(line)), default=0)
        return f"new file {name}\n" + _hunk(first + 1, [f"+{line}" for line in after.lines[first:]])
    with TemporaryDirectory() as folder:
        Path(folder, "before").write_bytes(before.source)
        Path(folder, "after").write_bytes(after.source)
        patch = subprocess.run(_DIFF, cwd=folder, capture_output=True).stdout.decode()
    parts = _HUNK.split(patch)[1:]
    hunks = zip(parts[::2], parts[1::2], strict=True)
    return f"{name}\n" + "".join(_hunk(int(start), body.split("\n")) for start, body in hunks)


def _hunk(start: int, lines: list[str]) -> str:
    lines = [line for line in lines if line[:1] in _WIDTHS]
    shared = os.path.commonprefix([line[1:] for line in lines if line[1:].strip()])  # noqa: RUF071
    indent = len(shared) - len(shared.lstrip())
    shown, number = [f"@@ {start} indent {indent}" if indent else f"@@ {start}"], start
    for line in lines:
        sign, code = line[0], line[1 + indent :].rstrip()
        width = _COMMENT_CONTEXT_WIDTH if sign == " " and code.lstrip().startswith("*") else _WIDTHS[sign]
        cut = code if len(code) <= width else code[:width] + "…"
        if sign == "+":
            shown.append(f"{number}+{cut}")
        elif sign == "-" or not _HEADER_LINE.match(code):
            shown.append(f"{sign}{cut}".rstrip())
        number += sign != "-"
    return "\n".join(shown) + "\n"
