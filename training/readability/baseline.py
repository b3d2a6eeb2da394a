"""The baseline: a readability score of the whole file, after minus before."""

from collections import Counter
from math import log2

from satdgate.java.source import JavaFile
from satdgate.readability.revision import TOKEN


def posnett_score(file: JavaFile) -> float:
    """The log-odds of Posnett, Hindle and Devanbu's model, from Halstead volume, lines and byte entropy."""
    tokens = TOKEN.findall(file.code)
    volume = len(tokens) * log2(len(set(tokens)) or 1)
    shares = [count / len(file.source) for count in Counter(file.source).values()]
    entropy = -sum(share * log2(share) for share in shares)
    return 8.87 - 0.033 * volume + 0.40 * file.source.count(b"\n") - 1.5 * entropy
