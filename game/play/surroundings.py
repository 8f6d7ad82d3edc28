"""The world as a body meets it. It never waits for a chunk."""

from enum import Enum, auto
from itertools import product
from math import floor

from game.blocks.registry import AIR
from game.play.collision import TOUCHING, Bounds, X, Z
from game.space import CHUNK, EDGE, HEIGHT, Point, chunk_of
from game.world.open_world import OpenWorld

# How full a block of fluid is when no more of it lies on top.
FLUID_LEVEL = 14 / 16


# Under this many solid blocks, no sky can be seen even from near a cave's mouth.
BURIED_DEPTH = 10


class Medium(Enum):
    """What the eye looks through."""

    AIR = auto()
    WATER = auto()
    LAVA = auto()
    CAVE = auto()


class Surroundings:
    def __init__(self, world: OpenWorld) -> None:
        self._world = world
        self._peek = world.chunks.peek
        self._solid, self._fluid = world.registry.solid, world.registry.fluid

    def block(self, x: int, y: int, z: int) -> int | None:
        """None where nobody may go: ground that is not loaded, below 0, and past the edge."""
        blocks = self._peek((x // CHUNK, z // CHUNK))
        if blocks is None or y < 0 or not (-EDGE <= x < EDGE and -EDGE <= z < EDGE):
            return None
        return blocks.item(x % CHUNK, z % CHUNK, y) if y < HEIGHT else AIR

    def is_loaded(self, region: Bounds) -> bool:
        ends = ((region[axis] + TOUCHING, region[axis + 3] - TOUCHING) for axis in (X, Z))
        corners = product(*ends)
        return all(self._peek(key) is not None for key in {chunk_of(*at) for at in corners})

    def obstacles(self, region: Bounds) -> list[Bounds]:
        """The solid boxes in every cell that `region` reaches into."""
        xs, ys, zs = (range(floor(region[axis]), floor(region[axis + 3]) + 1) for axis in range(3))
        return [
            (x, y, z, x + 1, y + 1, z + 1)
            for x, y, z in product(xs, ys, zs)
            if (block := self.block(x, y, z)) is None or self._solid[block]
        ]

    def is_fluid(self, x: int, y: int, z: int) -> bool:
        block = self.block(x, y, z)
        return block is not None and self._fluid[block]

    def is_submerged(self, point: Point) -> bool:
        x, y, z = floor(point[0]), floor(point[1]), floor(point[2])
        return self.is_fluid(x, y, z) and (point[1] - y < FLUID_LEVEL or self.is_fluid(x, y + 1, z))

    def medium(self, eye: Point) -> Medium:
        x, y, z = floor(eye[0]), floor(eye[1]), floor(eye[2])
        properties = self._world.registry.properties
        if self.is_submerged(eye):
            return Medium.LAVA if properties["glows"][self.block(x, y, z)] else Medium.WATER
        blocks = self._peek(chunk_of(x, z))
        if blocks is None or y >= self._world.generator.buried_below:
            return Medium.AIR
        overhead = properties["solid"][blocks[x % CHUNK, z % CHUNK, y:]].sum()
        return Medium.CAVE if overhead >= BURIED_DEPTH else Medium.AIR
