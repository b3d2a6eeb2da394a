"""A network's words, kept as sorted checksums so that loading them takes no time."""

from collections.abc import Iterable
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from satdgate.inference.folders import damaged, read_bytes

CHECKSUM = "<u4"


def checksums(names: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([crc32(name.encode()) for name in names], CHECKSUM)


class Vocabulary:
    """A name's id is its checksum's place, from 1. Id 0 is for every other name."""

    def __init__(self, known: NDArray[np.uint32]) -> None:
        self.known = known

    @classmethod
    def read(cls, path: Path) -> "Vocabulary":
        data = read_bytes(path)
        if not data or len(data) % 4:
            raise damaged(path)
        return cls(np.frombuffer(data, CHECKSUM))

    def __len__(self) -> int:
        return len(self.known) + 1

    def ids(self, wanted: NDArray[np.uint32]) -> NDArray[np.int32]:
        places = self.known.searchsorted(wanted, "right")
        found: NDArray[np.int32] = (places * (self.known[places - 1] == wanted)).astype(np.int32)
        return found
