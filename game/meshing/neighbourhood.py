"""What the mesher needs to know of a chunk and the one-block rim around it."""

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import AIR, EMPTY, OPAQUE
from game.compiled import Record, kernel
from game.space import CHUNK, HEIGHT, Blocks

_SIDE = CHUNK + 2
# Each array is indexed by chunk coordinates plus 1: [x + 1, z + 1, y + 1].
NEIGHBOURHOOD = np.dtype(
    [
        ("detailed", np.bool_),
        # Without detail, covered air below this height is drawn as the block `plug`.
        ("buried_below", np.int64),
        ("plug", np.uint16),
        ("cover", np.uint8, (_SIDE, _SIDE, HEIGHT + 2)),
        # Per column: the lowest y that is not opaque, and those above the highest block and
        # above the highest block that casts shade.
        ("first_open", np.int64, (_SIDE, _SIDE)),
        ("top", np.int64, (_SIDE, _SIDE)),
        ("sky", np.int64, (_SIDE, _SIDE)),
    ],
    align=True,
)


@kernel
def _height_of(column: Blocks) -> int:
    """The y above the highest block that is not air."""
    top = HEIGHT
    while top > 0:
        any_block = 0
        for y in range(np.uint64(top - 16), np.uint64(top)):
            any_block |= column[y]
        if any_block != AIR:
            break
        top -= 16
    while top > 0 and column[top - 1] == AIR:
        top -= 1
    return top


@kernel
def _read_column(
    around: Record, i: int, j: int, column: Blocks, properties: NDArray[np.void]
) -> None:
    cover = around.cover[i, j]
    top = _height_of(column)
    for y in range(HEIGHT + 2):
        cover[y] = EMPTY
    cover[0] = OPAQUE  # nobody sees the world from below
    for y in range(np.uint64(top)):
        block = properties[column[y]]
        cover[y + np.uint64(1)] = block.cover if around.detailed else block.far_cover
    first_open, sky = 0, top
    while sky > 0 and not properties[column[sky - 1]].shades:
        sky -= 1
    if not around.detailed:
        for y in range(np.uint64(min(sky, around.buried_below) + 1)):
            cover[y] = max(cover[y], OPAQUE)
    while cover[np.uint64(first_open + 1)] == OPAQUE:
        first_open += 1
    around.first_open[i, j], around.top[i, j], around.sky[i, j] = first_open, top, sky


@kernel
def read_neighbourhood(
    around: Record, chunks: tuple[Blocks, ...], properties: NDArray[np.void]
) -> None:
    """Fills `around` from the 3×3 `chunks`, x outermost."""
    for x in range(-1, CHUNK + 1):
        for z in range(-1, CHUNK + 1):
            blocks = chunks[(x // CHUNK + 1) * 3 + z // CHUNK + 1]
            _read_column(around, x + 1, z + 1, blocks[x % CHUNK, z % CHUNK], properties)
