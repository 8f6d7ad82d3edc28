"""Joins neighbouring faces that look the same into larger rectangles."""

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import RIGHTS, UPS
from game.compiled import Record, kernel
from game.meshing.culling import DROP_BITS
from game.meshing.shading import CORNER_BITS, CORNER_MASK
from game.space import CHUNK, HEIGHT

# Per side, the axis of its texture's right (0) and up (1) direction.
AXES = np.abs(np.stack([RIGHTS, UPS], axis=1)).argmax(axis=2)
# Which rectangle last took in each cell's face: [x, z, y, side]. It is never cleared, because
# every entry is checked against the rectangle that it names.
OWNERS_SHAPE = (CHUNK, CHUNK, HEIGHT, 6)
# Times a drop, the `drops` of a level surface.
LEVEL = sum(1 << corner * DROP_BITS for corner in range(4))


@kernel
def _evenly_shaded(corners: int, direction: int) -> bool:
    """Whether the shade stays the same along `direction`, so that stretching cannot show."""
    first, third = corners & CORNER_MASK, corners >> 2 * CORNER_BITS & CORNER_MASK
    second, fourth = corners >> CORNER_BITS & CORNER_MASK, corners >> 3 * CORNER_BITS
    if direction == 0:
        return first == second and fourth == third
    return first == fourth and second == third


@kernel
def _continues(rectangle: Record, face: Record, axis: int) -> bool:
    if rectangle.corners != face.corners or rectangle.block != face.block:
        return False
    if rectangle.side != face.side or rectangle.drops != face.drops or rectangle.wet != face.wet:
        return False
    if rectangle.in_thicket != face.in_thicket or rectangle.see_through != face.see_through:
        return False
    for other in range(3):
        same = rectangle.start[other] == face.start[other]
        if other != axis and not (same and rectangle.size[other] == face.size[other]):
            return False
    end = rectangle.start[axis] + rectangle.size[axis]
    return bool(end == face.start[axis] and rectangle.size[axis] < CHUNK)


@kernel
def merge_faces(
    faces: NDArray[np.void], count: int, direction: int, owners: NDArray[np.uint32]
) -> int:
    """Merges faces[:count] in place along one direction of AXES. Returns how many are left."""
    kept = 0
    for index in range(count):
        face = faces[index]
        if face.drops % LEVEL == 0 and _evenly_shaded(face.corners, direction):
            axis = AXES[face.side, direction]
            x, y, z = int(face.start[0]), int(face.start[1]), int(face.start[2])
            owner = owners[x - (axis == 0), z - (axis == 2), y - (axis == 1), face.side]
            if owner < kept and _continues(faces[owner], face, axis):
                faces[owner].size[axis] += 1
                owners[x, z, y, face.side] = owner
                continue
            owners[x, z, y, face.side] = kept
        faces[kept] = face
        kept += 1
    return kept
