"""A square of shaped columns with a rim of neighbours, which the later stages work from."""

import numpy as np

from game.compiled import Packed, Record, kernel
from game.noise.curves import clamp
from game.space import CHUNK, HEIGHT
from game.terrain.overworld.density import COLUMN, describe_column, shape_column

# A chunk's outermost columns are its neighbours' rim, so this many of them are remembered.
_BORDERS = 4093
# columns[i, j] counts east and south. The rim at -1 wraps to the end, as any index does.
SURVEY = np.dtype(
    [
        ("step", np.int64),
        ("columns", COLUMN, (CHUNK + 2, CHUNK + 2)),
        ("borders", COLUMN, _BORDERS),
    ],
    align=True,
)


@kernel
def _is_at(column: Record, x: int, z: int) -> bool:
    """An unused record is all zeroes."""
    return bool(column.x == x and column.z == z and column.low > 0)


@kernel
def take_survey(
    packed: Packed, lattice: Record, survey: Record, grid: tuple[int, int, int, int]
) -> None:
    """Shapes the columns of `grid`: x and z of the first, the step, and how many to a side."""
    land = packed[0]
    x, z, survey.step, size = grid
    for i in range(-1, size + 1):
        for j in range(-1, size + 1):
            if 0 <= i < size or 0 <= j < size:
                column, at_x, at_z = survey.columns[i, j], x + i * survey.step, z + j * survey.step
                is_border = (
                    survey.step == 1 and size == CHUNK and not 0 < min(i, j) <= max(i, j) < size - 1
                )
                slot = (at_x * 1531 + at_z) % _BORDERS
                if is_border and _is_at(survey.borders[slot], at_x, at_z):
                    survey.columns[i, j] = survey.borders[slot]
                    continue
                describe_column(land, column, at_x, at_z)
                shape_column(land, lattice, column, survey.step > 1)
                if is_border:
                    survey.borders[slot] = column


@kernel
def is_steep(survey: Record, i: int, j: int, y: int, slope: float) -> bool:
    """Whether the ground at `y` climbs on one side and drops on the other.

    The rim of a plateau and the foot of a cliff do only one of these, and keep their soil.
    """
    rise = slope * survey.step
    above = int(clamp(y + rise, 0.0, HEIGHT - 1.0))
    below = int(clamp(y + 1.0 - rise, 0.0, HEIGHT - 1.0))
    for di, dj in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        climbs = survey.columns[i + di, j + dj].solid[above]
        if climbs and not survey.columns[i - di, j - dj].solid[below]:
            return True
    return False
