import json
import shutil
from pathlib import Path

import pytest

from satdgate.debt.detector.model import NETWORK, SCREEN, SETTINGS, VOCABULARY, Model
from satdgate.debt.detector.untagged import shipped_model
from satdgate.errors import ModelUnavailable
from satdgate.inference.folders import MODELS

# Training records what the Keras model, before quantization, makes of these texts.
FLOAT_PREDICTIONS = json.loads(Path(__file__).with_name("float_predictions.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("text", "expected"), FLOAT_PREDICTIONS.items())
def test_the_quantized_network_agrees_with_the_float_one(text, expected):
    assert shipped_model().read(text, is_javadoc=False) == pytest.approx(expected, abs=0.03)


def test_a_reading_does_not_depend_on_what_was_read_before():
    def read_all(texts):
        return {text: shipped_model().read(text, is_javadoc=False) for text in texts}

    assert read_all(FLOAT_PREDICTIONS) == read_all(reversed(FLOAT_PREDICTIONS))


def test_the_screen_spares_the_network_ordinary_javadoc():
    assert not shipped_model().is_suspect("Returns the number of items in the cart.", is_javadoc=True)


@pytest.mark.parametrize("name", [NETWORK, SCREEN, SETTINGS, VOCABULARY])
@pytest.mark.parametrize("content", [None, b"", b"{}", b"[1]", b"\xff not a model"])
def test_a_damaged_folder_names_the_fix(tmp_path, name, content):
    folder = shutil.copytree(MODELS / "detector", tmp_path / "detector")
    (folder / name).unlink()
    if content is not None:
        (folder / name).write_bytes(content)
    with pytest.raises(ModelUnavailable, match="reinstall satdgate"):
        Model(folder)
