"""Where the overworld's structures lie.

The world is cut into square regions. Each may hold one cavern, and one dungeon or maze, well inside
its own borders, so a chunk needs to ask only its own region.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from game.blocks.registry import Registry
from game.compiled import Record
from game.noise.hashes import chance, pick, salt_at
from game.space import CHUNK, Cell, ChunkKey
from game.terrain.generator import Generator
from game.terrain.overworld.schema import SITE_MARGIN, Structures
from game.terrain.overworld.underground import Area
from game.terrain.structures.cavern import cavern_plan
from game.terrain.structures.dungeon import STAIR_HEADROOM, dungeon_corner, dungeon_plan
from game.terrain.structures.maze import bank, maze_plan
from game.terrain.structures.plan import Plan
from game.terrain.structures.schema import BANK, RUIN_RADIUS

Region = tuple[int, int]
NOWHERE: Area = (0, 0, 0, 0)
# Rock that must lie over a buried structure wherever the ground is sampled.
COVER = 6
# No tree has its root this near a ruin or a maze.
CLEARING = 6


def _square(x: int, z: int, size: int, margin: int = 0) -> Area:
    return x - margin, z - margin, x + size + margin, z + size + margin


class Site(NamedTuple):
    # West, north, east and south: of all its blocks, and of where no tree may have its root.
    area: Area
    clearing: Area
    build: Callable[[], Plan]


def _touches(area: Area, key: ChunkKey) -> bool:
    west, north, east, south = area
    return west - CHUNK < key[0] * CHUNK < east and north - CHUNK < key[1] * CHUNK < south


class Sites:
    def __init__(
        self, settings: Structures, packed: Record, terrain: Generator, registry: Registry
    ) -> None:
        self._side = settings.region * CHUNK
        self._settings, self._packed = settings, packed
        self._surface, self._registry = terrain.surface, registry
        self._building = lru_cache(1024)(self._find_building)
        self._cavern = lru_cache(1024)(self._find_cavern)
        self._plan = lru_cache(32)(lambda site: site.build())

    def for_chunk(self, key: ChunkKey) -> tuple[Plan | None, Plan | None, Area]:
        """The cavern and the building that reach into a chunk, and its region's clearing."""
        region = (key[0] * CHUNK // self._side, key[1] * CHUNK // self._side)
        building = self._building(region)
        below, above = (
            self._plan(site) if site and _touches(site.area, key) else None
            for site in (self._cavern(region), building)
        )
        return below, above, building.clearing if building else NOWHERE

    def plans_in(self, origin: tuple[int, int], size: int) -> Iterator[Plan]:
        spans = (range(at // self._side, (at + size - 1) // self._side + 1) for at in origin)
        for x, z in product(*spans):
            sites = (self._cavern((x, z)), self._building((x, z)))
            yield from (self._plan(site) for site in sites if site)

    def _tries(
        self, salt: int, region: Region, width: int, depth: int
    ) -> Iterator[tuple[int, int]]:
        """North-west corners at which that much fits inside the region's margin."""
        for attempt in range(self._settings.tries):
            x = pick(salt, attempt, 0, 0, self._side - 2 * SITE_MARGIN - width + 1)
            z = pick(salt, attempt, 1, 0, self._side - 2 * SITE_MARGIN - depth + 1)
            yield region[0] * self._side + SITE_MARGIN + x, region[1] * self._side + SITE_MARGIN + z

    def _level_ground(self, x: int, z: int, size: int, unevenness: int) -> np.ndarray | None:
        """The square's surface, if it is all dry, solid and level. Coarse looks come first."""
        for step in (size - 1, max(1, size // 4), 1):
            ground = self._surface((x, z), step, (size - 1) // step + 1)
            heights = ground["height"]
            if ground["water"].any() or heights.max() - ground["footing"].min() >= unevenness:
                return None
        return ground

    def _is_buried(self, x: int, z: int, size: int, top: int) -> bool:
        return bool(self._surface((x, z), 8, size // 8 + 2)["footing"].min() >= top + COVER)

    def _find_building(self, region: Region) -> Site | None:
        for share, packed, find in (
            (self._settings.mazes, self._packed.maze, self._find_maze),
            (self._settings.dungeons, self._packed.dungeon, self._find_dungeon),
        ):
            salt = salt_at(packed["salt"], *region)
            if chance(salt, 0, 9, 0) < share and (site := find(salt, region)):
                return site
        return None

    def _find_maze(self, salt: int, region: Region) -> Site | None:
        settings = self._settings.maze
        size = settings.size + 2 * BANK
        for x, z in self._tries(salt, region, size, size):
            if (ground := self._level_ground(x, z, size, 2 * BANK)) is not None:
                feet = (int(ground["height"].max()) + int(ground["footing"].min()) + 2) // 2
                corner = (x + BANK, feet, z + BANK)
                build = partial(self._banked_maze, salt, corner, ground)
                return Site(_square(x, z, size), _square(x, z, size, CLEARING), build)
        return None

    def _banked_maze(self, salt: int, corner: Cell, ground: np.ndarray) -> Plan:
        plan = maze_plan(self._settings.maze, salt, corner, self._registry)
        return plan._replace(pieces=[bank(ground, corner), *plan.pieces])

    def _find_dungeon(self, salt: int, region: Region) -> Site | None:
        settings = self._settings.dungeon
        for x, z in self._tries(salt, region, settings.width, settings.size):
            north = z + settings.size // 2 - RUIN_RADIUS
            side = 2 * RUIN_RADIUS + 1
            if (ground := self._level_ground(x, north, side, 2)) is None:
                continue
            ruin = (x + RUIN_RADIUS, int(ground["height"][0, RUIN_RADIUS]) + 1, north + RUIN_RADIUS)
            west, bottom, _ = dungeon_corner(settings, ruin)
            top = bottom + settings.room_height + 1
            if (
                bottom > 0
                and self._is_buried(west, z, settings.size, top)
                and self._hides_stair(ruin)
            ):
                build = partial(dungeon_plan, settings, salt, ruin, self._registry)
                area = (x, z, x + settings.width, z + settings.size)
                return Site(area, _square(x, north, side, CLEARING), build)
        return None

    def _hides_stair(self, ruin: Cell) -> bool:
        x, y, z = ruin
        beyond_ruin = range(RUIN_RADIUS + 3, self._settings.dungeon.stair + 1, 3)
        return all(
            self._surface((x + step - 2, z - 2), 2, 3)["footing"].min()
            > y - step + STAIR_HEADROOM + 2
            for step in beyond_ruin
        )

    def _find_cavern(self, region: Region) -> Site | None:
        settings, salt = self._settings.cavern, salt_at(self._packed.cavern["salt"], *region)
        if chance(salt, 0, 9, 0) >= self._settings.caverns:
            return None
        x, z = next(self._tries(salt, region, settings.size, settings.size))
        build = partial(cavern_plan, settings, salt, x, z, self._registry)
        coarse = self._surface((x, z), settings.size // 3, 4)
        buried = coarse["footing"].min() >= settings.top + COVER
        return Site(_square(x, z, settings.size), NOWHERE, build) if buried else None
