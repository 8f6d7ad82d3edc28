"""Spends a little of a slow frame on leaving out the quads that would not show in it."""

import time
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.compiled import spare_room
from game.meshing.sifting import WORD_BITS, sift
from game.meshing.vertices import MODELS
from game.view.frustum import Frustum
from game.view.gl import QuadBuffers

# Sifting may take this share of the time by which drawing has been slower than 60 frames a second.
SMOOTH_SECONDS, SIFTING_SHARE = 1 / 60, 0.35
MOST_KEPT = 1 << 20


def sifting_seconds(drawing_seconds: float) -> float:
    return SIFTING_SHARE * max(0.0, drawing_seconds - SMOOTH_SECONDS)


class Sieve:
    def __init__(self) -> None:
        self._indices = spare_room(6 * MOST_KEPT, np.uint32)

    def begin(self, frustum: Frustum, size: tuple[int, int], seconds: float) -> None:
        """For a picture of `size` pixels. Once `seconds` are used up, meshes pass whole."""
        (width, height), (across, up), look = size, frustum.half_view, frustum.look
        to_pixels = [
            (width / 2 / across, 0, 0),
            (0, height / 2 / up, 0),
            ((width - 1) / 2, (height - 1) / 2, 1),
        ]
        self._axes = np.transpose([look.right, look.up, look.forward]) @ to_pixels
        self._masks = np.full((2, height, -(-width // WORD_BITS)), ~np.uint64(0))
        self._eye, self._seconds, self._kept = frustum.eye, seconds, 0

    def sift(
        self,
        places: NDArray[np.int64],
        extents: Sequence[NDArray[np.void]],
        stretches: NDArray[np.int64],
        buffers: QuadBuffers,
    ) -> None:
        """Takes the next meshes from the front, and has their `stretches` name what is kept."""
        deadline, before, done = time.perf_counter() + self._seconds, self._kept, 0
        scales, corners = places[:, [1, 1, 1]], places * (1, 0, 1)
        scales[:, 1] = 1
        views = np.hstack(
            [scales[..., None] * self._axes, ((self._eye - corners) / scales)[:, None]]
        )
        for view, quads, groups in zip(views, extents, stretches, strict=True):
            if time.perf_counter() > deadline or self._kept + len(quads) > MOST_KEPT:
                break
            self._kept = sift(self._masks, view, quads, groups, self._indices, self._kept)
            done += 1
        self._seconds = deadline - time.perf_counter()
        firsts, counts = stretches[:done].transpose(2, 0, 1)
        firsts += buffers.choose(self._indices[: 6 * self._kept].reshape(-1, 6), before)
        # The groups of one shader now lie end to end.
        joined = np.add.reduceat(counts, (0, MODELS), axis=1)
        counts[:] = 0
        counts[:, (0, MODELS)] = joined
