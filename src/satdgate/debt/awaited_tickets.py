"""Which of the tickets that a debt names are worth looking up."""

from satdgate.results import Debt


def own_ticket(debt: Debt) -> str | None:
    """The ticket that tracks a debt. One in a deprecation notice, or in a comment with no tag, is only background."""
    return debt.ticket if debt.origin in ("tag", "disabled-test") else None


def awaited_ticket(debt: Debt) -> str | None:
    """A debt that states no other condition waits for its own ticket."""
    if debt.waits:
        return debt.waits.value if debt.waits.kind == "ticket" else None
    return own_ticket(debt)
