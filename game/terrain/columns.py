"""Helpers for one column of blocks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import AIR
from game.compiled import kernel
from game.space import HEIGHT, Blocks


@kernel
def fill(column: NDArray[Any], start: int, stop: int, value: int) -> None:
    """column[start:stop] = value, where a negative end counts as 0."""
    # With unsigned indices numba skips its check for negative ones, and the loop is vectorised.
    for y in range(np.uint64(max(start, 0)), np.uint64(max(stop, 0))):
        column[y] = value


@kernel
def height_of(column: Blocks) -> int:
    """The y above the highest block that is not air."""
    top = HEIGHT
    while top > 0:
        any_block = 0
        for y in range(np.uint64(top - 16), np.uint64(top)):
            any_block |= column[y]
        if any_block != AIR:
            break
        top -= 16
    while top > 0 and column[top - 1] == AIR:
        top -= 1
    return top
