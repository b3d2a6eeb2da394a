"""Advice for open debts: the likely strategies, what drove the first of them, and where to start."""

from collections.abc import Mapping, Sequence

from satdgate.debt.advice.cases import Case, cases
from satdgate.debt.advice.clues import Group
from satdgate.debt.advice.model import Model, shipped_model
from satdgate.debt.advice.quotes import last_line, quote, quote_signature, shortened
from satdgate.debt.advice.steps import next_step
from satdgate.java.source import JavaFile
from satdgate.results import STRATEGIES, Advice, Debt

_MAX_EVIDENCE = 3
_LEAST_EFFECT = 0.01
_LEAST_SHARE = 0.25  # of the largest effect


def advise(file: JavaFile, debts: Sequence[Debt], model: Model | None = None) -> list[Advice | None]:
    """None for a debt outside any method, and for an IDE's stub."""
    advice: list[Advice | None] = [None] * len(debts)
    for index, case in cases(file, debts):
        advice[index] = case.debt.advice = _advise(case, model or shipped_model())
    return advice


def suggestions(probabilities: Mapping[str, float], threshold: float) -> tuple[str, ...]:
    """The strategies confident enough to show, best first. `other` replaces the rest, so it never joins them."""
    confident = [name for name in STRATEGIES if probabilities[name] >= threshold]
    confident.sort(key=lambda name: -probabilities[name])
    return ("other",) if confident[:1] == ["other"] else tuple(name for name in confident if name != "other")


def _advise(case: Case, model: Model) -> Advice:
    answers, effects = model.predict(case.groups)
    probabilities = {name: round(answer, 3) for name, answer in zip(STRATEGIES, answers, strict=True)}
    suggested = suggestions(probabilities, model.threshold)
    if not suggested:
        return Advice(probabilities, (), (), None)
    evidence = _evidence(case, effects[:, STRATEGIES.index(suggested[0])].tolist())
    return Advice(probabilities, suggested, evidence, next_step(suggested[0], case))


def _evidence(case: Case, effects: list[float]) -> tuple[str, ...]:
    """The words and code without which the network is least sure."""
    evidence: list[str] = []
    least = _LEAST_EFFECT
    for effect, group in sorted(zip(effects, case.groups, strict=True), key=lambda pair: -pair[0]):
        if effect < least or len(evidence) == _MAX_EVIDENCE:
            break
        if (shown := _shown(case, group)) and shown not in evidence:
            evidence.append(shown)
            least = max(least, _LEAST_SHARE * effect)
    return tuple(evidence)


def _shown(case: Case, group: Group) -> str | None:
    site = case.site
    file = site.method.file
    match group.part:
        case "word" | "count":
            return shortened(group.label)
        case "disabled" if site.disabled:
            return shortened(f"// {site.disabled[0][1]}")
        case "statement" if site.statement:
            return quote(file, site.statement)
        case "previous" if site.previous:
            return quote(file, site.previous)
        case "around" if site.around:
            return "else branch" if site.around[0].kind == "else" else quote(file, site.around[0].node)
        case "signature":
            return quote_signature(site.method)
        case "size":
            return f"{last_line(site.method) - site.method.line + 1}-line method"
    return None
