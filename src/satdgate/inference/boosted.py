"""Runs LightGBM models through the C API of its bundled library. The Python package would import SciPy."""

import ctypes
import sys
import zlib
from array import array
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from satdgate.errors import ModelUnavailable
from satdgate.inference.folders import damaged, read_bytes

_FLOAT64 = 1
_RAW_SCORE, _CONTRIBUTIONS = 1, 3
_GZIP = 16 + zlib.MAX_WBITS
_LIBRARY_NAMES = {"win32": "lib_lightgbm.dll", "darwin": "lib_lightgbm.dylib"}
_OPENMP_FIXES = {
    "win32": "install the Microsoft Visual C++ Redistributable",
    "darwin": "run `brew install libomp`",
}
_LINUX_OPENMP_FIX = "install libgomp, as with `apt-get install libgomp1` or `dnf install libgomp`"


class Forest:
    """A model with one output, from a gzipped LightGBM text file.

    LightGBM aborts the process on some damaged files, so it is shown none that fails gzip's checksum.
    """

    def __init__(self, path: Path) -> None:
        self._library = _library()
        self._path = path
        try:
            text = zlib.decompress(read_bytes(path), _GZIP)
        except zlib.error as error:
            raise damaged(path) from error
        header = dict(line.partition(b"=")[::2] for line in text.partition(b"\n\n")[0].split(b"\n"))
        self.feature_names = header.get(b"feature_names", b"").decode(errors="replace").split()
        if not self.feature_names:
            raise damaged(path)
        handle, trees = ctypes.c_void_p(), ctypes.c_int()
        self._check(self._library.LGBM_BoosterLoadModelFromString(text, ctypes.byref(trees), ctypes.byref(handle)))
        self._predictors = {kind: self._predictor(handle, kind) for kind in (_RAW_SCORE, _CONTRIBUTIONS)}

    def score(self, row: Sequence[float]) -> float:
        """The raw score, in log-odds, of one value for each of `feature_names`."""
        return self._predict(row, _RAW_SCORE, 1)[0]

    def contributions(self, row: Sequence[float]) -> list[float]:
        """The SHAP value of each feature."""
        return self._predict(row, _CONTRIBUTIONS, len(row) + 1)[:-1]

    def _predictor(self, booster: ctypes.c_void_p, kind: int) -> ctypes.c_void_p:
        predictor = ctypes.c_void_p()
        first_tree, all_trees, columns, options = 0, -1, len(self.feature_names), b"num_threads=1 verbosity=-1"
        prepare = self._library.LGBM_BoosterPredictForMatSingleRowFastInit
        self._check(prepare(booster, kind, first_tree, all_trees, _FLOAT64, columns, options, ctypes.byref(predictor)))
        return predictor

    def _predict(self, row: Sequence[float], kind: int, outputs: int) -> list[float]:
        assert len(row) == len(self.feature_names), "LightGBM would read past the end of a short row"
        values, result = array("d", row), array("d", [0.0]) * outputs
        status = self._library.LGBM_BoosterPredictForMatSingleRowFast(
            self._predictors[kind],
            ctypes.c_void_p(values.buffer_info()[0]),
            ctypes.byref(ctypes.c_int64()),
            ctypes.c_void_p(result.buffer_info()[0]),
        )
        self._check(status)
        return result.tolist()

    def _check(self, status: int) -> None:
        if status:
            raise damaged(self._path)


@cache
def _library() -> Any:
    path = _library_path()
    try:
        library = ctypes.CDLL(str(path))
    except OSError as error:
        fix = _OPENMP_FIXES.get(sys.platform, _LINUX_OPENMP_FIX)
        raise ModelUnavailable(f"LightGBM cannot load ({error}); it needs OpenMP: {fix}") from error
    # Without this, loading a model starts a thread pool, which a forked worker inherits broken.
    library.LGBM_SetMaxThreads(1)
    return library


def _library_path() -> Path:
    package = find_spec("lightgbm")
    name = _LIBRARY_NAMES.get(sys.platform, "lib_lightgbm.so")
    for folder in map(Path, package.submodule_search_locations or () if package else ()):
        # A wheel bundles the library; conda keeps it in the environment.
        for place in (folder / "lib", folder / "bin", Path(sys.prefix, "lib"), Path(sys.prefix, "Library", "bin")):
            if (place / name).is_file():
                return place / name
    raise ModelUnavailable("LightGBM's library is missing; run `pip install lightgbm` in satdgate's environment")
