"""What one picture draws of the meshes, and in what order."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.meshing.sifting import VIEW
from game.meshing.sight import front_to_back, lowest_seen
from game.meshing.vertices import BAND_HEIGHT, BANDS, GROUPS, LEAVES, PLANTS, THICKET, THICKET_SHARE
from game.space import CHUNK, HEIGHT, Point
from game.view import gl
from game.view.frustum import Frustum
from game.view.mesh_store import MeshStore
from game.view.sieve import Sieve

# Plants sway out of their chunk.
_MARGIN = 0.2
# Where drawing is slow, it begins after this many of the nearest meshes. They have many pixels.
FIRST_BATCHES = (6, 20)
_GROUP_STARTS = np.arange(GROUPS) * BANDS


class _InView(NamedTuple):
    rows: NDArray[np.intp]
    # The corners of what is seen of each mesh, measured from the eye.
    low: NDArray[np.float64]
    high: NDArray[np.float64]
    # The band that holds its lowest quads that can be seen.
    bands: NDArray[np.int64]


def _in_view(store: MeshStore, frustum: Frustum, from_outside: bool) -> _InView:
    table, eye = store.table, frustum.eye
    lowest = np.where((store.levels >= 0) & from_outside, 0, np.inf)
    if not from_outside:
        view = (tuple(map(float, eye)), float(frustum.reach))
        lowest_seen(table, store.index, view, frustum.fans(), lowest)  # type: ignore[arg-type]
    rows = np.flatnonzero(lowest <= table["heights"][:, 1])
    corners, levels = table["corner"][rows], store.levels[rows]
    (x, z), (bottom, top) = corners.T, table["heights"][rows].T
    bottom, side = np.maximum(bottom, lowest[rows] - 1), CHUNK << levels
    low, high = np.stack([x, bottom, z], 1) - eye, np.stack([x + side, top, z + side], 1) - eye
    bands = (np.minimum(bottom, HEIGHT - 1) // BAND_HEIGHT).astype(int)
    seen = np.flatnonzero(frustum.sees(low - _MARGIN, high + _MARGIN))
    seen = seen[front_to_back(corners[seen], levels[seen], eye)]
    return _InView(rows[seen], low[seen], high[seen], bands[seen])


class DrawList:
    """The meshes in view, from the front to the back."""

    def __init__(
        self,
        store: MeshStore,
        frustum: Frustum,
        detail_distance: float,
        sieve: Sieve | None,
        from_outside: bool,
    ) -> None:
        """`from_outside`, the meshes need not form a quadtree, and none counts as hidden."""
        rows, low, high, bands = _in_view(store, frustum, from_outside)
        (x, z), levels = store.table["corner"][rows].T, store.levels[rows]
        self.is_tile, self.is_detailed = levels > 0, store.table["detailed"][rows]
        self.distances = np.linalg.norm(np.maximum(np.maximum(low, -high), 0), axis=1)
        self._store, self._rows, self._sieve = store, rows, sieve
        # As the shader's `place`, but in the world's coordinates.
        self._places = np.stack([x, 1 << levels, z], axis=1)

        # Only the sides that can face the eye.
        is_wanted = np.ones((len(rows), GROUPS), np.bool_)
        is_wanted[:, 0:6:2], is_wanted[:, 1:6:2] = low < 0, high > 0
        is_close = self.distances < THICKET_SHARE * detail_distance
        is_wanted[:, PLANTS], is_wanted[:, THICKET] = self.distances < detail_distance, is_close
        firsts = store.starts[rows[:, None], _GROUP_STARTS + bands[:, None]]
        ends = store.starts[rows[:, None], _GROUP_STARTS + BANDS]
        self._views, self._sifted = np.empty(len(rows), VIEW), 0
        self._views["firsts"], self._views["counts"] = firsts, (ends - firsts) * is_wanted
        self._views["solid_groups"] = np.where(is_close, LEAVES, LEAVES + 1)
        if sieve is not None:
            sieve.aim(frustum, self._places, self._views)

    def draw_solid(self, wanted: NDArray[np.bool_], holes: bool | None, origin: Point) -> None:
        """The quads with `holes`, those without, or all."""
        batches = FIRST_BATCHES if self._sieve is not None and self._sifted == 0 else ()
        for meshes in filter(len, np.split(np.flatnonzero(wanted), batches)):
            self._sift_up_to(meshes[-1])
            views = self._views[meshes]
            has_holes = np.arange(GROUPS) >= views["solid_groups"][:, None]
            counts = views["counts"] if holes is None else views["counts"] * (has_holes == holes)
            self._draw(meshes, origin, views["firsts"], counts)
            if self._sieve is not None:
                gl.flush()  # so that these are drawn while the next are sifted

    def draw_see_through(self, wanted: NDArray[np.bool_], origin: Point) -> None:
        meshes = np.flatnonzero(wanted)[::-1]
        starts = self._store.starts[self._rows[meshes], -2:]
        self._draw(meshes, origin, starts[:, :1], np.diff(starts))

    def _sift_up_to(self, last: int) -> None:
        if self._sieve is not None and self._sifted <= last:
            meshes, self._sifted = slice(self._sifted, last + 1), last + 1
            extents = map(self._store.extents.__getitem__, self._rows[meshes].tolist())
            self._sieve.sift(self._views[meshes], extents)

    def _draw(
        self, meshes: NDArray[np.intp], origin: Point, firsts: NDArray[Any], counts: NDArray[Any]
    ) -> None:
        if (has_quads := counts.any(axis=1)).any():
            meshes, firsts, counts = meshes[has_quads], firsts[has_quads], counts[has_quads]
            names = self._store.names[self._rows[meshes]]
            self._store.buffers.draw(names, self._places[meshes] - origin, firsts, counts)
