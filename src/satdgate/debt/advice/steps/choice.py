"""Picks the candidate that a reader would most likely find useful, or none. It learnt from judged candidates."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from satdgate.debt.advice.encodings import Features, amounts, bag, flags, stems
from satdgate.debt.advice.features import is_test_path
from satdgate.debt.advice.steps.scene import Scene
from satdgate.debt.advice.words import comment_words
from satdgate.inference.feature_network import FeatureNetwork
from satdgate.inference.folders import MODELS

FOLDER = MODELS / "steps"
HARM = 4.0  # a misleading line costs this many useful ones

_CITED = r"lines? \d+(?:(?:-|, | and )\d+)*"
_CODE = r"`[^`]*`|[\w$]+\(\)"
_WORDS = 30


def choose(scene: Scene, asks: Mapping[str, float], steps: Mapping[str, str]) -> str | None:
    worth, finder = max(rated(scene, asks, steps), default=(0.0, None))
    return steps[finder] if finder and worth >= shipped_network().threshold else None


def rated(scene: Scene, asks: Mapping[str, float], steps: Mapping[str, str]) -> Iterator[tuple[float, str]]:
    """What each candidate is worth, with its finder."""
    shared = debt_features(scene, asks) if steps else {}
    for finder, step in steps.items():
        useful, misleading = shipped_network().probabilities(shared | step_features(scene, asks, finder, step))
        yield useful - HARM * misleading, finder


def debt_features(scene: Scene, asks: Mapping[str, float]) -> Features:
    place, subject = scene.place, scene.subject
    words = comment_words(scene.debt.text, scene.debt.tag)
    stands_apart = re.match(rb"[ \t]*\n[ \t]*\n", scene.file.source[place.comment.end : place.comment.end + 200])
    features = flags(f"on a {subject.kind}", f"placed {place.placement}", f"test {is_test_path(scene.debt.path)}")
    features |= flags(f"tagged {bool(scene.debt.tag)}", f"apart {bool(stands_apart)}")
    features |= amounts(words=len(words), names=len(scene.names))
    features |= amounts(subject_lines=subject.node.end_point[0] + 1 - subject.line, depth=place.depth)
    features |= amounts(about_subject=len(stems([subject.name]) & scene.topic), disabled=len(place.disabled))
    return features | bag("says", words[:_WORDS]) | {f"asks {ask}": share for ask, share in asks.items()}


def step_features(scene: Scene, asks: Mapping[str, float], finder: str, step: str) -> Features:
    cited = [int(number) for part in re.findall(_CITED, step) for number in re.findall(r"\d+", part)]
    distances = [abs(line - scene.debt.line) for line in cited] or [0]
    code = re.findall(_CODE, step)
    named = stems(re.findall(r"\w+", code[0])) if code else frozenset()
    shared = stems(re.findall(r"\w+", " ".join(code))) & scene.topic
    features = flags(f"by {finder}", f"{finder} {scene.place.placement}", f"{finder} on a {scene.subject.kind}")
    features |= flags(f"{finder} shares {min(len(shared), 3)}", f"{finder} cites {min(len(cited), 4)}")
    features |= flags(*(f"{finder} says {word}" for word in re.findall("[a-z]{4,}", re.sub(_CODE, "", step))))
    features |= amounts(cited=len(cited), nearest=min(distances), farthest=max(distances), shared=len(shared))
    features |= amounts(named_share=10 * len(named & scene.topic) // max(len(named), 1))
    features |= amounts(topic_share=10 * len(shared) // max(len(scene.topic), 1))
    features |= amounts(more=sum(map(int, re.findall(r" and (\d+) more", step))))
    return features | {f"{finder} asks {ask}": share for ask, share in asks.items() if share > 0.05}


@cache
def shipped_network() -> FeatureNetwork:
    return FeatureNetwork(FOLDER)
