"""Spends a little of a slow frame on leaving out the quads that would not show in it."""

import time
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.compiled import Record, spare_room
from game.meshing.vertices import GROUPS
from game.sight.coverage import open_mask
from game.sight.sifting import AIM, MOST_KEPT, ROOM, sift
from game.view.frustum import Frustum
from game.view.gl import QuadBuffers

# Sifting may take this share of the time by which drawing has been slower than 60 frames a second.
SMOOTH_SECONDS, SIFTING_SHARE = 1 / 60, 0.35


def sifting_seconds(drawing_seconds: float) -> float:
    return SIFTING_SHARE * max(0.0, drawing_seconds - SMOOTH_SECONDS)


@cache
def _room() -> Record:
    return spare_room(1, ROOM)[0]


def _aims(frustum: Frustum, size: tuple[int, int], places: NDArray[np.int64]) -> NDArray[np.void]:
    (width, height), (across, up), look = size, frustum.half_view, frustum.look
    to_pixels = [
        (width / 2 / across, 0, 0),
        (0, height / 2 / up, 0),
        ((width - 1) / 2, (height - 1) / 2, 1),
    ]
    axes = np.transpose([look.right, look.up, look.forward]) @ to_pixels
    aims, steps = np.empty(len(places), AIM), places[:, 1:2] ** np.array([1, 0, 1])
    aims["axes"], aims["reach"] = steps[..., None] * axes, frustum.reach / places[:, 1]
    aims["eye"] = (frustum.eye - places * (1, 0, 1)) / steps
    return aims


class Sieve:
    """For one picture of `size` pixels. Once `seconds` are used up, meshes pass whole."""

    def __init__(
        self, views: NDArray[np.void], frustum: Frustum, size: tuple[int, int], seconds: float
    ) -> None:
        self._views, self._aims = views, _aims(frustum, size, views["place"])
        self._mask, self._seconds = open_mask(*size), seconds
        self._sifted = self._kept = 0

    def sift_up_to(
        self, last: int, extents: Mapping[int, NDArray[np.void]], buffers: QuadBuffers
    ) -> None:
        """Takes the next meshes from the front, and has their stretches name what is kept."""
        deadline, room = time.perf_counter() + self._seconds, _room()
        views, first, mesh, before = self._views, self._sifted, self._sifted, self._kept
        for quads in map(extents.__getitem__, views["row"][first : last + 1].tolist()):
            if time.perf_counter() > deadline or self._kept + len(quads) > MOST_KEPT:
                break
            self._kept = sift(self._mask, views, self._aims, mesh, quads, room, self._kept)
            mesh += 1
        self._seconds, self._sifted = deadline - time.perf_counter(), max(first, last + 1)
        if mesh > first:
            views["firsts"][first:mesh, :GROUPS] += buffers.choose(
                room["indices"][: self._kept], before
            )
