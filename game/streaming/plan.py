"""Which chunks a view needs, and in what order."""

import numpy as np

from game.space import CHUNK, ChunkKey, Point, chunk_of

# Chunks behind the player count as this many times as far away.
BEHIND_PENALTY = 2.5
# Chunks this near come first whatever the direction: the player may step into them.
AT_HAND = 2.5 * CHUNK
# The cosine of half the widest horizontal field of view, with some to spare.
IN_VIEW = 0.35


class ViewPlan:
    def __init__(self, distance: int) -> None:
        """`distance` is how far the player sees, in blocks."""
        reach = distance // CHUNK + 3
        offsets = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
        # The gap between the player's chunk and each other one, so that it holds wherever in
        # that chunk the player stands.
        gaps = np.hypot(*np.maximum(np.abs(offsets) - 1, 0).T) * CHUNK
        self._drawn = offsets[gaps < distance]
        # With room for the neighbours that meshing reads.
        self._kept = offsets[gaps < distance + 1.5 * CHUNK]

    def kept(self, centre: ChunkKey) -> set[ChunkKey]:
        return set(zip(*(self._kept + centre).T.tolist(), strict=True))

    def in_order(self, position: Point, heading: tuple[float, float]) -> dict[ChunkKey, float]:
        """The chunks to draw, most urgent first, each with how far away it counts as."""
        keys = self._drawn + chunk_of(position[0], position[2])
        away = (keys + 0.5) * CHUNK - (position[0], position[2])
        distances = np.hypot(*away.T)
        seen = (away @ heading >= IN_VIEW * distances) | (distances < AT_HAND)
        urgency = np.where(seen, distances, distances * BEHIND_PENALTY)
        order = urgency.argsort()
        return dict(
            zip(zip(*keys[order].T.tolist(), strict=True), urgency[order].tolist(), strict=True)
        )
