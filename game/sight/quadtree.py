"""A tile is drawn until all four meshes under it are there, so land has no hole and no overlap."""

import numpy as np
from numpy.typing import NDArray

from game.compiled import Record, kernel
from game.sight.table import LEVELS, WRAP
from game.space import CHUNK

CHUNK_BITS = CHUNK.bit_length() - 1
Squares = NDArray[np.void]
Index = NDArray[np.int32]


@kernel
def _row_at(squares: Squares, index: Index, level: int, x: int, z: int) -> int:
    """Of the mesh of that level that holds the block (x, z), or -1."""
    shift = level + CHUNK_BITS
    row = index[np.uint64(level), x >> shift & WRAP - 1, z >> shift & WRAP - 1]
    square = squares[np.uint64(row)]
    is_there = (square.x >> shift == x >> shift) & (square.z >> shift == z >> shift)
    return int(row) if is_there & (square.level == level) else -1


@kernel
def is_near(square: Record, x: int, z: int) -> bool:
    """Whether it is so near to an eye at (x, z) that no other can take its place in the index."""
    away = max(abs(square.x - x), abs(square.z - z))
    return bool(square.level >= 0 and away < WRAP // 2 - 1 << square.level + CHUNK_BITS)


@kernel
def index_squares(squares: Squares, index: Index, x: int, z: int) -> int:
    """For an eye at (x, z). Also sets `is_replaced`. Returns the highest level."""
    highest = 0
    for row in range(len(squares)):
        square = squares[row]
        if is_near(square, x, z):
            shift = square.level + CHUNK_BITS
            index[square.level, square.x >> shift & WRAP - 1, square.z >> shift & WRAP - 1] = row
            highest = max(highest, square.level)
    for row in range(len(squares)):
        square = squares[row]
        square.is_replaced = square.level > 0
        for quarter in range(4 if square.level > 0 else 0):
            half = CHUNK << square.level - 1
            east, south = square.x + (quarter & 1) * half, square.z + (quarter >> 1) * half
            square.is_replaced &= _row_at(squares, index, square.level - 1, east, south) >= 0
    return highest


@kernel
def has_stand_in(squares: Squares, index: Index, square: Record, highest: int) -> bool:
    """Whether a coarser mesh is still drawn in its place."""
    for level in range(square.level + 1, highest + 1):
        row = _row_at(squares, index, level, square.x, square.z)
        if row >= 0 and not squares[row].is_replaced:
            return True
    return False


@kernel
def depth_order(square: Record, x: int, z: int) -> int:
    """From an eye at (x, z), no square of a quadtree hides one for which this is less.

    Of two squares of one size, only the one that is fewer steps away can be in front. So squares
    are compared by the largest ones that they lie in, and then by ever smaller ones.
    """
    order = steps_to(square, LEVELS - 1, x, z)
    for shift in range(LEVELS - 2 + CHUNK_BITS, CHUNK_BITS - 1, -1):
        east, south = square.x >> shift, square.z >> shift
        # Whether it is the farther of the two halves of a larger square.
        far_east, far_south = (
            (x >> shift > east & ~1) ^ east & 1,
            (z >> shift > south & ~1) ^ south & 1,
        )
        order = 3 * order + (far_east + far_south) * (shift >= square.level + CHUNK_BITS)
    return order


@kernel
def steps_to(square: Record, level: int, x: int, z: int) -> int:
    """From (x, z), over the squares of that level."""
    shift = level + CHUNK_BITS
    return int(abs((square.x >> shift) - (x >> shift)) + abs((square.z >> shift) - (z >> shift)))
