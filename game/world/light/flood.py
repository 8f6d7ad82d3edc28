"""Spreads light through a field of cells, indexed [x, z, y + 1]."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import NORMALS
from game.blocks.properties import ALL_SIDES
from game.compiled import kernel, signed
from game.space import HEIGHT

# A cell holds 4 bits of daylight, 4 of lamplight, 6 for the sides that light cannot pass, and one
# that is set while it waits in the queue.
Field: TypeAlias = NDArray[np.uint16]
Queue: TypeAlias = NDArray[np.uint32]
BRIGHTEST = 15
LAMP_SHIFT, CLOSED_SHIFT = 4, 8
SEALED = ALL_SIDES << CLOSED_SHIFT
_QUEUED = 1 << 15
# With a floor of rock, and a layer of air for the top of the highest block.
FIELD_HEIGHT = HEIGHT + 2
# A ring. No cell is in it twice, and no field has this many.
QUEUE_LENGTH = 1 << 20


@kernel
def daylight_of(cell: int) -> int:
    return signed(cell) & BRIGHTEST


@kernel
def lamplight_of(cell: int) -> int:
    return signed(cell) >> LAMP_SHIFT & BRIGHTEST


@kernel
def enqueue(field: Field, queue: Queue, tail: int, x: int, z: int, y: int) -> int:
    """Returns the queue's new tail."""
    if field[np.uint64(x), np.uint64(z), np.uint64(y)] & _QUEUED:
        return tail
    field[np.uint64(x), np.uint64(z), np.uint64(y)] |= _QUEUED
    queue[np.uint64(tail & QUEUE_LENGTH - 1)] = x << 20 | z << 10 | y
    return tail + 1


@kernel
def _outshines(cell: int, other: int) -> bool:
    brighter = daylight_of(cell) > daylight_of(other) + 1
    return other & SEALED != SEALED and (brighter or lamplight_of(cell) > lamplight_of(other) + 1)


@kernel
def enqueue_edges(
    field: Field, queue: Queue, tail: int, columns: tuple[int, int, int, int], low: int, high: int
) -> int:
    """Queues the cells of two neighbouring columns, (x, z, x, z), that outshine each other."""
    x, z, next_x, next_z = columns
    first, second = field[x, z], field[next_x, next_z]
    for y in range(np.uint64(low), np.uint64(high)):
        if first[y] != second[y]:
            if _outshines(first[y], second[y]):
                tail = enqueue(field, queue, tail, x, z, signed(y))
            if _outshines(second[y], first[y]):
                tail = enqueue(field, queue, tail, next_x, next_z, signed(y))
    return tail


@kernel
def steps_from(x: int, z: int, first: int, last: int) -> int:
    """How far a column is from the square in which both x and z lie between `first` and `last`."""
    return max(first - x, x - last, 0) + max(first - z, z - last, 0)


@kernel
def flood(field: Field, height: int, queue: Queue, tail: int, first: int, last: int) -> None:
    """Spreads from the queued cells, as far as that can matter between `first` and `last`."""
    head = 0
    while head < tail:
        place = signed(queue[np.uint64(head & QUEUE_LENGTH - 1)])
        head += 1
        x, z, y = place >> 20, place >> 10 & 1023, place & 1023
        cell = signed(field[np.uint64(x), np.uint64(z), np.uint64(y)]) & ~_QUEUED
        field[np.uint64(x), np.uint64(z), np.uint64(y)] = cell
        sky, lamp = daylight_of(cell) - 1, lamplight_of(cell) - 1
        # A sealed cell that has light is a lamp, which shines out on every side.
        closed = 0 if cell & SEALED == SEALED else cell >> CLOSED_SHIFT
        for side in range(6):
            i, k, j = x + NORMALS[side, 0], y + NORMALS[side, 1], z + NORMALS[side, 2]
            outside = min(i, j) < 0 or max(i, j) >= len(field) or k >= height
            if outside or closed >> side & 1 or max(sky, lamp) <= steps_from(i, j, first, last):
                continue
            other = signed(field[np.uint64(i), np.uint64(j), np.uint64(k)])
            lit = max(daylight_of(other), sky) | max(lamplight_of(other), lamp) << LAMP_SHIFT
            if lit != other & 255 and not other >> CLOSED_SHIFT + (side ^ 1) & 1:
                field[np.uint64(i), np.uint64(j), np.uint64(k)] = other & ~255 | lit
                tail = enqueue(field, queue, tail, i, j, k)
