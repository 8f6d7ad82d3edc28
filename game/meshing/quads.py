"""Packs rectangles of faces into vertices."""

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import NORMALS, RIGHTS, UP, UPS
from game.compiled import Record, kernel
from game.meshing import vertices as layout
from game.meshing.culling import CORNER_BITS, CORNERS, FIRST_SHEET
from game.meshing.merging import AXES
from game.meshing.vertices import SUBSTEPS, Quads
from game.noise.curves import mix
from game.terrain.generator import TINT_SPACING

FLUID_DROP = 2
_WHITE = 127
# [side, corner, axis]: 1 where a corner lies at the far end of its box.
_FAR = (
    NORMALS[:, None]
    + (2 * CORNERS[None, :, :1] - 1) * RIGHTS[:, None]
    + (2 * CORNERS[None, :, 1:] - 1) * UPS[:, None]
    > 0
).astype(np.int64)
_SHEETS = [
    [(x ^ right, up, z ^ right) for right, up in CORNERS.tolist()] for x in (0, 1) for z in (0, 1)
]
_FAR = np.concatenate([_FAR, _SHEETS])


@kernel
def _tint(tints: NDArray[np.float64], kind: int, x: int, z: int, channel: int) -> int:
    if kind == 0:
        return _WHITE
    i, j = min(x // TINT_SPACING, len(tints) - 2), min(z // TINT_SPACING, len(tints) - 2)
    east, south = x / TINT_SPACING - i, z / TINT_SPACING - j
    near = mix(tints[i, j, kind - 1, channel], tints[i + 1, j, kind - 1, channel], east)
    far = mix(tints[i, j + 1, kind - 1, channel], tints[i + 1, j + 1, kind - 1, channel], east)
    return int(mix(near, far, south) * (_WHITE / 255.0) + 0.5)


@kernel
def _write_vertex(
    face: Record, corner: int, block: Record, tints: NDArray[np.float64], words: Quads
) -> None:
    side = int(face.side)
    x = int(face.start[0]) + _FAR[side, corner, 0] * face.size[0]
    y = int(face.start[1]) + _FAR[side, corner, 1] * face.size[1]
    z = int(face.start[2]) + _FAR[side, corner, 2] * face.size[2]
    drop = FLUID_DROP * _FAR[side, corner, 1] if face.lowered else 0
    if side >= FIRST_SHEET:
        side = UP  # a plant is lit like the ground that it stands on
    u = CORNERS[corner, 0] * face.size[AXES[side, 0]] * SUBSTEPS
    v = CORNERS[corner, 1] * face.size[AXES[side, 1]] * SUBSTEPS
    if block.turned[side]:
        u, v = v, u
    kind = int(block.tint[side])
    shade = face.corners >> corner * CORNER_BITS & (1 << CORNER_BITS) - 1
    words[0] = (
        x * SUBSTEPS << layout.X.shift
        | z * SUBSTEPS << layout.Z.shift
        | y * SUBSTEPS - drop << layout.Y.shift
        | int(block.cutout) << layout.CUTOUT.shift
    )
    words[1] = (
        u << layout.U.shift
        | v << layout.V.shift
        | block.layer[side] << layout.LAYER.shift
        | side << layout.FACE.shift
    )
    words[2] = (
        _tint(tints, kind, x, z, 0) << layout.RED.shift
        | _tint(tints, kind, x, z, 1) << layout.GREEN.shift
        | _tint(tints, kind, x, z, 2) << layout.BLUE.shift
        | shade << layout.OPENNESS.shift
        | int(block.plant) << layout.PLANT.shift
        | int(block.glows) << layout.GLOWS.shift
    )


@kernel
def write_quads(
    faces: NDArray[np.void], properties: NDArray[np.void], tints: NDArray[np.float64], quads: Quads
) -> tuple[int, int, int]:
    """Fills `quads` with solid faces from the front and see-through ones from the back.

    Returns the number of solid ones, and the heights that all lie between.
    """
    solid, see_through, bottom, top = 0, len(quads), 255, 0
    for index in range(len(faces)):
        face = faces[index]
        block = properties[face.block]
        if block.see_through:
            slot = see_through = see_through - 1
        else:
            slot, solid = solid, solid + 1
        # The first corner decides the diagonal. Split so that one dark corner stays round.
        openness = face.corners & 3, face.corners >> 2 * CORNER_BITS & 3
        crossing = face.corners >> CORNER_BITS & 3, face.corners >> 3 * CORNER_BITS & 3
        first = 1 if openness[0] + openness[1] < crossing[0] + crossing[1] else 0
        for corner in range(4):
            _write_vertex(face, (first + corner) % 4, block, tints, quads[slot, corner])
        bottom, top = min(bottom, face.start[1]), max(top, face.start[1] + face.size[1])
    return solid, bottom, top
