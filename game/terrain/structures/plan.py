"""A structure as boxes of blocks that chunks stamp their own part of."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.space import CHUNK, HEIGHT, Blocks, Cell, ChunkKey
from game.terrain.grids.cellular import scatter

# In a piece, this leaves the block that is there.
KEEP = np.iinfo(np.uint16).max


class Piece(NamedTuple):
    corner: Cell
    # [x, z, y]
    blocks: Blocks


class Plan(NamedTuple):
    kind: Literal["dungeon", "maze", "cavern"]
    pieces: list[Piece]
    # Where the feet stand at the way in, and in every room or cell.
    entrance: Cell
    places: list[Cell]
    # For maps: where one can walk, [x, z] from `corner`.
    corner: Cell
    floor: NDArray[np.bool_]


def blank(width: int, depth: int, height: int) -> Blocks:
    return np.full((width, depth, height), KEEP, np.uint16)


def sprinkled(salt: int, share: float, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    chosen = np.empty((shape[0], int(np.prod(shape[1:]))), np.bool_)
    scatter(salt, float(share), chosen)
    return chosen.reshape(shape)


def stamp(
    plan: Plan, key: ChunkKey, blocks: Blocks, below: NDArray[np.int64] | None = None
) -> None:
    """Writes the chunk's part of the plan into blocks[x, z, y], under the heights below[x, z]."""
    for (x, y, z), piece in plan.pieces:
        start = (x - key[0] * CHUNK, z - key[1] * CHUNK, y)
        here = tuple(
            slice(max(first, lowest), min(first + length, end))
            for first, length, lowest, end in zip(
                start, piece.shape, (0, 0, 1), (CHUNK, CHUNK, HEIGHT), strict=True
            )
        )
        if all(span.start < span.stop for span in here):
            part = piece[
                tuple(slice(s.start - at, s.stop - at) for s, at in zip(here, start, strict=True))
            ]
            written = part != KEEP
            if below is not None:
                written &= np.arange(HEIGHT)[here[2]] < below[here[:2]][..., None]
            np.copyto(blocks[here], part, where=written)
