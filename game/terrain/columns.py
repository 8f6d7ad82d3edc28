"""Helpers for one column of blocks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.compiled import kernel


@kernel
def fill(column: NDArray[Any], start: int, stop: int, value: int) -> None:
    """column[start:stop] = value, where a negative end counts as 0."""
    # With unsigned indices numba skips its check for negative ones, and the loop is vectorised.
    for y in range(np.uint64(max(start, 0)), np.uint64(max(stop, 0))):
        column[y] = value
