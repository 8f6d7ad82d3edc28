"""The shape of the world. x runs east, y up and z south."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

CHUNK = 16
HEIGHT = 256
# Blocks exist where -EDGE <= x, z < EDGE.
EDGE = 30_000_000

# A chunk is indexed [x, z, y], so that a column is contiguous.
CHUNK_SHAPE = (CHUNK, CHUNK, HEIGHT)

Blocks: TypeAlias = NDArray[np.uint16]
ChunkKey: TypeAlias = tuple[int, int]
# The x and z of a column.
Spot: TypeAlias = tuple[int, int]
Cell: TypeAlias = tuple[int, int, int]
Point: TypeAlias = tuple[float, float, float]


def chunk_of(x: float, z: float) -> ChunkKey:
    return int(x // CHUNK), int(z // CHUNK)


def corner_of(key: ChunkKey) -> Spot:
    return key[0] * CHUNK, key[1] * CHUNK


def chunks_around(centre: ChunkKey, radius: int) -> list[ChunkKey]:
    """The square of (2 * radius + 1)² chunks, x outermost."""
    steps = range(-radius, radius + 1)
    return [(centre[0] + dx, centre[1] + dz) for dx in steps for dz in steps]


def in_world(x: float, y: float, z: float) -> bool:
    return -EDGE <= x < EDGE and 0 <= y < HEIGHT and -EDGE <= z < EDGE
