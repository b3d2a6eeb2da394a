"""Wording that the notes on facts share."""

from collections.abc import Sequence

_SHOWN = 3


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_SHOWN]) + (f" and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else "")
