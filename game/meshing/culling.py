"""Finds the faces of cubes and fluids that can be seen."""

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import NORMALS, UP
from game.blocks.properties import EMPTY, FILL, OPAQUE, WATER
from game.blocks.shapes import SUBSTEPS
from game.blocks.types import SOURCE
from game.compiled import Record, kernel, signed
from game.meshing.shading import UNLIT, face_shade
from game.space import CHUNK, Cell

DROP_BITS = 4
# A rectangle of equal faces. `start` and `size` are in blocks, as (x, y, z).
FACE = np.dtype(
    [
        ("corners", np.int64),
        ("block", np.uint16),
        # How far a fluid's surface lies below its block's top, at each corner: x + 2 · z.
        ("drops", np.uint16),
        ("side", np.uint8),
        ("wet", np.bool_),
        ("in_thicket", np.bool_),
        ("see_through", np.bool_),
        ("start", np.uint8, 3),
        ("size", np.uint8, 3),
    ],
    align=True,
)


@kernel
def block_at(around: Record, x: int, y: int, z: int) -> int:
    return signed(around.blocks[np.uint64(x + 1), np.uint64(z + 1), np.uint64(y + 1)])


@kernel
def cover_at(around: Record, x: int, y: int, z: int) -> int:
    return signed(around.cover[np.uint64(x + 1), np.uint64(z + 1), np.uint64(y + 1)])


@kernel
def next_to(cell: Cell, side: int) -> Cell:
    return cell[0] + NORMALS[side, 0], cell[1] + NORMALS[side, 1], cell[2] + NORMALS[side, 2]


@kernel
def _lowest_face(around: Record, x: int, z: int) -> int:
    """Below this height the column and its four neighbours are opaque throughout."""
    lowest = around.first_open[x + 1, z + 1] - 1
    for dx, dz in ((0, 1), (2, 1), (1, 0), (1, 2)):
        lowest = min(lowest, around.first_open[x + dx, z + dz])
    return signed(max(lowest, 0))


@kernel
def _open_sides(around: Record, cell: Cell) -> int:
    """A bit for each side of a block that its neighbour does not hide."""
    own, sides = cover_at(around, *cell), 0
    for side in range(6):
        other = cover_at(around, *next_to(cell, side))
        sides |= ((other != OPAQUE) & (other != own)) << side
    return 0 if own == EMPTY else sides


@kernel
def _fill(around: Record, properties: NDArray[np.void], cell: Cell, fluid: int) -> int:
    """How many sixteenths of the cell are filled with `fluid`."""
    own, above = (
        properties[block_at(around, *cell)],
        properties[block_at(around, *next_to(cell, UP))],
    )
    if own.fluid != fluid:
        return 0
    lidded = own.level == SOURCE and above.solid and above.cover != EMPTY
    return SUBSTEPS if above.fluid == fluid or lidded else signed(FILL[own.level])


@kernel
def _drops(around: Record, properties: NDArray[np.void], cell: Cell, fluid: int) -> int:
    """Each corner is as high as the fullest cell that touches it, so surfaces meet and slope."""
    drops = 0
    for corner in range(4):
        highest = 0
        for other in range(4):
            x, z = cell[0] + (corner & 1) - (other & 1), cell[2] + (corner >> 1) - (other >> 1)
            highest = max(highest, _fill(around, properties, (x, cell[1], z), fluid))
        drops |= SUBSTEPS - highest << corner * DROP_BITS
    return drops


@kernel
def _add_faces(
    around: Record, properties: NDArray[np.void], cell: Cell, sides: int, faces: NDArray[np.void]
) -> int:
    """Writes one block's faces into the start of `faces`, and counts them."""
    block, drops, count = block_at(around, *cell), 0, 0
    own = properties[block]
    if own.cover == EMPTY:
        block = signed(around.plug)
    elif own.fluid:
        block = signed(own.variant[SOURCE])
        is_full = _fill(around, properties, cell, own.fluid) == SUBSTEPS
        sides = sides & ~(1 << UP) if is_full else sides | 1 << UP
        drops = 0 if is_full else _drops(around, properties, cell, own.fluid)
    for side in range(6):
        if sides >> side & 1:
            face, front = faces[count], next_to(cell, side)
            face.block, face.side, face.drops = block, side, drops
            face.corners = face_shade(around, front, side)
            if face.corners == UNLIT and not (around.detailed or own.see_through or own.light):
                face.block = around.plug  # in the dark all blocks look alike, and so can merge
            facing = properties[block_at(around, *front)]
            face.wet, face.see_through = facing.fluid == WATER, own.see_through
            face.in_thicket = own.cutout and facing.far_cover == OPAQUE
            face.start[0], face.start[1], face.start[2] = cell
            face.size[0] = face.size[1] = face.size[2] = 1
            count += 1
    return count


@kernel
def find_faces(
    around: Record,
    properties: NDArray[np.void],
    faces: NDArray[np.void],
    modelled: NDArray[np.uint8],
) -> tuple[int, int]:
    """Writes the visible faces, in the order [x, z, y], and the cells of blocks that have a model.

    Returns how many there are of each.
    """
    count = models = 0
    for x in range(CHUNK):
        for z in range(CHUNK):
            for y in range(_lowest_face(around, x, z), around.top[x + 1, z + 1]):
                sides, cover = _open_sides(around, (x, y, z)), cover_at(around, x, y, z)
                if cover != OPAQUE:
                    block = properties[block_at(around, x, y, z)]
                    if block.quad_count and (around.detailed or not block.plant):
                        modelled[models, 0], modelled[models, 1], modelled[models, 2] = x, y, z
                        models += 1
                    if block.fluid and cover_at(around, x, y + 1, z) != cover:
                        sides |= 1 << UP  # it may lie too low for the block above to hide it
                if sides:
                    count += _add_faces(around, properties, (x, y, z), sides, faces[count:])
    return count, models
