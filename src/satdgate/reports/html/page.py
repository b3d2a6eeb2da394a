"""The frame of a page and its plain parts. Arguments named `markup` are HTML; all others are text."""

import html
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from importlib.resources import files

from satdgate import __version__
from satdgate.reports import wording
from satdgate.reports.escaping import visible, without_commands
from satdgate.results import Skipped

_UNBROKEN_WIDTH = 24  # a date, a commit id or a rule's name


def escaped(text: str) -> str:
    return html.escape(visible(text))


def document(command: str, subtitle: str, markup: Iterable[str], *, passed: bool | None = None) -> str:
    style, script = ((files(__package__) / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    # The browser itself then refuses any request, and any script but this one.
    script_hash = b64encode(sha256(script.encode()).digest()).decode()
    security_policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{script_hash}'"
    verdict = "passed" if passed else "failed"
    badge = "" if passed is None else f' <span class="badge {verdict}">{verdict}</span>'
    body = without_commands("\n".join(filter(None, markup)), hashes="#&#35;")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{security_policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>satdgate {command}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<header><h1>satdgate <span>{command}</span>{badge}</h1><p>{escaped(subtitle)}</p></header>
<main>
{body}
</main>
<footer>satdgate {__version__}. Likely fixes, kinds, untagged debt and readability are models' estimates.</footer>
<script>{script}</script>
</body>
</html>
"""


def tiles(totals: Mapping[str, int | str]) -> str:
    shown = {name: f"{total:,}" if isinstance(total, int) else total for name, total in totals.items()}
    items = "".join(f"<div><dt>{escaped(name)}</dt><dd>{escaped(total)}</dd></div>" for name, total in shown.items())
    return f'<dl class="tiles">{items}</dl>'


def panel(title: str, markup: str) -> str:
    """A titled box, or nothing where there is nothing to put in it."""
    return f"<section><h2>{escaped(title)}</h2>\n{markup}</section>" if markup else ""


def columns(*markup: str) -> str:
    return f'<div class="columns">{"".join(markup)}</div>' if any(markup) else ""


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = "\n".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
    head = "".join(f"<th>{escaped(heading)}</th>" for heading in headings)
    return body and f'<div class="scroll"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def _cell(text: str) -> str:
    return f'<td class="{"short" if len(text) <= _UNBROKEN_WIDTH else "long"}">{escaped(text)}</td>'


def notes(remarks: Iterable[str], skipped: list[Skipped]) -> str:
    lines = [*remarks, *(f"skipped {line}" for line in wording.skipped_lines(skipped))]
    return panel("Notes", "".join(f"<p>{escaped(line)}</p>" for line in lines))
