"""Which chunks a view needs, and in what order."""

from collections.abc import Iterator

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

    def __init__(self, distance: float) -> None:
        reach = int(distance) // CHUNK + 2
        offsets = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
        gaps = np.hypot(*np.maximum(np.abs(offsets) - 1, 0).T) * CHUNK
        self.offsets = offsets[gaps < distance]

    def around(self, centre: ChunkKey) -> set[ChunkKey]:
        return set(_keys(self.offsets + centre))


class ViewPlan:
    def __init__(self, distance: int, detail_distance: int) -> None:
        """In blocks: how far the player sees, and how far meshes are detailed."""
        self.drawn, self.kept = Disc(distance), Disc(distance + LINGER)
        self.detailed, self.kept_detailed = Disc(detail_distance), Disc(detail_distance + LINGER)

    def in_order(
        self, position: Point, heading: tuple[float, float]
    ) -> Iterator[tuple[ChunkKey, float]]:
        """The chunks to draw, most urgent first, each with how far away it counts as."""
        keys = self.drawn.offsets + chunk_of(position[0], position[2])
        away = (keys + 0.5) * CHUNK - (position[0], position[2])
        distances = np.hypot(*away.T)
        seen = (away @ heading >= IN_VIEW * distances) | (distances < AT_HAND)
        urgency = np.where(seen, distances, distances * BEHIND_PENALTY)
        order = urgency.argsort()
        return zip(_keys(keys[order]), urgency[order].tolist(), strict=True)
