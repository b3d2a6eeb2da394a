"""Advice for open debts: what each asks for, how it will likely be paid, and where to start."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from satdgate.debt.advice.asks import ASK_OF_ORIGIN, CONTRADICTIONS, kind_of
from satdgate.debt.advice.cases import Case, cases
from satdgate.debt.advice.evidence import evidence
from satdgate.debt.advice.model import shipped_model
from satdgate.debt.advice.steps import candidates
from satdgate.debt.advice.steps.choice import choose
from satdgate.debt.advice.steps.references import References, TooCommon
from satdgate.debt.advice.steps.scene import Scene, topics_of
from satdgate.debt.advice.steps.usage import reach
from satdgate.debt.tagged_notes import is_ide_stub
from satdgate.java.members import subject_at
from satdgate.java.source import JavaFile
from satdgate.results import STRATEGIES, Advice, Debt

_STUB_WORDS = 8
# Each step searches the file, its debts and the tree above it, so beyond these there are none.
_MAX_BYTES, _MAX_DEBTS, _MAX_DEPTH = 500_000, 300, 30


def advise(file: JavaFile, debts: Sequence[Debt], all_debts: Sequence[Debt] = (), with_evidence: bool = True) -> None:
    """Sets each debt's `ask`, `kind`, `is_vague` and `advice`. A step may point to any of the file's `all_debts`."""
    all_debts = all_debts or debts
    references = References(file) if len(file.source) <= _MAX_BYTES and len(all_debts) <= _MAX_DEBTS else None
    for debt in debts:
        if ask := ASK_OF_ORIGIN.get(debt.origin):
            debt.ask, debt.kind = ask, kind_of({ask: 1.0})
            subject = subject_at(file, debt.offset) if debt.origin == "promise" else None
            with suppress(TooCommon):
                _set_step(debt, reach(subject, references) if subject and references else None)
    commented = [debt for debt in debts if debt.origin not in ASK_OF_ORIGIN]
    topics = topics_of([debt for debt in all_debts if debt.origin not in ASK_OF_ORIGIN]) if references else []
    for case in cases(file, commented):
        asks = read(case, with_evidence)
        if references and case.place and case.place.depth <= _MAX_DEPTH:
            scene = Scene(case.debt, case.place, references, topics)
            _set_step(case.debt, choose(scene, asks, candidates(scene, max(asks, key=asks.__getitem__))))


def read(case: Case, with_evidence: bool = True) -> dict[str, float]:
    """Sets what the network tells of a debt, and returns the probability of each ask."""
    debt, model = case.debt, shipped_model()
    reading = model.read(case)
    likeliest = max(reading.asks, key=reading.asks.__getitem__)
    is_an_instruction = len(case.words) > _STUB_WORDS and likeliest != "unclear"  # as the longest IDE stubs are
    if debt.is_noise and not is_an_instruction:
        debt.ask, debt.kind, debt.is_vague = "unclear", kind_of({"unclear": 1.0}), True
    elif reading.is_legible:
        debt.kind = kind_of(reading.asks)
        debt.ask = likeliest if reading.asks[likeliest] >= model.thresholds.ask else None
        # A ticket can say what the comment does not.
        debt.is_vague = bool(debt.tag) and not debt.ticket and reading.asks["unclear"] >= model.thresholds.vague
    if case.place and case.place.subject.kind == "method" and not is_ide_stub(debt.text):
        probabilities = {name: round(probability, 3) for name, probability in reading.strategies.items()}
        suggested = suggestions(probabilities, model.thresholds.strategy, debt.ask)
        shown = evidence(case, model.effects(case, suggested[0])) if suggested and with_evidence else ()
        debt.advice = Advice(probabilities, suggested, shown, None)
    return reading.asks


def suggestions(probabilities: Mapping[str, float], threshold: float, ask: str | None) -> tuple[str, ...]:
    """The strategies confident enough to show, best first. `other` replaces the rest, so it never joins them."""
    fitting = (name for name in STRATEGIES if name not in CONTRADICTIONS.get(ask or "", ()))
    confident = sorted(
        (name for name in fitting if probabilities[name] >= threshold), key=lambda name: -probabilities[name]
    )
    return ("other",) if confident[:1] == ["other"] else tuple(name for name in confident if name != "other")


def _set_step(debt: Debt, step: str | None) -> None:
    if step:
        debt.advice = (debt.advice or Advice({}, (), (), None))._replace(next_step=step)
