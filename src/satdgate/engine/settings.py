"""What the engine needs to know of a policy."""

from collections.abc import Callable
from typing import NamedTuple

DEFAULT_TAGS = ("TODO", "FIXME", "HACK", "XXX")


class Settings(NamedTuple):
    tags: tuple[str, ...] = DEFAULT_TAGS
    ticket_pattern: str | None = None
    is_excluded: Callable[[str], bool] | None = None
    detector: bool = True
    advice: bool = True
    readability: bool = True
    in_full: bool = True  # with what only JSON and HTML show: evidence, and advice for untouched debts
