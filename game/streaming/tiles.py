"""The tiles of the horizon: which are needed, and how one is made."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.meshing.mesher import Mesher
from game.meshing.vertices import ChunkMesh
from game.space import CHUNK, HEIGHT, Point, Spot
from game.terrain.woods import Woods
from game.world.open_world import OpenWorld
from game.world.skyline import add_builds

# A level reaches out to this many of its tiles. There, a column is about five pixels wide.
TILES_OUT = 6
# The coarsest level covers the whole view with this many tiles from the middle to the edge.
TOP_TILES_OUT = 3
# Each level reaches at least this much farther than the one under it lingers.
CLEARANCE = 48
# Walls along a tile's edges reach this far below its lowest column, to meet any finer neighbour.
SKIRT = 12
# Heights are rounded to this share of a column's width, about a pixel, up to a limit.
LEDGES_PER_STEP, HIGHEST_LEDGE = 4, 8
# No daylight gets through this much water.
DARK_DEPTH = 30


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

    def gap_to(self, position: Point, of_parent: bool) -> float:
        """How far away its nearest point is, or that of its parent."""
        level, x, z = self
        span = CHUNK << level + of_parent
        east, south = (x >> of_parent) * span - position[0], (z >> of_parent) * span - position[2]
        return math.hypot(max(east, -east - span, 0), max(south, -south - span, 0))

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


def _in_ledges(surface: NDArray[np.void], crowns: NDArray[np.void], ledge: int) -> None:
    """Leaves out steps that are too low to see, so that many more faces merge."""
    height, water = surface["height"], surface["water"]
    level, top = height + water, height + crowns["height"]
    # Land stays dry and the sea stays wet. Its floor is hard to make out.
    depth = np.minimum(-(-water // (2 * ledge)) * 2 * ledge, np.minimum(level, DARK_DEPTH))
    dry = np.minimum(-(-height // ledge) * ledge, HEIGHT - 1)
    height[:], water[:] = np.where(water, level - depth, dry), depth
    crowns["height"] = np.clip(top // ledge * ledge - height, 0, None) * (crowns["height"] > 0)


def build_tile(world: OpenWorld, mesher: Mesher, woods: Woods, tile: Tile) -> ChunkMesh:
    corner, step = tile.corner, 1 << tile.level
    surface = world.generator.surface(corner, step, CHUNK)
    crowns = woods.over(surface, corner, step)
    _in_ledges(surface, crowns, min(max(1, step // LEDGES_PER_STEP), HIGHEST_LEDGE))
    add_builds(world, corner, step, surface, crowns)
    # The finest tiles lie beside chunks, and must close the hollows under their overhangs.
    lowest = int(surface["height"].min())
    if tile.level == 1:
        lowest = min(lowest, world.generator.buried_below or HEIGHT)
    # The rim is low, and under water so that the sea gets no wall.
    rimmed, rimmed_crowns = (np.zeros((CHUNK + 2,) * 2, part.dtype) for part in (surface, crowns))
    rimmed["height"], rimmed["water"] = max(lowest - SKIRT, 0), HEIGHT
    rimmed[1:-1, 1:-1], rimmed_crowns[1:-1, 1:-1] = surface, crowns
    return mesher.mesh_tile(rimmed, rimmed_crowns, world.generator.tints(corner, step))
