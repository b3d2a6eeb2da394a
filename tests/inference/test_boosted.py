import gzip
import random
import subprocess
import sys

import pytest

from satdgate.errors import ModelUnavailable
from satdgate.inference.boosted import Forest
from satdgate.inference.folders import MODELS
from satdgate.readability.features.flaw_row import FlawRow

MODEL = MODELS / "readability" / "objection.txt.gz"
NAMES = FlawRow._fields


def test_scores_are_those_of_the_python_package():
    import lightgbm

    forest, booster = Forest(MODEL, NAMES), lightgbm.Booster(model_str=gzip.decompress(MODEL.read_bytes()).decode())
    chance = random.Random(1)
    for _ in range(5):
        row = [chance.choice([0, 0, 0.5, 3, -2]) for _ in NAMES]
        assert forest.score(row) == pytest.approx(booster.predict([row], raw_score=True)[0])


def test_running_prints_nothing_and_imports_nothing_heavy():
    script = (
        "import pathlib, sys; from satdgate.inference.boosted import Forest;"
        "forest = Forest(pathlib.Path(sys.argv[1]), sys.argv[2:]); forest.score([0] * len(sys.argv[2:]));"
        "assert not {'lightgbm', 'scipy', 'numpy'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, MODEL, *NAMES], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


DAMAGE = {
    "empty": lambda whole: b"",
    "cut short": lambda whole: whole[:-9],
    "one byte changed": lambda whole: whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:],
    "other features": lambda whole: gzip.compress(gzip.decompress(whole).replace(b" size ", b" bulk ")),
    "another file": lambda whole: gzip.compress(b"not a model"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_names_the_fix_quietly(tmp_path, capfd, damage):
    path = tmp_path / "model.txt.gz"
    path.write_bytes(DAMAGE[damage](MODEL.read_bytes()))
    with pytest.raises(ModelUnavailable, match="missing or damaged; reinstall satdgate"):
        Forest(path, NAMES)
    assert capfd.readouterr() == ("", "")
