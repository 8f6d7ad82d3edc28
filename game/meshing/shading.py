"""The light at the corners of a face."""

import numpy as np

from game.blocks.faces import CORNERS, RIGHTS, UPS
from game.compiled import Record, kernel, signed
from game.world.light.flood import BRIGHTEST, LAMP_SHIFT, SEALED, daylight_of, lamplight_of

# A corner's shade is laid out as in a vertex: daylight, lamplight, openness.
CORNER_BITS, OPENNESS_SHIFT = 10, 8
CORNER_MASK = (1 << CORNER_BITS) - 1
_EVERY_CORNER = sum(1 << corner * CORNER_BITS for corner in range(4))
_OPEN = 3 << OPENNESS_SHIFT
UNLIT = _OPEN * _EVERY_CORNER
# Far away, light comes in steps this large, so that many more faces merge.
_FAR_STEP = 5


@kernel
def _cell(around: Record, x: int, y: int, z: int) -> int:
    return signed(around.light[np.uint64(x + 1), np.uint64(z + 1), np.uint64(y + 1)])


@kernel
def _beside(around: Record, cell: tuple[int, int, int], side: int, right: int, up: int) -> int:
    return _cell(
        around,
        cell[0] + right * RIGHTS[side, 0] + up * UPS[side, 0],
        cell[1] + right * RIGHTS[side, 1] + up * UPS[side, 1],
        cell[2] + right * RIGHTS[side, 2] + up * UPS[side, 2],
    )


@kernel
def _corner_shade(front: int, across: int, along: int, diagonal: int) -> int:
    """From the cell in front of a face, and the three others that touch the corner."""
    if across & along & SEALED == SEALED:
        diagonal = SEALED  # it cannot be seen
    sky = lamp = openness = 0
    for cell in (across, along, diagonal):
        openness += cell & SEALED != SEALED
        # Light behind a slab or stairs may be that of another room.
        shared = cell if cell & SEALED & ~front == 0 else front
        sky, lamp = sky + daylight_of(shared), lamp + lamplight_of(shared)
    sky, lamp = (sky + daylight_of(front) + 2) >> 2, (lamp + lamplight_of(front) + 2) >> 2
    return sky | lamp << LAMP_SHIFT | openness << OPENNESS_SHIFT


@kernel
def far_shade(sky: int, lamp: int) -> int:
    """That light at every corner, in coarse steps."""
    sky = BRIGHTEST - (BRIGHTEST - sky + _FAR_STEP // 2) // _FAR_STEP * _FAR_STEP
    lamp = (lamp + _FAR_STEP // 2) // _FAR_STEP * _FAR_STEP
    return (sky | lamp << LAMP_SHIFT | _OPEN) * _EVERY_CORNER


@kernel
def even_shade(around: Record, cell: tuple[int, int, int]) -> int:
    """The cell's own light at every corner."""
    light = _cell(around, *cell)
    sky, lamp = daylight_of(light), lamplight_of(light)
    if not around.detailed:
        return far_shade(sky, lamp)
    return (sky | lamp << LAMP_SHIFT | _OPEN) * _EVERY_CORNER


@kernel
def face_shade(around: Record, cell: tuple[int, int, int], side: int) -> int:
    """The shades of all four corners of a face that looks into `cell`."""
    if not around.detailed:
        return even_shade(around, cell)
    front, corners = _cell(around, *cell), 0
    for corner in range(4):
        right, up = 2 * CORNERS[corner, 0] - 1, 2 * CORNERS[corner, 1] - 1
        across, along = _beside(around, cell, side, right, 0), _beside(around, cell, side, 0, up)
        shade = _corner_shade(front, across, along, _beside(around, cell, side, right, up))
        corners |= shade << corner * CORNER_BITS
    return corners


@kernel
def shade_at(corners: int, right: int, up: int) -> int:
    """The shade at a point of a face, given in sixteenths from its lower left corner."""
    shade = 0
    for shift, mask in ((0, BRIGHTEST), (LAMP_SHIFT, BRIGHTEST), (OPENNESS_SHIFT, 3)):
        total = 128
        for corner in range(4):
            weight = (right if CORNERS[corner, 0] else 16 - right) * (
                up if CORNERS[corner, 1] else 16 - up
            )
            total += weight * (corners >> corner * CORNER_BITS + shift & mask)
        shade |= total >> 8 << shift
    return shade
