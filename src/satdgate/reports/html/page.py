"""Fills a template. Every value is escaped on its way in, so users' text stays text."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from satdgate import __version__
from satdgate.reports import wording
from satdgate.reports.escaping import json_document, visible, without_commands


def document(template: str, **values: object) -> str:
    folder = files(__package__) / "templates"
    style = (folder / "page.css").read_text(encoding="utf-8")
    script = "".join((folder / name).read_text(encoding="utf-8") for name in ("rows.js", "table.js"))
    page = (
        _environment()
        .get_template(template)
        .render(
            style=Markup(style),
            script=Markup(script),
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
            version=__version__,
            **values,
        )
    )
    return without_commands(page, hashes="#&#35;", colons=":&#58;")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"script_data": _script_data, "counted": wording.counted, "number": "{:,}".format}
    return environment


def _printable(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _script_data(value: object) -> Markup:
    """JSON in which no comment can close the script element, nor command a runner that logs the page."""
    return Markup(json_document(value, indent=None).replace("<", r"\u003c"))
