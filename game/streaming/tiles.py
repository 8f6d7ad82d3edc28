"""The tiles of the horizon: which are needed, and how one is made."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.meshing.mesher import Mesher
from game.meshing.vertices import ChunkMesh
from game.space import CHUNK, HEIGHT, ChunkKey, Point, Spot
from game.terrain.woods import Woods
from game.world.open_world import OpenWorld
from game.world.skyline import add_builds

# A level reaches out to this many of its tiles. There, a column is about five pixels wide.
TILES_OUT = 7
# The coarsest level covers the whole view with this many tiles from the middle to the edge.
TOP_TILES_OUT = 3
# Each level reaches at least this much farther than the one under it lingers.
CLEARANCE = 48
# Walls along a tile's edges reach this far below its lowest column, to meet any finer neighbour.
SKIRT = 12


class Tile(NamedTuple):
    # From 1 up. Its columns are 2 ** level blocks wide.
    level: int
    x: int
    z: int

    @property
    def side(self) -> int:
        return CHUNK << self.level

    @property
    def corner(self) -> Spot:
        return self.x * self.side, self.z * self.side

    @property
    def parent(self) -> "Tile":
        return Tile(self.level + 1, self.x >> 1, self.z >> 1)


def reaches(distance: int, horizon: int) -> dict[int, float]:
    """How far each level is needed. It also lies under all finer ones, to stand in for them."""
    top = max(1, (-(-horizon // (TOP_TILES_OUT * CHUNK)) - 1).bit_length())
    return {
        level: min(
            max(TILES_OUT * CHUNK << level, distance + CLEARANCE * level), horizon + CLEARANCE
        )
        for level in range(1, top + 1)
    }


def tiles_near(level: int, position: Point, reach: float, in_fours: bool) -> dict[Tile, float]:
    """Each with how far away it is, or, `in_fours`, how far away the four of one parent are."""
    side, count = CHUNK << level + in_fours, int(reach) // (CHUNK << level) + 3
    x, z = (np.arange(-count, count + 1) + int(at // (CHUNK << level)) for at in position[::2])
    across, along = (
        np.maximum(abs(((keys >> in_fours) + 0.5) * side - at) - side / 2, 0)
        for keys, at in zip((x, z), position[::2], strict=True)
    )
    gaps = np.hypot(across[:, None], along)
    i, j = np.nonzero(gaps < reach)
    keys = zip([level] * len(i), x[i].tolist(), z[j].tolist(), strict=True)
    return dict(zip(map(Tile._make, keys), gaps[i, j].tolist(), strict=True))


def build_tile(
    world: OpenWorld, mesher: Mesher, woods: Woods, tile: Tile, edited: NDArray[np.int64]
) -> ChunkMesh:
    """`edited` holds the keys of all chunks in which something has been built."""
    corner, step = tile.corner, 1 << tile.level
    # With a rim that is low, and under water so that the sea gets no wall.
    inner = np.s_[1:-1, 1:-1]
    natural = world.generator.surface(corner, step, CHUNK)
    wooded = woods.over(natural, corner, step)
    surface, crowns = (np.zeros((CHUNK + 2, CHUNK + 2), part.dtype) for part in (natural, wooded))
    surface["height"], surface["water"] = max(natural["height"].min() - SKIRT, 0), HEIGHT
    surface[inner], crowns[inner] = natural, wooded
    inside: list[ChunkKey] = edited[(edited >> tile.level == tile[1:]).all(axis=1)].tolist()
    add_builds(world, [(x, z) for x, z in inside], (corner, step), surface[inner], crowns[inner])
    return mesher.mesh_tile(surface, crowns, world.generator.tints(corner, step))
