"""Every check."""

from satdgate.readability.checks import (
    commented_code,
    comments,
    conditions,
    cryptic_names,
    debugging,
    duplication,
    idioms,
    indentation,
    magic_values,
    method_size,
    nesting,
    spacing,
    unused_code,
)
from satdgate.readability.checks.flaw import Flaw, Kind
from satdgate.readability.file_diff import FileDiff

_MODULES = (
    commented_code,
    debugging,
    unused_code,
    nesting,
    method_size,
    duplication,
    indentation,
    spacing,
    conditions,
    magic_values,
    cryptic_names,
    comments,
    idioms,
)
KINDS: tuple[Kind, ...] = tuple(kind for module in _MODULES for kind in module.KINDS)


def find_flaws(diff: FileDiff) -> list[Flaw]:
    return [flaw for module in _MODULES for flaw in module.check(diff)] if diff.new.code else []
