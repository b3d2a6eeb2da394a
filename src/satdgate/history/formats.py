"""The formats of a history. Each is a module of this package, with a `render(history) -> str`."""

from importlib import import_module

from satdgate.history.records import History

FORMATS = ("text", "json", "html")


def render(name: str, history: History) -> str:
    report: str = import_module(f"satdgate.history.{name}").render(history)
    return report
