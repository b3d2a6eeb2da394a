"""The shipped files against the code that reads them."""

import json
import shutil

import pytest
from ai_edge_litert import schema_py_generated as schema

from satdgate.debt.advice.model import FOLDER, NETWORK, SETTINGS, Model, shipped_model
from satdgate.errors import ModelUnavailable
from satdgate.results import STRATEGIES
from training.advice.reference import RECORD, clue_digest, reference_cases

RECORDED = json.loads((FOLDER / RECORD).read_bytes())


def test_the_feature_code_gives_the_clues_that_the_network_was_trained_on():
    found = [(case.debt.text, clue_digest(case)) for case in reference_cases()]
    assert found == [(row["text"], row["clues"]) for row in RECORDED], "rebuild it: python -m training.advice"


def test_the_quantized_network_agrees_with_the_recorded_float_one():
    assert len(RECORDED) >= 10
    for case, row in zip(reference_cases(), RECORDED, strict=True):
        probabilities, _ = shipped_model().predict(case.groups)
        assert probabilities == pytest.approx(row["float"], abs=0.02), row["text"]


def test_an_effect_is_what_the_network_loses_without_that_group():
    groups = reference_cases()[3].groups
    whole, effects = shipped_model().predict(groups)
    assert abs(effects).max() > 0.02
    for index in range(len(groups)):
        without, _ = shipped_model().predict(groups[:index] + groups[index + 1 :])
        assert whole - effects[index] == pytest.approx(without, abs=0.002)


def test_the_network_is_quantized_uses_built_in_operators_only_and_fits_its_vocabulary():
    network = schema.ModelT.InitFromPackedBuf((FOLDER / NETWORK).read_bytes(), 0)
    assert network.operatorCodes
    assert not any(operator.customCode for operator in network.operatorCodes)
    table = max(network.subgraphs[0].tensors, key=lambda tensor: tensor.shape.prod())
    assert table.type == schema.TensorType.INT8
    assert table.shape[0] == len(shipped_model().vocabulary)
    assert tuple(json.loads((FOLDER / SETTINGS).read_bytes())["strategies"]) == STRATEGIES
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) < 3_000_000


@pytest.mark.parametrize(("name", "content"), [(NETWORK, b"junk"), (SETTINGS, b"{}"), (SETTINGS, b"[1")])
def test_a_damaged_file_is_named(tmp_path, name, content):
    folder = shutil.copytree(FOLDER, tmp_path / "advice")
    (folder / name).write_bytes(content)
    with pytest.raises(ModelUnavailable, match=f"{name} is missing or damaged"):
        Model(folder)
