"""The totals alone, as `name=value` lines: what a CI job's outputs and a dotenv file hold."""

from satdgate.reports import wording
from satdgate.results import Result


def render(result: Result) -> str:
    values = {"passed": "true" if result.passed else "false", **wording.counts(result)}
    return "".join(f"{name}={value}\n" for name, value in values.items())
