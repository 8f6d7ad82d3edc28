"""The six faces of a block."""

import numpy as np

EAST, WEST, UP, DOWN, SOUTH, NORTH = range(6)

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
