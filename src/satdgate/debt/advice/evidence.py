"""The words and code without which the network is least sure of a strategy."""

from satdgate.debt.advice.cases import Case
from satdgate.debt.advice.features import Group
from satdgate.debt.advice.model import Effects
from satdgate.debt.advice.quotes import quote, quote_signature, shortened
from satdgate.debt.advice.surroundings import Surroundings

_MAX_EVIDENCE = 3
_LEAST_EFFECT = 0.01
_LEAST_SHARE = 0.25  # of the largest effect


def evidence(case: Case, effects: Effects) -> tuple[str, ...]:
    assert case.place
    parts: list[str | Group] = [*case.words, *case.groups]
    found: list[str] = []
    least = _LEAST_EFFECT
    for effect, part in sorted(zip(effects.words + effects.groups, parts, strict=True), key=lambda pair: -pair[0]):
        if effect < least or len(found) == _MAX_EVIDENCE:
            break
        shown = shortened(part) if isinstance(part, str) else _shown(case.place, part)
        if shown and shown not in found:
            found.append(shown)
            least = max(least, _LEAST_SHARE * effect)
    return tuple(found)


def _shown(place: Surroundings, group: Group) -> str | None:
    method = place.subject
    match group.part:
        case "count":
            return group.label
        case "disabled" if place.disabled:
            return shortened(f"// {place.disabled[0][1]}")
        case "statement" if place.statement:
            return quote(method.file, place.statement)
        case "previous" if place.previous:
            return quote(method.file, place.previous)
        case "around" if place.around:
            return "else branch" if place.around[0].kind == "else" else quote(method.file, place.around[0].node)
        case "signature":
            return quote_signature(method)
        case "size":
            return f"{method.node.end_point[0] + 2 - method.line}-line method"
    return None
