"""What a change measurably repaired: the flaws that undoing it would introduce."""

from collections.abc import Sequence

from satdgate.readability.checks.flaw import Flaw, counted, total_sizes
from satdgate.readability.file_diff import FileDiff
from satdgate.readability.methods import Method

_MAX_GAINS, _MAX_MEASURES = 3, 2
_WORTH_SAYING = 0.1  # the objection that the flaw would meet
_GOOD_TO_DELETE = ("commented-out-code", "unused-code", "duplicate-block")


def describe_gains(
    reversal: FileDiff, repairs: list[Flaw], objections: Sequence[float], flaws: list[Flaw]
) -> tuple[str, ...]:
    """Best first. `flaws` are the change's own: one that only moved is no gain."""
    real = [pair for pair in zip(objections, repairs, strict=True) if _is_repair(reversal, pair[1])]
    net_sizes = total_sizes([repair for _, repair in real]) - total_sizes(flaws)
    gains: dict[str, str] = {}
    for objection, repair in sorted(real, key=lambda pair: -pair[0]):
        kind = repair.kind
        if objection < _WORTH_SAYING:
            break
        if repair.gain:
            gains.setdefault(kind.check, repair.gain)
        elif kind.gain and kind.noun and net_sizes[kind.name]:
            gains.setdefault(kind.check, kind.gain.format(count=counted(net_sizes[kind.name], kind.noun)))
        elif kind.gain and not kind.noun and (method := reversal.method_at(repair.line_index)):
            gains.setdefault(method.label, _what_fell(reversal, method, repairs))
    return tuple(gains.values())[:_MAX_GAINS]


def _what_fell(reversal: FileDiff, method: Method, repairs: list[Flaw]) -> str:
    measures = {
        repair.kind: repair.kind.gain.format(size=repair.size, before=repair.before)
        for repair in repairs
        if repair.kind.gain and not repair.kind.noun and repair.line_index in method.lines
    }
    return f"{', '.join(list(measures.values())[:_MAX_MEASURES])} in {(reversal.methods[method] or method).label}"


def _is_repair(reversal: FileDiff, repair: Flaw) -> bool:
    """Less code is not clearer code: the flaws of a deleted method went with it, and were not repaired."""
    method = reversal.method_at(repair.line_index)
    return method is None or reversal.methods[method] is not None or repair.kind.check in _GOOD_TO_DELETE
