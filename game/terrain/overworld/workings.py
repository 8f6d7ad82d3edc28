"""The 2D values that the overworld is worked out from, for looking at one by one."""

import numpy as np
from numpy.typing import NDArray

from game.compiled import Packed, Record, kernel
from game.terrain.overworld.climate import climate_at, multipliers, raw_multiplier
from game.terrain.overworld.density import describe_column

WORKINGS = np.dtype([(name, np.float32) for name in ("a", "b", "c", "multiplier", "base")])


@kernel
def read_workings(
    packed: Packed, survey: Record, grid: tuple[int, int, int], workings: NDArray[np.void]
) -> None:
    """Writes workings[x, z]. `grid` is x and z of the first, and the step."""
    land, column = packed[0], survey.columns[0, 0]
    for i in range(workings.shape[0]):
        for j in range(workings.shape[1]):
            x, z, found = grid[0] + i * grid[2], grid[1] + j * grid[2], workings[i, j]
            a, b, c, _ = climate_at(land, x, z)
            describe_column(land, column, x, z)
            found.a, found.b, found.c, found.base = a, b, c, column.base
            found.multiplier, _ = multipliers(land, raw_multiplier(a, b, c), x, z)
