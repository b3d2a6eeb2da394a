"""What follows from an ask."""

from collections.abc import Mapping

KINDS = {
    "design": ("restructure", "remove", "optimize", "decide"),
    "implementation": ("implement", "errors", "validate", "unclear"),
    "defect": ("fix", "concurrency"),
    "test": ("test",),
    "documentation": ("document",),
}
ASK_OF_ORIGIN = {"promise": "remove", "disabled-test": "test"}  # these say it by what they are
# The strategies that would read as nonsense beside an ask, however often such debts end that way.
CONTRADICTIONS = {
    "document": ("method-call", "conditional", "try-catch", "signature", "return", "other"),
    "remove": ("return",),
    "test": ("signature", "return", "try-catch"),
    "validate": ("signature", "return", "try-catch"),
    "concurrency": ("return", "try-catch"),
    "optimize": ("try-catch",),
}


def kind_of(asks: Mapping[str, float]) -> str:
    """The kind whose asks are likeliest together."""
    return max(KINDS, key=lambda kind: sum(asks.get(ask, 0.0) for ask in KINDS[kind]))
