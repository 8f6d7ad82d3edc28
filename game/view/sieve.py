"""Spends a little of a slow frame on leaving out the quads that would not show in it."""

import time
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.compiled import Record, spare_room
from game.meshing.coverage import open_mask
from game.meshing.sifting import MOST_KEPT, ROOM, sift
from game.view.frustum import Frustum
from game.view.gl import QuadBuffers

# Sifting may take this share of the time by which drawing has been slower than 60 frames a second.
SMOOTH_SECONDS, SIFTING_SHARE = 1 / 60, 0.35


def sifting_seconds(drawing_seconds: float) -> float:
    return SIFTING_SHARE * max(0.0, drawing_seconds - SMOOTH_SECONDS)


@cache
def _room() -> Record:
    return spare_room(1, ROOM)[0]


class Sieve:
    """For one picture of `size` pixels. Once `seconds` are used up, meshes pass whole."""

    def __init__(self, size: tuple[int, int], seconds: float, buffers: QuadBuffers) -> None:
        self._size, self._seconds, self._buffers, self._kept = size, seconds, buffers, 0
        self._mask = open_mask(*size)

    def aim(self, frustum: Frustum, places: NDArray[np.int64], views: NDArray[np.void]) -> None:
        """Fills in how each mesh is seen. places[mesh] is x, the width of a step, and z."""
        (width, height), (across, up), look = self._size, frustum.half_view, frustum.look
        to_pixels = [
            (width / 2 / across, 0, 0),
            (0, height / 2 / up, 0),
            ((width - 1) / 2, (height - 1) / 2, 1),
        ]
        axes = np.transpose([look.right, look.up, look.forward]) @ to_pixels
        steps = places[:, 1:2] ** np.array([1, 0, 1])
        views["axes"], views["reach"] = steps[..., None] * axes, frustum.reach / places[:, 1]
        views["eye"] = (frustum.eye - places * (1, 0, 1)) / steps

    def sift(self, views: NDArray[np.void], extents: Iterable[NDArray[np.void]]) -> None:
        """Takes the next meshes from the front, and has their stretches name what is kept."""
        deadline, before, done = time.perf_counter() + self._seconds, self._kept, 0
        room = _room()
        for quads in extents:
            if time.perf_counter() > deadline or self._kept + len(quads) > MOST_KEPT:
                break
            self._kept = sift(self._mask, views, done, quads, room, self._kept)
            done += 1
        self._seconds = deadline - time.perf_counter()
        views["firsts"][:done] += self._buffers.choose(room["indices"][: self._kept], before)
