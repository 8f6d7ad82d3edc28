"""The six faces of a block."""

import numpy as np

from game.space import Cell

EAST, WEST, UP, DOWN, SOUTH, NORTH = range(6)
# The level directions, clockwise as seen from above, and the face of each.
FACINGS = ("north", "east", "south", "west")
FACING_SIDES = (NORTH, EAST, SOUTH, WEST)
# Per face, the axis of its normal. The face opposite to `face` is `face ^ 1`.
AXIS = (0, 0, 1, 1, 2, 2)

# Per face, in (x, y, z): its normal, then right and up in its texture as seen from outside.
_FACES = np.array(
    [
        [(1, 0, 0), (0, 0, -1), (0, 1, 0)],
        [(-1, 0, 0), (0, 0, 1), (0, 1, 0)],
        [(0, 1, 0), (1, 0, 0), (0, 0, -1)],
        [(0, -1, 0), (1, 0, 0), (0, 0, 1)],
        [(0, 0, 1), (1, 0, 0), (0, 1, 0)],
        [(0, 0, -1), (-1, 0, 0), (0, 1, 0)],
    ],
    dtype=np.int64,
)
NORMALS, RIGHTS, UPS = (_FACES[:, part].copy() for part in range(3))
# A face's corners as (right, up), anticlockwise from the lower left of its texture.
CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=np.int64)
# [face, corner, axis]: 1 where a corner lies at the far end of its box.
FAR_ENDS = (
    NORMALS[:, None]
    + (2 * CORNERS[None, :, :1] - 1) * RIGHTS[:, None]
    + (2 * CORNERS[None, :, 1:] - 1) * UPS[:, None]
    > 0
).astype(np.int64)


def beside(cell: Cell, side: int) -> Cell:
    dx, dy, dz = NORMALS[side].tolist()
    return cell[0] + dx, cell[1] + dy, cell[2] + dz
