"""Which chunks a view needs, and in what order."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.space import CHUNK, ChunkKey, Point, chunk_of

# Chunks behind the player count as this many times as far away.
BEHIND_PENALTY = 2.5
# Chunks this near come first whatever the direction: the player may step into them.
AT_HAND = 2.5 * CHUNK
# The cosine of half the widest horizontal field of view, with some to spare.
IN_VIEW = 0.35
# A chunk stays this much longer than it is needed. That covers the neighbours that meshing reads,
# and pacing across a border.
LINGER = 1.5 * CHUNK


def _keys(pairs: NDArray[np.int64]) -> Iterator[ChunkKey]:
    return zip(*pairs.T.tolist(), strict=True)


class Disc:
    """The chunks within `distance` blocks of a player, wherever in its chunk the player stands."""

    def __init__(self, distance: float, in_fours: bool = False) -> None:
        """`in_fours`, it holds whole squares of 2×2 chunks, each of which replaces a tile."""
        reach = int(distance) // CHUNK + 3
        offsets = np.argwhere(np.ones((2 * reach + 1,) * 2)) - reach
        self._offsets = {}
        for odd in product((0, 1), repeat=2):
            first = ((offsets + odd) & ~1) - odd if in_fours else offsets
            steps = np.maximum(np.maximum(first - 1, -first - in_fours - 1), 0)
            self._offsets[odd] = offsets[np.hypot(*steps.T) * CHUNK < distance]

    def keys(self, centre: ChunkKey) -> NDArray[np.int64]:
        keys: NDArray[np.int64] = self._offsets[centre[0] & 1, centre[1] & 1] + centre
        return keys

    def around(self, centre: ChunkKey) -> set[ChunkKey]:
        return set(_keys(self.keys(centre)))


class ViewPlan:
    def __init__(self, distance: int, detail_distance: int, in_fours: bool) -> None:
        """In blocks: how far there are chunks, and how far their meshes are detailed."""
        self.drawn, self.kept = Disc(distance, in_fours), Disc(distance + LINGER, in_fours)
        self.detailed, self.kept_detailed = Disc(detail_distance), Disc(detail_distance + LINGER)

    def in_order(
        self, position: Point, heading: tuple[float, float]
    ) -> Iterator[tuple[ChunkKey, float]]:
        """The chunks to draw, most urgent first, each with how far away it counts as."""
        keys = self.drawn.keys(chunk_of(position[0], position[2]))
        away = (keys + 0.5) * CHUNK - (position[0], position[2])
        distances = np.hypot(*away.T)
        seen = (away @ heading >= IN_VIEW * distances) | (distances < AT_HAND)
        urgency = np.where(seen, distances, distances * BEHIND_PENALTY)
        order = urgency.argsort()
        return zip(_keys(keys[order]), urgency[order].tolist(), strict=True)
