"""The report formats. Each is a module of this package, with a `render(result) -> str`."""

from importlib import import_module

from satdgate.results import Result

FORMATS = ("text", "json", "junit", "sarif", "github", "gitlab", "markdown", "html", "counts")


def render(name: str, result: Result, *, colour: bool = False) -> str:
    """The whole report, ending in a newline unless it is empty. Only `text` has colour."""
    module = import_module(f"satdgate.reports.{name}")
    report: str = module.render(result, colour=colour) if name == "text" else module.render(result)
    return report
