"""Which squares of a grid a view needs, and in what order. A step costs only what it changes."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.space import CHUNK, ChunkKey, Point

# Chunks behind the player count as this many times as far away.
BEHIND_PENALTY = 4
# Chunks this near come first whatever the direction: the player may step into them.
AT_HAND = 2.5 * CHUNK
# The cosine of half the widest horizontal field of view, with some to spare.
IN_VIEW = 0.35
# A chunk stays this much longer than it is needed. That covers the neighbours that meshing reads,
# and pacing across a border.
LINGER = 1.5 * CHUNK
# Farther chunks come ring by ring, and round each ring, so that their neighbours are still at hand.
RING = 4 * CHUNK
# To each of eight neighbours, from each of four kinds of centre.
_STEPS_KEPT = 32


def as_array(keys: Collection[tuple[int, ...]], width: int = 2) -> NDArray[np.int64]:
    return np.fromiter(chain.from_iterable(keys), np.int64, width * len(keys)).reshape(-1, width)


class Disc:
    """The squares within `radius` of a player, wherever in its square the player stands."""

    def __init__(self, radius: float, in_fours: bool = False) -> None:
        """`in_fours`, it holds whole blocks of 2×2 squares, each of which replaces one tile."""
        self._reach = reach = int(radius) + 3
        offsets = np.argwhere(np.ones((2 * reach + 1,) * 2)) - reach
        # For each way in which a centre's x and z can be odd: a picture of it, and its offsets.
        self._pictures, self._offsets = {}, {}
        for odd in product((0, 1), repeat=2):
            first = ((offsets + odd) & ~1) - odd if in_fours else offsets
            inside = (
                np.hypot(*np.maximum(np.maximum(first - 1, -first - in_fours - 1), 0).T) < radius
            )
            self._pictures[odd], self._offsets[odd] = (
                inside.reshape(2 * reach + 1, -1),
                offsets[inside],
            )
        self._rim = lru_cache(_STEPS_KEPT)(self._find_rim)

    def __len__(self) -> int:
        return len(self._offsets[0, 0])

    def holds(self, centre: ChunkKey, key: ChunkKey) -> bool:
        (x, z), reach = centre, self._reach
        i, j = key[0] - x + reach, key[1] - z + reach
        return 0 <= i <= 2 * reach >= j >= 0 and bool(self._pictures[x & 1, z & 1][i, j])

    def around(self, centre: ChunkKey) -> list[ChunkKey]:
        return _listed(self._offsets[centre[0] & 1, centre[1] & 1] + centre)

    def only_around(self, centre: ChunkKey, other: ChunkKey) -> list[ChunkKey]:
        """Those that it holds around `centre`, and not around `other`."""
        x, z = centre
        east, south = other[0] - x, other[1] - z
        if max(abs(east), abs(south)) > 2 * self._reach:
            return self.around(centre)
        return [(x + i, z + j) for i, j in self._rim(x & 1, z & 1, east, south)]

    def _find_rim(self, x: int, z: int, east: int, south: int) -> list[ChunkKey]:
        """The offsets from (x, z) that a disc which lies that far east and south does not hold."""
        only, side = self._pictures[x, z].copy(), 2 * self._reach + 1
        here, there = (
            tuple(slice(max(way * by, 0), side + min(way * by, 0)) for by in (east, south))
            for way in (1, -1)
        )
        only[here] &= ~self._pictures[x + east & 1, z + south & 1][there]
        return _listed(np.argwhere(only) - self._reach)


def _listed(keys: NDArray[np.int64]) -> list[ChunkKey]:
    return list(zip(*keys.T.tolist(), strict=True))


disc = cache(Disc)


class Change(NamedTuple):
    wanted: list[ChunkKey]
    # No longer worth building, and no longer worth keeping.
    unwanted: list[ChunkKey]
    dropped: list[ChunkKey]


class Area:
    """The squares that are wanted around a player, within the wider ring of those that stay."""

    def __init__(self, side: int, reach: float, linger: float, in_fours: bool = False) -> None:
        """All three are in blocks."""
        self.centre: ChunkKey | None = None
        self._side = side
        self.wanted, self.kept = (
            disc(blocks / side, in_fours) for blocks in (reach, reach + linger)
        )

    def wants(self, key: ChunkKey) -> bool:
        return self.centre is not None and self.wanted.holds(self.centre, key)

    def move_to(self, position: Point, known: Iterable[ChunkKey]) -> Change | None:
        """Only the first move looks at `known`: all that is left from before."""
        before, centre = (
            self.centre,
            (int(position[0] // self._side), int(position[2] // self._side)),
        )
        if centre == before:
            return None
        self.centre, wanted, kept = centre, self.wanted, self.kept
        if before is None:
            unwanted = [key for key in set(known) if not wanted.holds(centre, key)]
            dropped = [key for key in unwanted if not kept.holds(centre, key)]
            return Change(wanted.around(centre), unwanted, dropped)
        return Change(
            wanted.only_around(centre, before),
            wanted.only_around(before, centre),
            kept.only_around(before, centre),
        )


def in_order(
    keys: Collection[ChunkKey], position: Point, heading: tuple[float, float]
) -> dict[ChunkKey, float]:
    """The chunks, most urgent first, each with how far away it counts as."""
    listed = list(keys)
    away = (as_array(listed) + 0.5) * CHUNK - (position[0], position[2])
    distances = np.hypot(*away.T)
    seen = (away @ heading >= IN_VIEW * distances) | (distances < AT_HAND)
    urgency = np.where(seen, distances, distances * BEHIND_PENALTY)
    rings = np.where(urgency < 2 * RING, urgency, urgency // RING * RING)
    order = np.lexsort((np.arctan2(*away.T), rings)).tolist()
    return dict(zip(map(listed.__getitem__, order), urgency[order].tolist(), strict=True))
