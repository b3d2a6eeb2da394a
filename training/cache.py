"""Keeps the results of slow steps."""

import pickle
from collections.abc import Callable
from typing import TypeVar

from training.corpus import cache_folder, whole_or_absent

T = TypeVar("T")


def cached(name: str, make: Callable[[], T]) -> T:
    """`name` is `model/step`. The result stays in the training cache until someone deletes it."""
    model, step = name.split("/")
    path = cache_folder(model) / f"{step}.pickle"
    if not path.exists():
        with whole_or_absent(path) as partial:
            partial.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())
