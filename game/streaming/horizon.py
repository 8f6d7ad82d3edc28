"""Keeps the land beyond the chunks on screen. Called from the main thread only."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import Protocol

from game.meshing.vertices import ChunkMesh
from game.space import CHUNK, ChunkKey, Point
from game.streaming.plan import Area
from game.streaming.right_of_way import RightOfWay
from game.streaming.tiles import Tile, build_tile, reaches
from game.streaming.workers import THREADS, MeshWorkers, mesher_for
from game.terrain.woods import Woods
from game.world.open_world import OpenWorld

# Tiles this near come before all others: the chunks under them cannot show without them.
AT_HAND = 64
# What has been built goes into the tiles no more often than this.
EDIT_SECONDS = 1.0


class TileDisplay(Protocol):
    def show_tile(self, tile: Tile, mesh: ChunkMesh) -> None: ...

    def hide_tile(self, tile: Tile) -> None: ...


class Horizon:
    def __init__(self, world: OpenWorld, display: TileDisplay, frames: RightOfWay) -> None:
        self.distance = 0
        self.shown: set[Tile] = set()
        # Tiles that are absent or outdated.
        self.pending: set[Tile] = set()
        self._world, self._display = world, display
        self._woods = Woods(world.generator, world.registry)
        self._workers = MeshWorkers(self._builder, max(1, THREADS - 1), "tiles", frames)
        self._areas: dict[int, Area] = {}
        self._position: Point | None = None
        self._outdated: set[Tile] = set()
        self._leaving: set[Tile] = set()
        self._fresh_edits: set[ChunkKey] = set()
        self._next_edits_at = 0.0

    def see(self, distance: int, horizon: int) -> None:
        """Chunks reach out to `distance`. A `horizon` that is no farther is none."""
        self.distance, self._position = horizon if horizon > distance else 0, None
        levels = reaches(distance, horizon) if self.distance else {}
        self._areas = {
            level: Area(CHUNK << level, reach, CHUNK << level, in_fours=level < len(levels))
            for level, reach in levels.items()
        }
        self.pending = {tile for tile in self.pending if tile.level in levels}
        self._leaving.update(tile for tile in self.shown if tile.level not in levels)
        self._workers.want(())

    def clear_distance(self, from_a_jump: bool) -> float:
        """How far the land has no hole. After a jump, coarse ground at hand counts as one too."""
        if (position := self._position) is None:
            return 0
        top, nearest = len(self._areas), float(self.distance)
        for tile in self.pending - self.shown:
            if tile.level == top:
                nearest = min(nearest, tile.gap_to(position, of_parent=False))
            elif from_a_jump and (gap := tile.gap_to(position, of_parent=True)) < AT_HAND:
                nearest = min(nearest, gap)
        return nearest

    def note_edits(self, keys: Iterable[ChunkKey]) -> None:
        self._fresh_edits.update(keys)

    def plan(self, position: Point) -> None:
        self._position, changed = position, False
        for level, area in self._areas.items():
            known = (tile[1:] for tile in chain(self.shown, self.pending) if tile.level == level)
            if (change := area.move_to(position, known)) is None:
                break  # nor in any coarser level, whose borders are among this one's
            changed = True
            wanted, unwanted, dropped = ({Tile(level, *key) for key in keys} for keys in change)
            self.pending -= unwanted
            self._leaving.update(dropped & self.shown)
            self._leaving -= wanted
            self.pending |= (wanted - self.shown) | (wanted & self._outdated)
        if self._fresh_edits and time.monotonic() > self._next_edits_at:
            self._take_edits()
            changed = True
        if changed:
            self._workers.want(sorted(self.pending, key=partial(self._urgency, position)))

    def swap_one(self) -> bool:
        """Shows a finished tile and lets one go. Returns whether there was any."""
        if finished := self._workers.take():
            self._display.show_tile(*finished)
            self.shown.add(finished[0])
            self.pending.discard(finished[0])
            self._outdated.discard(finished[0])
        # Not before the tile that stands in for it is there.
        tile = next((t for t in self._leaving if not self._is_missing(t.parent)), None)
        if tile is not None:
            for tiles in (self._leaving, self.shown, self._outdated):
                tiles.discard(tile)
            self._display.hide_tile(tile)
        return finished is not None or tile is not None

    def close(self) -> None:
        self._workers.close()

    def _is_missing(self, tile: Tile) -> bool:
        return tile in self.pending and tile not in self.shown

    def _builder(self) -> Callable[[Tile], ChunkMesh]:
        mesher = mesher_for(self._world)
        return lambda tile: build_tile(self._world, mesher, self._woods, tile)

    def _take_edits(self) -> None:
        keys, self._fresh_edits = self._fresh_edits, set()
        self._next_edits_at = time.monotonic() + EDIT_SECONDS
        for level, area in self._areas.items():
            tiles = {Tile(level, x >> level, z >> level) for x, z in keys}
            self._workers.outdate(tiles)
            self._outdated |= tiles & self.shown
            self.pending.update(tile for tile in tiles if area.wants(tile[1:]))

    def _urgency(self, position: Point, tile: Tile) -> tuple[bool, float]:
        """Holes and the ground at hand come first. Then whatever looks the coarsest from here."""
        gap = tile.gap_to(position, of_parent=True)
        is_urgent = tile.level == len(self._areas) or gap < AT_HAND
        return tile in self.shown, 0 if is_urgent else gap / tile.side
