"""The shipped files against the code that reads them."""

import json
import shutil

import pytest
from ai_edge_litert import schema_py_generated as schema

from satdgate.debt.advice.model import FEATURES, FOLDER, NETWORK, SETTINGS, WORDS, Model, shipped_model
from satdgate.errors import ModelUnavailable
from satdgate.inference.folders import MODELS
from satdgate.inference.vocabulary import Vocabulary, checksums
from satdgate.results import ASKS, STRATEGIES
from training.advice.reference import RECORD, digest, reference_cases

RECORDED = json.loads((FOLDER / RECORD).read_bytes())


def test_the_feature_code_gives_the_inputs_that_the_network_was_trained_on():
    found = [(case.debt.text, digest(case)) for case in reference_cases()]
    assert found == [(row["text"], row["inputs"]) for row in RECORDED], "rebuild it: python -m training.advice"
    assert json.loads((FOLDER / SETTINGS).read_bytes())["outputs"] == [*ASKS, *STRATEGIES]


def test_the_quantized_network_agrees_with_the_recorded_float_one():
    assert len(RECORDED) >= 10
    for case, row in zip(reference_cases(), RECORDED, strict=True):
        reading = shipped_model().read(case)
        expected = pytest.approx(list(map(float, row["float"].split())), abs=0.04)
        assert [*reading.asks.values(), *reading.strategies.values()] == expected, row["text"]


def test_an_effect_is_what_the_network_loses_without_that_group():
    case, model = reference_cases()[4], shipped_model()
    whole, effects = model.read(case).strategies["return"], model.effects(case, "return")
    assert len(effects.words) == len(case.words)
    assert max(map(abs, effects.groups)) > 0.02
    for index, effect in enumerate(effects.groups):
        without = model.read(case._replace(groups=case.groups[:index] + case.groups[index + 1 :]))
        assert whole - effect == pytest.approx(without.strategies["return"], abs=0.01)


@pytest.mark.parametrize(
    ("name", "vocabularies"), [("advice", [WORDS, FEATURES]), ("addressed", [FEATURES]), ("steps", [FEATURES])]
)
def test_a_network_is_quantized_uses_built_in_operators_only_and_fits_its_vocabularies(name, vocabularies):
    network = schema.ModelT.InitFromPackedBuf((MODELS / name / NETWORK).read_bytes(), 0)
    assert network.operatorCodes
    assert not any(operator.customCode for operator in network.operatorCodes)
    tables = {tensor.shape[0] for tensor in network.subgraphs[0].tensors if tensor.type == schema.TensorType.INT8}
    assert {len(Vocabulary.read(MODELS / name / each)) for each in vocabularies} <= tables


def test_all_the_networks_fit_in_six_megabytes():
    folders = [path.parent for path in MODELS.glob(f"*/{NETWORK}")]
    assert len(folders) == 4
    assert sum(file.stat().st_size for folder in folders for file in folder.iterdir()) < 6_000_000


def test_a_vocabulary_numbers_what_it_knows_from_one():
    known = sorted(["cache", "lock", "naïve"], key=lambda name: checksums([name])[0])
    ids = Vocabulary(checksums(known)).ids(checksums([*known, "", "other", "zzz"]))
    assert ids.tolist() == [1, 2, 3, 0, 0, 0]


@pytest.mark.parametrize(
    ("name", "content"), [(NETWORK, b"junk"), (SETTINGS, b"{}"), (SETTINGS, b"[1"), (WORDS, b""), (FEATURES, b"cut")]
)
def test_a_damaged_file_is_named(tmp_path, name, content):
    folder = shutil.copytree(FOLDER, tmp_path / "advice")
    (folder / name).write_bytes(content)
    with pytest.raises(ModelUnavailable, match=f"{name} is missing or damaged"):
        Model(folder)
