"""What a change measurably repaired: the flaws that undoing it would introduce."""

from collections.abc import Sequence

from satdgate.readability.checks.flaw import Flaw, counted
from satdgate.readability.features.flaw_row import total_sizes
from satdgate.readability.file_diff import FileDiff

_MAX_GAINS = 3
_WORTH_SAYING = 0.05  # the objection that the flaw would meet
_GOOD_TO_DELETE = ("commented-out-code", "unused-code", "duplicate-block")


def describe_gains(
    reversal: FileDiff, repairs: list[Flaw], objections: Sequence[float], flaws: list[Flaw]
) -> tuple[str, ...]:
    """Best first, one for each check. `flaws` are the change's own: one that only moved is no gain."""
    kept = [
        (objection, repair)
        for objection, repair in zip(objections, repairs, strict=True)
        if repair.kind.gain and _is_repair(reversal, repair)
    ]
    net_sizes = total_sizes([repair for _, repair in kept]) - total_sizes(flaws)
    gains: dict[str, str] = {}
    for objection, repair in sorted(kept, key=lambda pair: -pair[0]):
        kind, method = repair.kind, reversal.method_at(repair.line_index)
        if objection < _WORTH_SAYING or kind.check in gains:
            continue
        if not kind.noun:
            heir = reversal.methods[method] if method else None
            place = f" in {heir.label}" if heir else ""
            gains[kind.check] = kind.gain.format(size=repair.size, before=repair.before) + place
        elif net_sizes[kind.name]:
            gains[kind.check] = kind.gain.format(count=counted(net_sizes[kind.name], kind.noun))
    return tuple(gains.values())[:_MAX_GAINS]


def _is_repair(reversal: FileDiff, repair: Flaw) -> bool:
    """Less code is not clearer code: the flaws of a deleted method went with it, and were not repaired."""
    method = reversal.method_at(repair.line_index)
    return method is None or reversal.methods[method] is not None or repair.kind.check in _GOOD_TO_DELETE
