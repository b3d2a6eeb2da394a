"""Telling a user which name they probably meant."""

from collections.abc import Collection

_LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    """A user's text on one short line, with invisible characters spelt out."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:_LONGEST_QUOTE])
    return f"'{shown}...'" if len(text) > _LONGEST_QUOTE else f"'{shown}'"


def unknown(what: str, name: str, valid: Collection[str]) -> str:
    from difflib import get_close_matches

    spellings = {candidate.lower(): candidate for candidate in valid}
    nearest = get_close_matches(name[:_LONGEST_QUOTE].lower(), spellings, n=1)
    advice = f"did you mean {quoted(spellings[nearest[0]])}?" if nearest else f"expected one of: {', '.join(valid)}"
    return f"unknown {what} {quoted(name)}; {advice}"
