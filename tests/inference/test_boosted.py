import gzip
import random
import subprocess
import sys

import pytest

from satdgate.errors import ModelUnavailable
from satdgate.inference.boosted import Forest
from satdgate.inference.folders import MODELS

MODEL = MODELS / "readability" / "tidying.txt.gz"


def test_scores_and_shap_values_are_those_of_the_python_package():
    import lightgbm

    forest, booster = Forest(MODEL), lightgbm.Booster(model_str=gzip.decompress(MODEL.read_bytes()).decode())
    assert forest.feature_names == booster.feature_name()
    chance = random.Random(1)
    for _ in range(5):
        row = [chance.choice([0, 0, 0.5, 3, -2]) for _ in forest.feature_names]
        assert forest.score(row) == pytest.approx(booster.predict([row], raw_score=True)[0])
        assert forest.contributions(row) == pytest.approx(list(booster.predict([row], pred_contrib=True)[0][:-1]))


def test_running_prints_nothing_and_imports_nothing_heavy():
    script = (
        "import pathlib, sys; from satdgate.inference.boosted import Forest;"
        "forest = Forest(pathlib.Path(sys.argv[1])); forest.contributions([0] * len(forest.feature_names));"
        "assert not {'lightgbm', 'scipy', 'numpy'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, MODEL], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


DAMAGE = {
    "empty": lambda whole: b"",
    "cut short": lambda whole: whole[:-9],
    "one byte changed": lambda whole: whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:],
    "another file": lambda whole: gzip.compress(b"not a model"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_names_the_fix_quietly(tmp_path, capfd, damage):
    path = tmp_path / "model.txt.gz"
    path.write_bytes(DAMAGE[damage](MODEL.read_bytes()))
    with pytest.raises(ModelUnavailable, match="missing or damaged; reinstall satdgate"):
        Forest(path)
    assert capfd.readouterr() == ("", "")
