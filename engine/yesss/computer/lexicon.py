"""The word vectors, which `scripts/make_word_vectors.py` makes. All languages share one space.

`vectors/<language>.npy` has a row for each word, the commonest first. A byte holds two of its
coordinates, each from 0 to 15 with nought in the middle. `vectors/<language>.tsv.gz` has a sorted
line `spelling<tab>row` for each folded form of a word, so `mouse` and `mouses` lead to one row.
"""

import gzip
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

FOLDER = Path(__file__).parent / "vectors"
DIMENSIONS = 256
MIDDLE = 7.5

Floats = NDArray[np.float32]


class Lexicon:
    def __init__(self, language: str) -> None:
        # A sorted list takes a third of the memory of a dict, and next to no time to build.
        self._lines = gzip.decompress((FOLDER / f"{language}.tsv.gz").read_bytes()).splitlines()
        self._packed = np.asarray(np.load(FOLDER / f"{language}.npy", mmap_mode="r"))

    def row(self, folded: str) -> int | None:
        start = f"{folded}\t".encode()
        at = bisect_left(self._lines, start)
        if at < len(self._lines) and self._lines[at].startswith(start):
            return int(self._lines[at].removeprefix(start))
        return None

    def vectors(self, rows: Sequence[int]) -> Floats:
        """Each has a length of one."""
        packed = self._packed[list(rows)]
        return unit(np.subtract(np.hstack((packed >> 4, packed & 15)), MIDDLE, dtype=np.float32))


@cache
def lexicon(language: str) -> Lexicon:
    # A move's matrices are small. On a busy machine, threads made it four times as slow.
    threadpool_limits(1, user_api="blas")
    return Lexicon(language)


def unit(vectors: Floats) -> Floats:
    """The same directions, with a length of one. A vector of noughts stays as it is."""
    scaled: Floats = vectors * (np.vecdot(vectors, vectors)[..., None] + 1e-12) ** -0.5
    return scaled
