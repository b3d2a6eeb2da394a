"""Names that say nothing, or that break Java's conventions."""

import re
from collections.abc import Iterator
from functools import lru_cache

from satdgate.readability.checks.flaw import Flaw, Kind, by_method, quoted
from satdgate.readability.file_diff import FileDiff, surplus
from satdgate.readability.names import is_cryptic, name_in
from satdgate.readability.revision import Revision

_CHECK = "cryptic-name"
_REMEDY = "name it for what it holds or does"
CRYPTIC = Kind("cryptic_name", _CHECK, _REMEDY, "", "name| with no meaning")
OBSCURED = Kind("obscured_name", _CHECK, "keep the old name")
NUMBERED = Kind("numbered_name", _CHECK, _REMEDY, "", "numbered name")
ODD = Kind("unconventional_name", _CHECK, "use camelCase, and CAPITALS for constants", "", "unconventional name")
KINDS = (CRYPTIC, OBSCURED, NUMBERED, ODD)

_ODD = re.compile(rb"[A-Z]+[a-z]|[a-z][a-zA-Z\d]*_")
_NUMBERED = re.compile(rb".*[a-z][1-9]")
_MAX_CLIPPED = 3  # letters, as in `cnt` and `ttl`
_CONVENTIONAL_LINES = (b"for", b"catch", b"} catch", b"}catch")


def check(diff: FileDiff) -> Iterator[Flaw]:
    obscured = [rename for rename in diff.renames if _says_less(rename.new.decode(), rename.old.decode())]
    if obscured:
        declared = {name_in(text): index for index, text in reversed(diff.new.declarations)}
        for old, new, _, _ in obscured:
            if new in declared:
                telling, cryptic = quoted([old]), quoted([new])
                yield Flaw(
                    OBSCURED,
                    declared[new],
                    f"{telling} became {cryptic}",
                    evidence=len(obscured),
                    excuse=len(new),
                    gain=f"{cryptic} became {telling}",
                )
    now = _poor_names(diff.new)
    was = _poor_names(diff.old) if any(now.values()) else now
    for kind, found in now.items():
        if found:
            yield from by_method(diff, kind, surplus(found, was[kind]), is_quoted=True)


def _says_less(name: str, earlier: str) -> bool:
    if len(name) >= len(earlier) or is_cryptic(earlier):
        return False
    is_clipped = len(name) <= _MAX_CLIPPED and name[0] == earlier[0] and not earlier.startswith(name)
    return is_cryptic(name) or (is_clipped and len(name) + 1 < len(earlier) and name.islower())


def _poor_names(revision: Revision) -> dict[Kind, list[tuple[int, bytes]]]:
    found: dict[Kind, list[tuple[int, bytes]]] = {CRYPTIC: [], NUMBERED: [], ODD: []}
    for index, declaration in revision.declarations:
        if kind := _fault_of(declaration):
            is_a_counter = kind is CRYPTIC and revision.code_lines[index].lstrip().startswith(_CONVENTIONAL_LINES)
            is_a_test_method = kind is ODD and declaration.endswith(b"(") and revision.is_test
            if not is_a_counter and not is_a_test_method:
                found[kind].append((index, name_in(declaration)))
    return found


@lru_cache(maxsize=8192)  # most names are declared again and again
def _fault_of(declaration: bytes) -> Kind | None:
    name = name_in(declaration)
    if is_cryptic(name.decode()):
        return CRYPTIC
    if _ODD.match(name):
        return ODD
    return NUMBERED if _NUMBERED.fullmatch(name) else None
