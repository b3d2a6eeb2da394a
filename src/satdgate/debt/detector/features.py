"""What the screen and the network see of a passage."""

import re
import string

UNKNOWN = "<unknown>"
MAX_TOKENS = 80

_TOKEN = re.compile(
    r"""
      (?P<url>https?://\S+)
    | (?P<code>\{@[a-z]+\s[^{}]{0,200}\}|<(?:code|tt)>[^<]{0,200}</(?:code|tt)>|`[^`]{1,200}`)
    | (?P<markup></?[a-zA-Z][a-z0-9]{0,9}/?>)
    | (?P<string>[(=+]\s?"[^"]*(?:"|$))  # words in a commented-out literal are nobody's admission
    | (?P<ticket>[A-Z]{2,20}-\d+|\#\d+)
    | (?P<number>\d[\w.]*\w|\d)
    | (?P<word>@?(?:[A-Z]?[a-z]+|[A-Z]+)(?:'[a-zA-Z]{1,2})?\b(?!\.[a-zA-Z_]{2}))
    | (?P<name>\w+(?:\.\w+)*)
    | (?P<mark>\?\?+|!!+|\.\.+|[:;]-?[()](?!\S)|[-=]>|[?!.,:;(){}\[\]=+"<>&|/])
    """,
    re.VERBOSE,
)
_SEPARATORS = bytes(byte if chr(byte) in string.ascii_letters + "'?@" else ord(" ") for byte in range(256)).lower()


def tokens(passage: str, is_javadoc: bool) -> list[str]:
    """The comment's style, then lower-case words, punctuation, and placeholders for names, numbers and the like."""
    found = ["<javadoc>" if is_javadoc else "<comment>"]
    for match in _TOKEN.finditer(" ".join(passage.replace("\u2019", "'").split())):
        if match.lastgroup == "word":
            found.append(match[0].lower())
        elif match.lastgroup == "mark":
            found.append(match[0][:2])
        elif match.lastgroup != "markup":
            found.append(f"<{match.lastgroup}>")
        if len(found) == MAX_TOKENS:
            break
    return found


def screen_words(passage: str) -> list[bytes]:
    """A much quicker and rougher cut into lower-case words, for the screen."""
    return passage.encode().translate(_SEPARATORS).replace(b"?", b" ? ").split()
