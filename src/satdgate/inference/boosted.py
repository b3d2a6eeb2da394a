"""Runs LightGBM models through the C API of its bundled library. The Python package would import SciPy."""

import ctypes
import struct
import sys
import zlib
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from satdgate.errors import ModelUnavailable
from satdgate.inference.folders import damaged, read_bytes

_FLOAT64 = 1
_RAW_SCORE = 1
_GZIP = 16 + zlib.MAX_WBITS
_LIBRARY_NAMES = {"win32": "lib_lightgbm.dll", "darwin": "lib_lightgbm.dylib"}
_OPENMP_FIXES = {
    "win32": "install the Microsoft Visual C++ Redistributable",
    "darwin": "run `brew install libomp`",
}
_LINUX_OPENMP_FIX = "install libgomp, as with `apt-get install libgomp1` or `dnf install libgomp`"


class Forest:
    """A model with one output, from a gzipped LightGBM text file that must name exactly these features.

    LightGBM aborts the process on some damaged files, so it is shown none that fails gzip's checksum.
    """

    def __init__(self, path: Path, feature_names: Sequence[str]) -> None:
        self._library = load_library()
        self._path = path
        try:
            text = zlib.decompress(read_bytes(path), _GZIP)
        except zlib.error as error:
            raise damaged(path) from error
        if f"\nfeature_names={' '.join(feature_names)}\n".encode() not in text:
            raise damaged(path)
        self._row = struct.Struct(f"{len(feature_names)}d")  # it refuses a short row, which LightGBM would read past
        self._result = ctypes.c_double()
        self._outputs = ctypes.byref(ctypes.c_int64()), ctypes.byref(self._result)
        booster, trees, self._predictor = ctypes.c_void_p(), ctypes.c_int(), ctypes.c_void_p()
        self._check(self._library.LGBM_BoosterLoadModelFromString(text, ctypes.byref(trees), ctypes.byref(booster)))
        first_tree, all_trees, columns, options = 0, -1, len(feature_names), b"num_threads=1 verbosity=-1"
        status = self._library.LGBM_BoosterPredictForMatSingleRowFastInit(
            booster, _RAW_SCORE, first_tree, all_trees, _FLOAT64, columns, options, ctypes.byref(self._predictor)
        )
        self._check(status)

    def score(self, row: Sequence[float]) -> float:
        """The raw score, in log-odds, of one value for each feature."""
        values = self._row.pack(*row)
        self._check(self._library.LGBM_BoosterPredictForMatSingleRowFast(self._predictor, values, *self._outputs))
        return self._result.value

    def _check(self, status: int) -> None:
        if status:
            raise damaged(self._path)


@cache
def load_library() -> Any:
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
    raise ModelUnavailable("LightGBM's library is missing; reinstall satdgate (there is no build for Windows on Arm)")
