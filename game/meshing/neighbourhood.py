"""What the mesher needs to know of a chunk and the one-block rim around it."""

import numpy as np
from numpy.typing import NDArray

from game.blocks.properties import EMPTY, OPAQUE
from game.blocks.registry import AIR
from game.compiled import Record, kernel
from game.space import CHUNK, Blocks
from game.terrain.columns import fill, height_of
from game.world.light.flood import BRIGHTEST, FIELD_HEIGHT, SEALED, Field, daylight_of
from game.world.light.lighter import FIRST

TALLEST_TUNNEL = 14
_SIDE = CHUNK + 2
# Each array is indexed by chunk coordinates plus 1: [x + 1, z + 1, y + 1].
NEIGHBOURHOOD = np.dtype(
    [
        ("detailed", np.bool_),
        # Without detail, caves below this height are drawn as the block `plug`.
        ("buried_below", np.int64),
        ("plug", np.uint16),
        # The index below which the next three are filled in.
        ("height", np.int64),
        ("blocks", np.uint16, (_SIDE, _SIDE, FIELD_HEIGHT)),
        ("light", np.uint16, (_SIDE, _SIDE, FIELD_HEIGHT)),
        ("cover", np.uint8, (_SIDE, _SIDE, FIELD_HEIGHT)),
        # Per column: the lowest y that is not opaque, and the y above the highest block.
        ("first_open", np.int64, (_SIDE, _SIDE)),
        ("top", np.int64, (_SIDE, _SIDE)),
        # Room to work in, [y].
        ("open_layers", np.uint8, FIELD_HEIGHT),
    ],
    align=True,
)


@kernel
def _fill_caves(cover: NDArray[np.uint8], light: Field, top: int, buried_below: int) -> None:
    """Closes dim hollows deep down, and dark ones that are too low to be the space under a crag."""
    floor = brightest = any_light = 0
    for y in range(1, top + 1):
        # Lava is sealed too, and counts as part of the hollow.
        if cover[y] == EMPTY or (cover[y] != OPAQUE and light[y] & SEALED == SEALED):
            brightest = max(brightest, daylight_of(light[y]))
            any_light |= light[y] & 255
            continue
        if y > floor + 1:
            is_tunnel = any_light == 0 and y - floor <= TALLEST_TUNNEL
            if is_tunnel or (floor < buried_below and brightest < BRIGHTEST // 2):
                fill(cover, floor + 1, y if is_tunnel else min(y, buried_below + 1), OPAQUE)
        floor, brightest, any_light = y, 0, 0


@kernel
def _read_column(
    around: Record, i: int, j: int, column: Blocks, lit: Field, covers: NDArray[np.uint8]
) -> None:
    blocks, light, cover = around.blocks[i, j], around.light[i, j], around.cover[i, j]
    top, one = height_of(column), np.uint64(1)
    for y in range(np.uint64(around.height)):
        light[y] = lit[y]
    for y in range(np.uint64(top)):
        blocks[y + one] = column[y]
    cover[0] = OPAQUE  # nobody sees the world from below
    for y in range(np.uint64(top)):
        cover[y + one] = covers[column[y]]
    fill(blocks, top + 1, around.height, AIR)
    fill(cover, top + 1, around.height, EMPTY)
    # Not in the rim. So a cave is closed where it comes in from a chunk that shows it.
    if not around.detailed and 0 < min(i, j) <= max(i, j) < _SIDE - 1:
        _fill_caves(cover, light, top, around.buried_below)
    first_open = 0
    while cover[np.uint64(first_open + 1)] == OPAQUE:
        first_open += 1
    around.first_open[i, j], around.top[i, j] = first_open, top


@kernel
def read_neighbourhood(
    around: Record, chunks: tuple[Blocks, ...], light: Field, covers: NDArray[np.uint8]
) -> None:
    """Fills `around` from the 3×3 `chunks`, x outermost, and the field of their `light`."""
    for i in range(_SIDE):
        for j in range(_SIDE):
            x, z = FIRST + i, FIRST + j
            blocks = chunks[x // CHUNK * 3 + z // CHUNK]
            _read_column(around, i, j, blocks[x % CHUNK, z % CHUNK], light[x, z], covers)
