"""The world as a body meets it. It never waits for a chunk."""

from enum import Enum, auto
from functools import cache
from itertools import product
from math import floor

from game.blocks.properties import FILL, LAVA
from game.blocks.registry import AIR
from game.blocks.shapes import SUBSTEPS, Cuboids, shape_of
from game.blocks.types import SOURCE, BlockState
from game.meshing.neighbourhood import TALLEST_TUNNEL
from game.play.collision import TOUCHING, Bounds, X, Y, Z
from game.space import CHUNK, EDGE, HEIGHT, Cell, Point, chunk_of
from game.world.open_world import OpenWorld

# Under this many solid blocks, no sky can be seen even from near a cave's mouth.
BURIED_DEPTH = 10
_WHOLE: list[Bounds] = [(0, 0, 0, 1, 1, 1)]


class Medium(Enum):
    """What the eye looks through."""

    AIR = auto()
    WATER = auto()
    LAVA = auto()
    CAVE = auto()


def cell_of(point: Point) -> Cell:
    return floor(point[0]), floor(point[1]), floor(point[2])


def _in_blocks(boxes: Cuboids) -> list[Bounds]:
    return [tuple(end / SUBSTEPS for end in box) for box in boxes]


def _moved_to(cell: Cell, boxes: list[Bounds]) -> list[Bounds]:
    x, y, z = cell
    return [(x + x0, y + y0, z + z0, x + x1, y + y1, z + z1) for x0, y0, z0, x1, y1, z1 in boxes]


class Surroundings:
    def __init__(self, world: OpenWorld) -> None:
        self._world = world
        self._peek = world.chunks.peek
        states, properties = world.registry.states, world.registry.properties
        self._solid = cache(lambda block: _in_blocks(shape_of(states[block]).solid))
        self._aimed = cache(lambda block: _in_blocks(shape_of(states[block]).aimed))
        # Python indexes a list several times faster than an array.
        self._fluid: list[int] = properties["fluid"].tolist()
        self._fill: list[float] = (FILL[properties["level"]] / SUBSTEPS).tolist()

    def block(self, x: int, y: int, z: int) -> int | None:
        """None where nobody may go: ground that is not loaded, below 0, and past the edge."""
        blocks = self._peek((x // CHUNK, z // CHUNK))
        if blocks is None or y < 0 or not (-EDGE <= x < EDGE and -EDGE <= z < EDGE):
            return None
        return blocks.item(x % CHUNK, z % CHUNK, y) if y < HEIGHT else AIR

    def state(self, cell: Cell) -> BlockState:
        return self._world.registry.states[self.block(*cell) or AIR]

    def can_build_at(self, cell: Cell) -> bool:
        return cell[Y] < HEIGHT and self.block(*cell) is not None

    def is_loaded(self, region: Bounds) -> bool:
        ends = ((region[axis] + TOUCHING, region[axis + 3] - TOUCHING) for axis in (X, Z))
        corners = product(*ends)
        return all(self._peek(key) is not None for key in {chunk_of(*at) for at in corners})

    def solid_boxes(self, cell: Cell, block: int | None) -> list[Bounds]:
        return _moved_to(cell, _WHOLE if block is None else self._solid(block))

    def aimed_boxes(self, cell: Cell, with_sources: bool = False) -> list[Bounds]:
        if with_sources and self.state(cell).settings.get("level") == str(SOURCE):
            return _moved_to(cell, _WHOLE)
        return _moved_to(cell, self._aimed(self.block(*cell) or AIR))

    def obstacles(self, region: Bounds) -> list[Bounds]:
        """The solid boxes that may reach into `region`."""
        xs, zs = (range(floor(region[axis]), floor(region[axis + 3]) + 1) for axis in (X, Z))
        # A fence reaches half a block into the cell above.
        ys = range(floor(region[Y] - 0.5), floor(region[Y + 3]) + 1)
        return [
            box
            for x, z in product(xs, zs)
            if not self._is_all_air(x, ys, z)
            for y in ys
            for box in self.solid_boxes((x, y, z), self.block(x, y, z))
        ]

    def _is_all_air(self, x: int, ys: range, z: int) -> bool:
        blocks = self._peek((x // CHUNK, z // CHUNK))
        if blocks is None or ys.start < 0 or not (-EDGE <= x < EDGE and -EDGE <= z < EDGE):
            return False
        return not any(blocks[x % CHUNK, z % CHUNK, ys.start : ys.stop].tolist())

    def is_submerged(self, point: Point) -> bool:
        x, y, z = cell_of(point)
        block = self.block(x, y, z) or AIR
        if not self._fluid[block]:
            return False
        return point[1] - y < self._fill[block] or self.block(x, y + 1, z) != AIR

    def medium(self, eye: Point) -> Medium:
        x, y, z = cell_of(eye)
        if self.is_submerged(eye):
            return Medium.LAVA if self._fluid[self.block(x, y, z) or AIR] == LAVA else Medium.WATER
        blocks = self._peek(chunk_of(x, z))
        if blocks is None or y >= HEIGHT:
            return Medium.AIR
        solid = self._world.registry.properties["solid"][blocks[x % CHUNK, z % CHUNK]]
        if solid[y:].sum() < BURIED_DEPTH:
            return Medium.AIR
        # Under a crag there is still sky to see. These are the caves that far meshes leave out.
        is_tunnel = solid[y:].argmax() + solid[y::-1].argmax() <= TALLEST_TUNNEL and solid[:y].any()
        return Medium.CAVE if is_tunnel or y < self._world.generator.buried_below else Medium.AIR
