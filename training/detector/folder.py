"""Writes a model folder as satdgate reads it."""

import json
from pathlib import Path

import keras

from satdgate.debt.detector.model import NETWORK, SCREEN, SETTINGS, VOCABULARY
from training.detector.screen import Screen
from training.export import export_tflite
from training.provenance import write_json


def write_model(folder: Path, network: keras.Model, vocabulary: list[str], screen: Screen, threshold: float) -> None:
    export_tflite(network, folder / NETWORK)
    write_json(folder / SETTINGS, {"threshold": threshold})
    for name, value in ((VOCABULARY, vocabulary), (SCREEN, screen.as_json())):
        (folder / name).write_text(json.dumps(value, separators=(",", ":")) + "\n", encoding="utf-8", newline="\n")
