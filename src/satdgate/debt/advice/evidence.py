"""The words and code without which the network is least sure of a strategy."""

from satdgate.debt.advice.cases import Case
from satdgate.debt.advice.clues import Group
from satdgate.debt.advice.model import Effects
from satdgate.debt.advice.quotes import quote, quote_signature, shortened
from satdgate.debt.advice.site import Site

_MAX_EVIDENCE = 3
_LEAST_EFFECT = 0.01
_LEAST_SHARE = 0.25  # of the largest effect


def evidence(case: Case, effects: Effects) -> tuple[str, ...]:
    assert case.site
    parts: list[str | Group] = [*case.words, *case.groups]
    found: list[str] = []
    least = _LEAST_EFFECT
    for effect, part in sorted(zip(effects.words + effects.groups, parts, strict=True), key=lambda pair: -pair[0]):
        if effect < least or len(found) == _MAX_EVIDENCE:
            break
        shown = shortened(part) if isinstance(part, str) else _shown(case.site, part)
        if shown and shown not in found:
            found.append(shown)
            least = max(least, _LEAST_SHARE * effect)
    return tuple(found)


def _shown(site: Site, group: Group) -> str | None:
    method = site.subject
    match group.part:
        case "count":
            return group.label
        case "disabled" if site.disabled:
            return shortened(f"// {site.disabled[0][1]}")
        case "statement" if site.statement:
            return quote(method.file, site.statement)
        case "previous" if site.previous:
            return quote(method.file, site.previous)
        case "around" if site.around:
            return "else branch" if site.around[0].kind == "else" else quote(method.file, site.around[0].node)
        case "signature":
            return quote_signature(method)
        case "size":
            return f"{method.node.end_point[0] + 2 - method.line}-line method"
    return None
