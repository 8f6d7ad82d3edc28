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
from game.terrain.overworld.schema import SITE_MARGIN, Structures
from game.terrain.overworld.underground import Area
from game.terrain.structures.bank import bank
from game.terrain.structures.cavern import cavern_plan
from game.terrain.structures.dungeon import STAIR_HEADROOM, dungeon_corner, dungeon_plan
from game.terrain.structures.maze import maze_plan
from game.terrain.structures.plan import Plan
from game.terrain.structures.schema import BANK, RUIN_RADIUS

Region = tuple[int, int]
# `Generator.surface`, or a rougher and quicker version of it.
Look = Callable[[tuple[int, int], int, int], np.ndarray]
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
        self, settings: Structures, packed: Record, rough: Look, surface: Look, registry: Registry
    ) -> None:
        self._side = settings.region * CHUNK
        self._settings, self._packed = settings, packed
        self._rough, self._surface, self._registry = rough, surface, registry
        self._building = lru_cache(1024)(self._find_building)
        self._cavern = lru_cache(1024)(self._find_cavern)
        self._plan = lru_cache(24)(lambda site: site.build())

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

    def _floor_height(self, x: int, z: int, size: int) -> int | None:
        """Of the feet, if the square is dry and solid, and a bank can lead to a floor on it."""
        for step in (size - 1, size // 2, 4):
            ground = self._rough((x, z), step, (size - 1) // step + 1)
            highest, lowest = int(ground["height"].max()), int(ground["footing"].min()) - 1
            # One block is spare on each side, for what lies between the samples.
            if ground["water"].any() or highest - lowest > 2 * (BANK - 1):
                return None
        return (highest + lowest + 1) // 2 + 1

    def _banked(self, build: Callable[[], Plan], corner: Cell, size: int) -> Plan:
        """`corner` is the north-west one of the floor, and `size` includes the bank."""
        plan, ground = build(), self._surface((corner[0] - BANK, corner[2] - BANK), 1, size)
        return plan._replace(pieces=[bank(ground, corner), *plan.pieces])

    def _is_buried(self, x: int, z: int, size: int, top: int) -> bool:
        return bool(self._rough((x, z), 8, size // 8 + 2)["footing"].min() >= top + COVER)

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
            if (feet := self._floor_height(x, z, size)) is not None:
                corner = (x + BANK, feet, z + BANK)
                plan = partial(maze_plan, settings, salt, corner, self._registry)
                build = partial(self._banked, plan, corner, size)
                return Site(_square(x, z, size), _square(x, z, size, CLEARING), build)
        return None

    def _find_dungeon(self, salt: int, region: Region) -> Site | None:
        settings, reach = self._settings.dungeon, RUIN_RADIUS + BANK
        for x, z in self._tries(salt, region, settings.width, settings.size):
            north, side = z + settings.size // 2 - reach, 2 * reach + 1
            if (feet := self._floor_height(x, north, side)) is None:
                continue
            ruin = (x + reach, feet, north + reach)
            west, bottom, _ = dungeon_corner(settings, ruin)
            top = bottom + settings.room_height + 1
            if (
                bottom > 0
                and self._is_buried(west, z, settings.size, top)
                and self._hides_stair(ruin)
            ):
                plan = partial(dungeon_plan, settings, salt, ruin, self._registry)
                build = partial(self._banked, plan, (x + BANK, feet, north + BANK), side)
                area = (x, min(z, north), x + settings.width, max(z + settings.size, north + side))
                return Site(area, _square(x, north, side, CLEARING), build)
        return None

    def _hides_stair(self, ruin: Cell) -> bool:
        x, y, z = ruin
        return all(
            self._rough((x + step - 2, z - 2), 4, 2)["footing"].min()
            > y - step + STAIR_HEADROOM + 1
            for step in range(RUIN_RADIUS + BANK + 1, self._settings.dungeon.stair + 1, 4)
        )

    def _find_cavern(self, region: Region) -> Site | None:
        settings, salt = self._settings.cavern, salt_at(self._packed.cavern["salt"], *region)
        if chance(salt, 0, 9, 0) >= self._settings.caverns:
            return None
        x, z = next(self._tries(salt, region, settings.size, settings.size))
        build = partial(cavern_plan, settings, salt, x, z, self._registry)
        coarse = self._rough((x, z), settings.size // 3, 4)
        buried = coarse["footing"].min() >= settings.top + COVER
        return Site(_square(x, z, settings.size), NOWHERE, build) if buried else None
