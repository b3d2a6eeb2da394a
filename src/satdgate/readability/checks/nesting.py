"""Branches and loops that lie deep inside others."""

from collections.abc import Iterator

from satdgate.readability.checks.flaw import DEEP_FROM, Flaw, Kind, at_method
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.methods import Method

_REMEDY = "return early, or extract the inner block into a method"
DEEPER = Kind("deeper_nesting", "deep-nesting", _REMEDY, "nesting {size} -> {before}")
MORE = Kind("more_deep_blocks", "deep-nesting", _REMEDY)
KINDS = (DEEPER, MORE)


def check(diff: FileDiff) -> Iterator[Flaw]:
    for method, was in diff.methods.items():
        now, before = method.flow.nesting, was.flow.nesting if was else 0
        if now < DEEP_FROM:
            continue
        burden = _burden(method) - (_burden(was) if was else 0)
        if now > before:
            message = f"nesting {before} -> {now}" if was else f"code nested {now} levels deep"
            yield from at_method(diff, method, Flaw(DEEPER, 0, message, now, before, burden))
        elif burden > 0:
            written = (each for each in method.flow.structures if method.line_at(each.offset) in diff.written)
            deepest = max(written, key=lambda structure: structure.depth, default=None)
            if deepest and deepest.depth >= DEEP_FROM:
                message = f"one more block nested {deepest.depth} levels deep"
                yield Flaw(MORE, method.line_at(deepest.offset), message, deepest.depth, 0, burden)


def _burden(method: Method) -> int:
    return sum(max(0, structure.depth - DEEP_FROM + 1) for structure in method.flow.structures)
