"""The faces of a tile: 16×16 columns of a height field, each as wide as several blocks."""

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import FACING_SIDES, NORMALS, UP
from game.blocks.properties import FILL
from game.blocks.shapes import SUBSTEPS
from game.blocks.types import SOURCE
from game.compiled import Record, kernel, signed
from game.meshing.merging import LEVEL
from game.meshing.shading import CORNER_BITS, far_shade
from game.space import CHUNK
from game.world.light.flood import BRIGHTEST

# A wall shows the top block for this far down, and then rock.
SOIL_DEPTH = 4
# Daylight loses a level in this many blocks of water.
_BLOCKS_PER_LEVEL = 2
# A cliff has two levels less daylight at its foot, which tells it from the one behind it.
_FOOT_SHADE = 2 | 2 << CORNER_BITS
_FLUID_DROPS = (SUBSTEPS - int(FILL[SOURCE])) * LEVEL


@kernel
def _add_face(
    faces: NDArray[np.void], block: int, side: int, span: tuple[int, int, int, int], water: int
) -> int:
    """Writes faces[0], if it has any height. `span` is x, z, bottom and top; `water` its depth."""
    x, z, bottom, top = span
    if top <= bottom:
        return 0
    face = faces[0]
    face.block, face.side, face.drops, face.wet = block, side, 0, water > 0
    # A tile has no inside, so even its glass and ice are solid.
    face.in_thicket = face.see_through = False
    face.corners = far_shade(max(0, BRIGHTEST - water // _BLOCKS_PER_LEVEL), 0)
    face.start[0], face.start[1], face.start[2] = x, bottom, z
    face.size[0], face.size[1], face.size[2] = 1, top - bottom, 1
    return 1


@kernel
def _add_cover(
    faces: NDArray[np.void],
    properties: NDArray[np.void],
    block: int,
    side: int,
    span: tuple[int, int, int, int],
) -> int:
    """Like `_add_face`, for the water or ice over a column."""
    count = _add_face(faces, block, side, span, 0)
    faces[0].see_through = properties[block].see_through
    faces[0].drops = _FLUID_DROPS if properties[block].fluid else 0
    return count


@kernel
def _add_wall(
    faces: NDArray[np.void], column: Record, crown: Record, side: int, foot: tuple[int, int, int]
) -> int:
    """From `foot`, which is x, y and z, up to the top of the column and of its leaves."""
    (x, bottom, z), ground, water = foot, column.height + 1, signed(column.water)
    rock = ground - SOIL_DEPTH if bottom < ground - 2 * SOIL_DEPTH else bottom
    count = _add_face(faces, signed(column.rock), side, (x, z, bottom, rock), water)
    if count and not water:
        faces[0].corners -= _FOOT_SHADE
    count += _add_face(faces[count:], signed(column.block), side, (x, z, rock, ground), water)
    leaves = (x, z, max(bottom, ground), ground + crown.height)
    return count + _add_face(faces[count:], signed(crown.leaves), side, leaves, 0)


@kernel
def find_tile_faces(
    surface: NDArray[np.void],
    crowns: NDArray[np.void],
    properties: NDArray[np.void],
    faces: NDArray[np.void],
) -> int:
    """Writes the faces in the order [x, z], and counts them. Both arrays have a rim of one."""
    count = 0
    for x in range(CHUNK):
        for z in range(CHUNK):
            column, crown = surface[x + 1, z + 1], crowns[x + 1, z + 1]
            top, water = column.height + 1 + crown.height, signed(column.water)
            block = signed(crown.leaves if crown.height else column.block)
            count += _add_face(faces[count:], block, UP, (x, z, top - 1, top), water)
            if water:
                level = (x, z, top + water - 1, top + water)
                count += _add_cover(faces[count:], properties, signed(column.cover), UP, level)
            for side in FACING_SIDES:
                i, j = x + 1 + NORMALS[side, 0], z + 1 + NORMALS[side, 2]
                bottom = surface[i, j].height + 1 + crowns[i, j].height
                count += _add_wall(faces[count:], column, crown, side, (x, bottom, z))
                # Only where the world has been cut open.
                level = (x, z, max(top, bottom + surface[i, j].water), top + water)
                count += _add_cover(faces[count:], properties, signed(column.cover), side, level)
    return count
