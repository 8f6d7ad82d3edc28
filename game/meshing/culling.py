"""Finds the faces that can be seen, and shades their corners."""

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import NORMALS, RIGHTS, UP, UPS
from game.blocks.registry import EMPTY, OPAQUE
from game.compiled import Record, kernel
from game.space import CHUNK, Blocks, Cell

FULL_SKY = 15
# After a block's six sides come the four of a plant.
FIRST_SHEET = 6
# Bits of shade for each corner: 2 of openness, then 4 of sky.
CORNER_BITS = 6
_EVERY_CORNER = sum(1 << corner * CORNER_BITS for corner in range(4))
# A face's corners as (right, up), anticlockwise from the lower left of its texture.
CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=np.int64)

# A rectangle of equal faces. `start` and `size` are in blocks, as (x, y, z).
FACE = np.dtype(
    [
        ("corners", np.uint32),
        ("block", np.uint16),
        ("side", np.uint8),
        # A fluid's surface lies a little below the top of its block.
        ("lowered", np.bool_),
        ("start", np.uint8, 3),
        ("size", np.uint8, 3),
    ],
    align=True,
)


@kernel
def _corner_shade(around: Record, x: int, y: int, z: int, side: int, corner: int) -> int:
    """Shade from the four cells that touch a corner in front of a face, (x, y, z) first."""
    right, up = 2 * CORNERS[corner, 0] - 1, 2 * CORNERS[corner, 1] - 1
    open_cells, sky = 0, 0
    for cell in range(4):
        if cell == 3 and open_cells == 1:
            break  # both edges are closed, so the diagonal cannot be seen
        across, along = right * (cell & 1), up * (cell >> 1)
        i = np.uint64(x + 1 + across * RIGHTS[side, 0] + along * UPS[side, 0])
        j = np.uint64(z + 1 + across * RIGHTS[side, 2] + along * UPS[side, 2])
        height = y + across * RIGHTS[side, 1] + along * UPS[side, 1]
        if cell == 0 or around.cover[i, j, np.uint64(height + 1)] != OPAQUE:
            open_cells += 1
            sky += FULL_SKY - min(max(around.sky[i, j] - height, 0), FULL_SKY)
    return (open_cells - 1) | (sky // open_cells) << 2


@kernel
def _even_shade(around: Record, x: int, y: int, z: int) -> int:
    """The same at every corner and in coarse steps, so that many more faces merge."""
    depth = min(max(around.sky[x + 1, z + 1] - y, 0), FULL_SKY)
    return int(3 | FULL_SKY - (depth + 1) // 3 * 3 << 2) * _EVERY_CORNER


@kernel
def _shade(around: Record, x: int, y: int, z: int, side: int) -> int:
    x, y, z = x + NORMALS[side, 0], y + NORMALS[side, 1], z + NORMALS[side, 2]
    if not around.detailed:
        return _even_shade(around, x, y, z)
    corners = 0
    for corner in range(4):
        corners |= _corner_shade(around, x, y, z, side, corner) << corner * CORNER_BITS
    return corners


@kernel
def _lowest_face(around: Record, x: int, z: int) -> int:
    """Below this height the column and its four neighbours are opaque throughout."""
    lowest = around.first_open[x + 1, z + 1] - 1
    for dx, dz in ((0, 1), (2, 1), (1, 0), (1, 2)):
        lowest = min(lowest, around.first_open[x + dx, z + dz])
    return int(max(lowest, 0))


@kernel
def _open_sides(around: Record, x: int, y: int, z: int) -> int:
    """A bit for each side of a block that its neighbour does not hide."""
    own = around.cover[np.uint64(x + 1), np.uint64(z + 1), np.uint64(y + 1)]
    sides = 0
    for side in range(6):
        other = around.cover[
            np.uint64(x + 1 + NORMALS[side, 0]),
            np.uint64(z + 1 + NORMALS[side, 2]),
            np.uint64(y + 1 + NORMALS[side, 1]),
        ]
        sides |= ((other != OPAQUE) & (other != own)) << side
    return 0 if own == EMPTY else sides


@kernel
def _describe(face: Record, cell: Cell, block: int, side: int, corners: int) -> None:
    face.block, face.side, face.corners, face.lowered = block, side, corners, False
    face.start[0], face.start[1], face.start[2] = cell
    face.size[0] = face.size[1] = face.size[2] = 1


@kernel
def find_faces(
    around: Record, blocks: Blocks, properties: NDArray[np.void], faces: NDArray[np.void]
) -> int:
    """Writes each visible face of blocks[x, z, y] into `faces`, in that order, and counts them."""
    count = 0
    for x in range(CHUNK):
        for z in range(CHUNK):
            cover = around.cover[x + 1, z + 1]
            for y in range(_lowest_face(around, x, z), around.top[x + 1, z + 1]):
                block = int(blocks[x, z, y])
                sides = _open_sides(around, x, y, z)
                lowered = properties[block].see_through and cover[y + 2] != cover[y + 1]
                if lowered:
                    sides |= 1 << UP
                if sides == 0:
                    continue
                if properties[block].cover == EMPTY:
                    block = int(around.plug)
                elif properties[block].plant:
                    continue
                for side in range(6):
                    if sides >> side & 1:
                        shade = _shade(around, x, y, z, side)
                        _describe(faces[count], (x, y, z), block, side, shade)
                        faces[count].lowered = lowered
                        count += 1
    return count


@kernel
def find_plants(
    around: Record, blocks: Blocks, properties: NDArray[np.void], faces: NDArray[np.void]
) -> int:
    """Writes both sides of each plant's two sheets into `faces`, and counts them."""
    count = 0
    for x in range(CHUNK):
        for z in range(CHUNK):
            for y in range(around.first_open[x + 1, z + 1], around.top[x + 1, z + 1]):
                if properties[blocks[x, z, y]].plant:
                    shade = _even_shade(around, x, y, z)
                    for side in range(FIRST_SHEET, FIRST_SHEET + 4):
                        _describe(faces[count], (x, y, z), int(blocks[x, z, y]), side, shade)
                        count += 1
    return count
