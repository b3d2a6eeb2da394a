import subprocess
import sys

import numpy
import pytest

from satdgate.errors import ModelUnavailable
from satdgate.inference.folders import MODELS
from satdgate.inference.tflite import Network

NETWORK = MODELS / "detector" / "network.tflite"


def test_loading_and_running_print_nothing():
    script = (
        "import pathlib, sys, numpy; from satdgate.inference.tflite import Network;"
        "Network(pathlib.Path(sys.argv[1])).run(numpy.arange(5, dtype='int32'))"
    )
    done = subprocess.run([sys.executable, "-c", script, NETWORK], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_an_output_outlives_later_runs_of_other_lengths():
    network, example = Network(NETWORK), numpy.arange(7, dtype="int32")
    first = network.run(example)
    assert network.run(numpy.arange(60, dtype="int32")).tolist() != first.tolist()
    assert network.run(example).tolist() == first.tolist()


@pytest.mark.parametrize("kept", [0, 0.001, 0.5, 0.999])
def test_a_truncated_file_names_the_fix(tmp_path, capfd, kept):
    whole = NETWORK.read_bytes()
    (tmp_path / "cut.tflite").write_bytes(whole[: int(len(whole) * kept)])
    with pytest.raises(ModelUnavailable, match=r"cut\.tflite is missing or damaged; reinstall satdgate"):
        Network(tmp_path / "cut.tflite")
    assert capfd.readouterr().err == ""


def test_a_missing_runtime_names_the_fix(monkeypatch):
    monkeypatch.setitem(sys.modules, "ai_edge_litert", None)
    with pytest.raises(ModelUnavailable, match="reinstall satdgate"):
        Network(NETWORK)
