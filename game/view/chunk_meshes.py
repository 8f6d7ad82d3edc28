"""Draws the meshes of chunks and tiles."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from game.meshing.sorting import farthest_first, needs_sorting
from game.meshing.vertices import ChunkMesh, Patch, Quads
from game.play.looking import Look
from game.sight.draw_calls import ALL_SOLID, SEE_THROUGH, WITH_HOLES, WITHOUT_HOLES, Parts
from game.sight.views import PLAIN, TEXTURED, TILE
from game.space import CHUNK, Cell, ChunkKey, Point, chunk_of, corner_of
from game.streaming.tiles import Tile
from game.view.draw_list import DrawList
from game.view.frustum import Frustum
from game.view.mesh_store import MeshStore
from game.view.passes import add_pass, terrain_state
from game.view.sieve import sifting_seconds
from game.view.window import Window
from game.world.light.flood import BRIGHTEST

# The scene's origin follows the eye in jumps of this many blocks. Every wave on the water fits it.
ORIGIN_STEP = 128
# The switches of the shader for each kind of view.
_SWITCHES = {TEXTURED: (), PLAIN: ("FAR",), TILE: ("FAR", "TILE")}


@dataclass(slots=True)
class _Near:
    """What is kept of a detailed mesh."""

    light: NDArray[np.uint8]
    # Its see-through quads if their order matters, and the cell that they are in order for.
    layered: Quads | None
    sorted_for: Cell | None = None


class ChunkMeshes:
    """They are placed relative to `origin`, so that float32 is enough anywhere."""

    def __init__(self, parent: NodePath, window: Window) -> None:
        self.origin: Point = (0, 0, 0)
        self._window, self._store = window, MeshStore(window)
        self._near: dict[ChunkKey, _Near] = {}
        self.frustum = Frustum((0.0, 0.0, 0.0), Look(), (1.0, 1.0))
        self._in_view: DrawList | None = None
        self._eye_cell: Cell = (0, 0, 0)
        # Chunks whose see-through quads may be out of order, the nearest last.
        self._unsorted: list[ChunkKey] = []
        self._is_diorama = False
        self._add_passes(window, parent)

    def _add_passes(self, window: Window, parent: NodePath) -> None:
        # A shader that can cut holes costs more, so only the last groups get one.
        solid = [
            (TEXTURED, WITHOUT_HOLES),
            (TEXTURED, WITH_HOLES),
            (PLAIN, ALL_SOLID),
            (TILE, ALL_SOLID),
        ]
        for order, (kind, parts) in enumerate(solid, 1):
            state = terrain_state(*_SWITCHES[kind], *["HOLES"] * (parts == WITH_HOLES), order=order)
            add_pass(window, parent, state, partial(self._draw, kind, parts))
        for order, (kind, switches) in enumerate(_SWITCHES.items(), 1):
            state = terrain_state("SEE_THROUGH", *switches, order=-order)
            add_pass(window, parent, state, partial(self._draw, kind, SEE_THROUGH))

    @property
    def quads_drawn(self) -> int:
        """In the last picture, if nothing has changed since."""
        return 0 if self._in_view is None else self._in_view.quads_drawn

    def look_through(self, frustum: Frustum) -> None:
        self.frustum, self._in_view = frustum, None
        cell = (math.floor(frustum.eye[0]), math.floor(frustum.eye[1]), math.floor(frustum.eye[2]))
        self.origin = (cell[0] - cell[0] % ORIGIN_STEP, 0, cell[2] - cell[2] % ORIGIN_STEP)
        if cell != self._eye_cell:
            self._eye_cell = cell
            layered = [key for key, near in self._near.items() if near.layered is not None]
            self._unsorted = sorted(layered, key=self._steps_to, reverse=True)

    def sort_see_through(self, most_chunks: int) -> None:
        while self._unsorted and most_chunks > 0:
            key = self._unsorted.pop()
            most_chunks -= key in self._near and self._sort(key, self._near[key])

    def light_at(self, point: Point) -> tuple[float, float]:
        """Daylight and lamplight from 0 to 1. Where no detailed mesh knows, it is open sky."""
        near, y = self._near.get(chunk_of(point[0], point[2])), max(0, math.floor(point[1]))
        if near is None or y >= near.light.shape[2]:
            return 1.0, 0.0
        cell = near.light.item(math.floor(point[0]) % CHUNK, math.floor(point[2]) % CHUNK, y)
        lamp, sky = divmod(cell, BRIGHTEST + 1)
        return sky / BRIGHTEST, lamp / BRIGHTEST

    def show(self, key: ChunkKey, mesh: ChunkMesh) -> None:
        self.hide(key)
        self._store.put(key, Patch(corner_of(key), CHUNK, mesh))
        if mesh.light is not None:
            layered = mesh.see_through.copy() if needs_sorting(mesh.see_through) else None
            self._near[key] = _Near(mesh.light, layered)
            self._sort(key, self._near[key])

    def hide(self, key: ChunkKey) -> None:
        self._store.remove(key)
        self._near.pop(key, None)
        self._in_view = None

    def show_tile(self, tile: Tile, mesh: ChunkMesh) -> None:
        self._store.put(tile, Patch(tile.corner, tile.side, mesh))
        self._in_view = None

    def hide_tile(self, tile: Tile) -> None:
        self._store.remove(tile)
        self._in_view = None

    def show_only(self, patches: Iterable[Patch]) -> None:
        self._near.clear()
        self._store.clear()
        self._in_view, self._is_diorama = None, True
        for patch in patches:
            self._store.put(patch.corner, patch)

    def close(self) -> None:
        self._store.close()

    def _draw(self, kind: int, parts: Parts) -> None:
        if self._in_view is None:
            self._in_view = DrawList(self._store, self.frustum, self.origin, self._is_diorama)
            if not self._is_diorama and (seconds := sifting_seconds(self._window.drawing_seconds)):
                self._in_view.sift(self._window.size, seconds)
        self._in_view.draw(kind, parts)

    def _steps_to(self, key: ChunkKey) -> int:
        x, _, z = self._eye_cell
        return abs(key[0] - x // CHUNK) + abs(key[1] - z // CHUNK)

    def _sort(self, key: ChunkKey, near: _Near) -> bool:
        """Returns whether there was anything to do."""
        x, y, z = self.frustum.eye
        eye = (x - key[0] * CHUNK, y, z - key[1] * CHUNK)
        # Outside the chunk, moving on in the same direction changes no order.
        x, z = (min(max(math.floor(along), -1), CHUNK) for along in eye[::2])
        if near.layered is None or near.sorted_for == (cell := (x, self._eye_cell[1], z)):
            return False
        near.sorted_for = cell
        self._store.reorder_see_through(key, farthest_first(near.layered, eye))
        return True
