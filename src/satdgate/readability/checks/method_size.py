"""Methods that have too many paths, lines or parameters."""

from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, at_method, grown
from satdgate.readability.file_diff import FileDiff

COMPLEX = Kind(
    "complexity",
    "complex-method",
    "move a branch or a loop into a method with a telling name",
    "cognitive complexity {size} -> {before}",
)
LONG = Kind("length", "long-method", "split it into its steps", "length {size} -> {before} lines")
PARAMETERS = Kind(
    "parameters",
    "many-parameters",
    "pass the values that belong together as one object",
    "parameters {size} -> {before}",
)
KINDS = (COMPLEX, LONG, PARAMETERS)

_COMPLEX_FROM, _COMPLEXITY_STEP = 7, 2
_LONG_FROM, _STATEMENTS_STEP = 30, 3
_PARAMETERS_FROM = 5


def check(diff: FileDiff) -> Iterator[Flaw]:
    for method, was in diff.methods.items():
        now, before = method.flow.complexity, was.flow.complexity if was else 0
        if now >= _COMPLEX_FROM and now - before >= _COMPLEXITY_STEP:
            message = (
                f"{'more' if was else 'many'} branches to follow (cognitive complexity {grown(before, now, not was)})"
            )
            flaw = Flaw(COMPLEX, 0, message, now, before, method.flow.nesting)
            yield from at_method(diff, method, flaw)

        now, before = len(method.code_lines), len(was.code_lines) if was else 0
        statements = method.code.count(b";") - (was.code.count(b";") if was else 0)
        if now >= _LONG_FROM and now > before and statements >= _STATEMENTS_STEP:
            message = f"a method that grew from {before} to {now} lines" if was else f"a method of {now} lines"
            yield Flaw(LONG, method.lines.start, message, now, before, statements)

        now, before = len(method.parameters), len(was.parameters) if was else 0
        if now >= _PARAMETERS_FROM and now > before and b"@Override" not in diff.new.code_lines[method.lines.start - 1]:
            flags = sum(b"boolean " in parameter for parameter in method.parameters)
            yield Flaw(
                PARAMETERS, method.lines.start, f"{grown(before, now, was is None)} parameters", now, before, flags
            )
