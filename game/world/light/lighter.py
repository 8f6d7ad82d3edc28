"""Lights a chunk in two passes: by itself, which can be kept, and then with its neighbours."""

import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import DOWN, UP
from game.blocks.registry import Registry
from game.compiled import kernel, spare_room
from game.space import CHUNK, Blocks
from game.terrain.columns import fill, height_of
from game.world.light.flood import (
    BRIGHTEST,
    CLOSED_SHIFT,
    FIELD_HEIGHT,
    LAMP_SHIFT,
    QUEUE_LENGTH,
    SEALED,
    Field,
    Queue,
    enqueue,
    enqueue_edges,
    flood,
    lamplight_of,
    steps_from,
)

# In the field of 3×3 chunks, the columns of the middle one and of the one-block rim around it.
FIRST, LAST = CHUNK - 1, 2 * CHUNK
_QUARTERS = 4


@kernel
def _let_daylight_fall(cells: Field, blocks: Blocks, dims: NDArray[np.uint8], top: int) -> int:
    """Lights one column from above. Returns the lowest index that has any daylight."""
    quarters, y = BRIGHTEST * _QUARTERS + _QUARTERS // 2, top
    while not cells[y] >> CLOSED_SHIFT + UP & 1:
        quarters -= dims[blocks[y - 1]]
        if quarters < _QUARTERS:
            break
        cells[y] |= quarters // _QUARTERS
        if cells[y] >> CLOSED_SHIFT + DOWN & 1:
            return y
        y -= 1
    return y + 1


@kernel
def _light_alone(
    blocks: Blocks,
    unlit: Field,
    dims: NDArray[np.uint8],
    field: Field,
    queue: Queue,
    spans: NDArray[np.int64],
) -> int:
    """Fills `field` as if no other chunk had any light. Returns the index from which it is all sky.

    `unlit` is each id's cell, and spans[x, z] is room for where a column's daylight varies.
    """
    tail = height = 0
    for x in range(CHUNK):
        for z in range(CHUNK):
            column, cells = blocks[x, z], field[x, z]
            top, every = height_of(column), 0
            cells[0] = SEALED
            for y in range(np.uint64(top)):
                cell = unlit[column[y]]
                cells[y + np.uint64(1)] = cell
                every |= cell
            fill(cells, top + 1, FIELD_HEIGHT, BRIGHTEST)
            spans[x, z, 0], spans[x, z, 1] = _let_daylight_fall(cells, column, dims, top), top + 1
            height = max(height, top + 2)
            for y in range(top + 1 if lamplight_of(every) else 0):
                if lamplight_of(cells[y]):
                    tail, height = enqueue(field, queue, tail, x, z, y), max(height, y + BRIGHTEST)
    for x in range(CHUNK):
        for z in range(CHUNK):
            for i, j in ((x + 1, z), (x, z + 1)):
                if max(i, j) < CHUNK:
                    low = min(spans[x, z, 0], spans[i, j, 0])
                    high = max(spans[x, z, 1], spans[i, j, 1])
                    tail = enqueue_edges(field, queue, tail, (x, z, i, j), low, high)
    height = min(height, FIELD_HEIGHT)
    flood(field, height, queue, tail, 0, CHUNK - 1)
    return height


@kernel
def _light_together(alone: tuple[Field, ...], field: Field, queue: Queue) -> int:
    """Fills `field` from the 3×3 chunks' own light, and lets that cross their borders."""
    height = 0
    for own in alone:
        height = max(height, own.shape[2])
    for index in range(9):
        own = alone[index]
        for i in range(CHUNK):
            for j in range(CHUNK):
                x, z = index // 3 * CHUNK + i, index % 3 * CHUNK + j
                if steps_from(x, z, FIRST, LAST) < BRIGHTEST:
                    source, cells = own[i, j], field[x, z]
                    for y in range(np.uint64(len(source))):
                        cells[y] = source[y]
                    fill(cells, len(source), height, BRIGHTEST)
    tail = 0
    for border in (CHUNK, 2 * CHUNK):
        for along in range(3 * CHUNK):
            if steps_from(border, along, FIRST, LAST) < BRIGHTEST:
                for pair in (
                    (border - 1, along, border, along),
                    (along, border - 1, along, border),
                ):
                    tail = enqueue_edges(field, queue, tail, pair, 1, height)
    flood(field, height, queue, tail, FIRST, LAST)
    return height


class _Room(threading.local):
    def __init__(self) -> None:
        self.one = np.empty((CHUNK, CHUNK, FIELD_HEIGHT), np.uint16)
        self.nine = np.empty((3 * CHUNK, 3 * CHUNK, FIELD_HEIGHT), np.uint16)
        self.spans = np.empty((CHUNK, CHUNK, 2), np.int64)
        self.queue = spare_room(QUEUE_LENGTH, np.uint32)


_room = _Room()


class Lighter:
    """Any thread may call it."""

    def __init__(self, registry: Registry) -> None:
        properties = registry.properties
        closed = properties["closed"].astype(np.uint16)
        self._unlit = closed << CLOSED_SHIFT | properties["light"] << LAMP_SHIFT
        self._dims = properties["dims"].copy()

    def alone(self, blocks: Blocks) -> Field:
        """The light that a chunk has of its own, up to where there is only sky."""
        height = _light_alone(blocks, self._unlit, self._dims, _room.one, _room.queue, _room.spans)
        return _room.one[:, :, :height].copy()


def light_together(alone: Sequence[Field]) -> tuple[Field, int]:
    """The field of 3×3 chunks, x outermost, and its height. It is right from FIRST to LAST.

    This thread's next call reuses the array.
    """
    return _room.nine, _light_together(tuple(alone), _room.nine, _room.queue)
