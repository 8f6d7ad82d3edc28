"""Keeps the land beyond the chunks on screen. Called from the main thread only."""

import math
import time
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from game.meshing.vertices import ChunkMesh
from game.space import CHUNK, ChunkKey, Point
from game.streaming.tiles import Tile, build_tile, reaches, tiles_near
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
    def __init__(self, world: OpenWorld, display: TileDisplay) -> None:
        self.distance = 0
        self.shown: set[Tile] = set()
        # Tiles that are absent or outdated, each with how far away it is.
        self.pending: dict[Tile, float] = {}
        self._world, self._display = world, display
        self._woods = Woods(world.generator, world.registry)
        self._workers = MeshWorkers(self._builder, max(1, THREADS - 1), "tiles")
        self._reaches: dict[int, float] = {}
        # For each level: where it was last planned for, and the tiles that it keeps.
        self._planned_at: dict[int, Point] = {}
        self._kept: dict[int, dict[Tile, float]] = {}
        self._leaving: list[Tile] = []
        self._edited = self._edited_keys()
        self._fresh_edits: set[ChunkKey] = set()
        self._next_edits_at = 0.0

    def see(self, distance: int, horizon: int) -> None:
        """Chunks reach out to `distance`. A `horizon` that is no farther is none."""
        self.distance = horizon if horizon > distance else 0
        self._reaches = reaches(distance, horizon) if self.distance else {}
        self._planned_at.clear()
        for level in self._kept.keys() - self._reaches.keys():
            self._keep(level, {})
        self._ask()

    @property
    def clear_distance(self) -> float:
        """How far the land has no hole."""
        top = len(self._reaches)
        holes = (
            gap
            for tile, gap in self.pending.items()
            if (tile.level == top or gap < AT_HAND) and tile not in self.shown
        )
        return min(holes, default=self.distance) if self._planned_at else 0

    def note_edits(self, keys: Iterable[ChunkKey]) -> None:
        self._fresh_edits.update(keys)

    def plan(self, position: Point) -> None:
        changed = False
        for level, reach in self._reaches.items():
            before, side = self._planned_at.get(level), CHUNK << level
            if before is None or math.dist(before[::2], position[::2]) > min(side / 2, AT_HAND / 2):
                self._planned_at[level], changed = position, True
                # A tile that is there stays a little longer than it is needed.
                near = tiles_near(level, position, reach + side / 2, level < len(self._reaches))
                kept = self._kept.get(level, {})
                self._keep(level, {t: gap for t, gap in near.items() if gap < reach or t in kept})
        if self._fresh_edits and time.monotonic() > self._next_edits_at:
            self._take_edits()
            changed = True
        if changed:
            self._ask()

    def swap_one(self) -> bool:
        """Shows a finished tile and lets one go. Returns whether there was any."""
        if finished := self._workers.take():
            self._display.show_tile(*finished)
            self.shown.add(finished[0])
            self.pending.pop(finished[0], None)
        # Not before the tile that stands in for it is there.
        if not self._leaving or self._is_missing(self._leaving[-1].parent):
            return finished is not None
        tile = self._leaving.pop()
        if tile in self.shown and tile not in self._kept[tile.level]:
            self.shown.remove(tile)
            self._display.hide_tile(tile)
        return True

    def close(self) -> None:
        self._workers.close()

    def _edited_keys(self) -> NDArray[np.int64]:
        """A copy, for the workers to read."""
        return np.fromiter(chain.from_iterable(self._world.edited), np.int64).reshape(-1, 2)

    def _is_missing(self, tile: Tile) -> bool:
        return tile in self.pending and tile not in self.shown

    def _builder(self) -> Callable[[Tile], ChunkMesh]:
        mesher = mesher_for(self._world)
        return lambda tile: build_tile(self._world, mesher, self._woods, tile, self._edited)

    def _keep(self, level: int, tiles: dict[Tile, float]) -> None:
        before, self._kept[level] = self._kept.get(level, {}), tiles
        for tile in before.keys() - tiles.keys():
            self.pending.pop(tile, None)
            self._leaving.append(tile)
        # One that was about to go may have missed an edit, so it is built again too.
        self.pending |= {t: gap for t, gap in tiles.items() if t not in before or t in self.pending}

    def _take_edits(self) -> None:
        keys, self._fresh_edits = self._fresh_edits, set()
        self._next_edits_at = time.monotonic() + EDIT_SECONDS
        if len(self._edited) != len(self._world.edited):
            self._edited = self._edited_keys()
        for level, kept in self._kept.items():
            tiles = {Tile(level, x >> level, z >> level) for x, z in keys} & kept.keys()
            self._workers.outdate(tiles)
            self.pending |= {tile: kept[tile] for tile in tiles}

    def _ask(self) -> None:
        top = len(self._reaches)

        def urgency(tile: Tile) -> tuple[bool, float]:
            gap = self.pending[tile]
            # Coarse before fine, where both look equally coarse from here.
            return tile in self.shown, 0 if tile.level == top or gap < AT_HAND else gap / tile.side

        self._workers.want(sorted(self.pending, key=urgency))
