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

_OF_ANY_CHANGE = (commented_code, comments, nesting, method_size, spacing)
_OF_CHANGED_CODE = (indentation,)
_OF_WRITTEN_CODE = (debugging, unused_code, duplication, conditions, magic_values, cryptic_names, idioms)
KINDS: tuple[Kind, ...] = tuple(
    kind for module in (*_OF_ANY_CHANGE, *_OF_CHANGED_CODE, *_OF_WRITTEN_CODE) for kind in module.KINDS
)


def find_flaws(diff: FileDiff) -> list[Flaw]:
    if not diff.new.code:
        return []
    modules = [*_OF_ANY_CHANGE]
    if diff.new.has_changed_code:
        modules += _OF_CHANGED_CODE
    if diff.written:
        modules += _OF_WRITTEN_CODE
    return [flaw for module in modules for flaw in module.check(diff)]
