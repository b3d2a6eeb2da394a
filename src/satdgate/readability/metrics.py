"""Classic metrics of the whole file: Halstead, McCabe, comment density, coupling and cohesion.

Each is worked out from the changed lines and from one pass over the code that both versions share.
"""

from math import log2

from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import Measures
from satdgate.readability.sides import Side, words

_BRANCHES = (b"if", b"for", b"while", b"case", b"catch", b"&&", b"||", b"?")
_OPERATORS = b"!%&(*+,-./:;<=>?[^{|~"
_NOT_OPERATORS = bytes(set(range(256)) - set(_OPERATORS))


def measure(change: Comparison, measures: Measures) -> None:
    kept_operators = change.kept_code.translate(None, _NOT_OPERATORS)
    kept_kinds = {operator for operator in _OPERATORS if operator in kept_operators}
    kept_vocabulary = change.kept_vocabulary
    for side, values in zip(change.sides, measures.sides, strict=True):
        changed_words, changed_operators = words(side.code), side.code.translate(None, _NOT_OPERATORS)
        own_words = set(changed_words) - kept_vocabulary
        operands, distinct_operands = len(change.kept_words) + len(changed_words), len(kept_vocabulary) + len(own_words)
        operators, distinct_operators = (
            len(kept_operators) + len(changed_operators),
            len(kept_kinds.union(changed_operators)),
        )
        volume = (operands + operators) * log2(distinct_operands + distinct_operators + 1)
        difficulty = distinct_operators / 2 * operands / (distinct_operands + 1)
        values["metrics.file_vocabulary"] = distinct_operands + distinct_operators
        values["metrics.file_volume"] = volume
        values["metrics.file_difficulty"] = difficulty
        values["metrics.file_effort"] = volume * difficulty
        values["metrics.mccabe"] = sum(side.tokens[branch] for branch in _BRANCHES)
        values["metrics.comment_words"] = len(words(side.comments))
        values["metrics.file_comment_density"] = 1 - _visible(side.file.code) / (_visible(side.file.source) + 1)
        values["metrics.coupling"] = sum(word[:1].isupper() and not word.isupper() for word in own_words)
        values["metrics.file_imports"] = side.file.code.count(b"import ", 0, side.body_start)
        values["metrics.doc_tags"] = side.comments.count(b"@")
        _measure_surface(side, values)
        # Lexical cohesion: how much of the changed code speaks of things that the rest of the file does.
        values["metrics.cohesion"] = 1 - len(own_words) / (len(set(changed_words)) + 1)


def _measure_surface(side: Side, values: dict[str, float]) -> None:
    """How dense the changed lines of code look."""
    lines = list(filter(None, side.code.split(b"\n")))
    texts = list(map(bytes.lstrip, lines))
    if lines:
        values["metrics.widest_line"] = max(map(len, lines))
        values["metrics.mean_line"] = sum(map(len, texts)) / len(texts)
        values["metrics.mean_indent"] = (sum(map(len, lines)) - sum(map(len, texts))) / len(texts)
        values["metrics.most_calls_in_a_line"] = max(text.count(b"(") for text in texts)
        values["metrics.wrapped_lines"] = sum(not text.endswith((b";", b"{", b"}")) for text in texts)


def _visible(text: bytes) -> int:
    return len(text.translate(None, b" \t\n"))
