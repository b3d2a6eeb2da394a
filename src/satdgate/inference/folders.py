"""Where a model's files are."""

import json
from pathlib import Path
from typing import Any

from satdgate.errors import ModelUnavailable

_PACKAGE = Path(__file__).parents[1]
# A wheel carries models/ inside the package; a checkout has it beside src/.
MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parents[1] / "models"


def damaged(path: Path) -> ModelUnavailable:
    return ModelUnavailable(f"the model file {path} is missing or damaged; reinstall satdgate")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise damaged(path) from error


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_bytes(path))
    except ValueError as error:
        raise damaged(path) from error
