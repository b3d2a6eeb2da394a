"""The formats of a plan. Each is a module of this package, with a `render(plan) -> str`."""

from importlib import import_module

from satdgate.plan.records import Plan

FORMATS = ("text", "json", "csv", "markdown", "html")


def render(name: str, plan: Plan, *, colour: bool = False) -> str:
    module = import_module(f"satdgate.plan.{name}")
    report: str = module.render(plan, colour=colour) if name == "text" else module.render(plan)
    return report
