"""The tokens and names that came and went, with Halstead's measures."""

from math import log2
from typing import NamedTuple

from satdgate.java.identifiers import NAME_PART
from satdgate.readability.file_diff import FileDiff

# fmt: off
_WORDS = (
    "if", "else", "for", "while", "case", "try", "catch", "finally", "throw", "throws", "return", "break", "continue",
    "new", "null", "true", "false", "this", "super", "final", "static", "private", "public", "protected", "class",
    "instanceof", "int", "boolean", "void", "synchronized", "String", "Object", "Exception", "Override", "Deprecated",
    "SuppressWarnings", "Test", "Ignore", "sleep", "get", "size", "length", "isEmpty", "equals", "append",
    "toString", "stream", "hasNext", "close", "format", "i",
)
# LightGBM allows few symbols in a feature's name.
_SYMBOLS = {
    '""': "string", "==": "equal", "!=": "unequal", "&&": "and", "||": "or", "->": "arrow", "::": "reference",
    "(": "parenthesis", "{": "brace", "[": "bracket", ";": "semicolon", ",": "comma", ".": "dot", "=": "assign",
    "<": "less", "!": "not", "?": "question", ":": "colon", "+": "plus", "-": "minus", "*": "times", "@": "at",
    "0": "zero", "1": "one",
}
# fmt: on
COUNTED_TOKENS = tuple(token.encode() for token in (*_WORDS, *_SYMBOLS))
COUNTED_TOKEN_NAMES = tuple(f"token_{name}" for name in (*_WORDS, *_SYMBOLS.values()))
_MAX_NAMES = 40


class Vocabulary(NamedTuple):
    tokens: int
    distinct_tokens: int
    halstead_volume: float
    repetition: float
    surplus_tokens: int  # that the other version has fewer of
    surplus_share: float
    own_names: int  # that the other version lacks altogether
    own_constants: int
    own_name_letters: float
    own_name_words: float
    own_strings: int
    own_calls: int
    comment_words: int
    own_comment_words: int
    comment_marks: int  # question and exclamation marks
    debt_comments: int


def measure(diff: FileDiff) -> Vocabulary:
    """Of the new version."""
    new, old = diff.new, diff.old
    total = new.tokens.total()
    surplus = (
        sum(max(0, count - old.tokens.get(token, 0)) for token, count in new.tokens.items()) if old.tokens else total
    )
    unshared = [token for token in new.tokens if token not in old.tokens and token[:1].isalpha()]
    sample = [token.decode(errors="replace") for token in unshared[:_MAX_NAMES] if token not in old.code]
    comment_words = new.changed_comments.split()
    return Vocabulary(
        tokens=total,
        distinct_tokens=len(new.tokens),
        halstead_volume=total * log2(len(new.tokens) + 1),
        repetition=total / (len(new.tokens) + 1),
        surplus_tokens=surplus,
        surplus_share=surplus / (total + 1),
        own_names=len(sample),
        own_constants=sum(map(str.isupper, sample)),
        own_name_letters=sum(map(len, sample)) / (len(sample) or 1),
        own_name_words=len(NAME_PART.findall(" ".join(sample))) / (len(sample) or 1),
        own_strings=len(set(new.changed_source.split(b'"')[1::2]).difference(old.changed_source.split(b'"')[1::2])),
        own_calls=sum(b".%b(" % token in new.changed_code for token in unshared[:_MAX_NAMES]),
        comment_words=len(comment_words),
        own_comment_words=len(set(comment_words).difference(old.changed_comments.split())),
        comment_marks=new.changed_comments.count(b"?") + new.changed_comments.count(b"!"),
        debt_comments=sum(map(new.changed_comments.count, diff.tags)),
    )
