"""What one picture draws of the meshes."""

import numpy as np
from numpy.typing import NDArray

from game.sight.draw_calls import SEE_THROUGH, WITH_HOLES, Parts
from game.sight.views import TEXTURED, views_of
from game.space import Point
from game.view import gl
from game.view.frustum import Frustum
from game.view.mesh_store import MeshStore
from game.view.sieve import Sieve

# Where drawing is slow, it begins after this many of the nearest meshes. They have many pixels.
FIRST_BATCHES = (6, 20)


class DrawList:
    def __init__(self, store: MeshStore, frustum: Frustum, origin: Point, is_outside: bool) -> None:
        """From outside, the meshes need not form a quadtree, and none counts as hidden."""
        self.quads_drawn = 0
        self._store, self._frustum, self._origin = store, frustum, origin
        self._views = views_of(store.table, frustum.packed(is_outside))
        self._sieve: Sieve | None = None

    def sift(self, size: tuple[int, int], seconds: float) -> None:
        self._sieve = Sieve(self._views, self._frustum, size, seconds)

    def draw(self, kind: int, parts: Parts) -> None:
        """What is solid from near to far, and what is see-through from far to near."""
        (meshes,), store = (self._views["kind"] == kind).nonzero(), self._store
        if parts == SEE_THROUGH:
            self._draw(meshes[::-1].copy(), parts)
        elif self._sieve is None:
            self._draw(meshes, parts)
        else:
            is_first = kind == TEXTURED and parts != WITH_HOLES
            for batch in filter(len, np.split(meshes, FIRST_BATCHES if is_first else ())):
                self._sieve.sift_up_to(int(batch[-1]), store.table.extents, store.buffers)
                self._draw(batch, parts)
                gl.flush()  # so that these are drawn while the next are sifted

    def _draw(self, meshes: NDArray[np.intp], parts: Parts) -> None:
        if len(meshes):
            self.quads_drawn += self._store.buffers.draw(self._views, meshes, parts, self._origin)
