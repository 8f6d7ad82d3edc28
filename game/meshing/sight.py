"""Which meshes the eye can see, and from what height up.

Meshes form a quadtree: chunks are level 0, and a tile of each further level is twice as wide. A
tile is drawn until all four meshes under it are there, so the land has no hole and no overlap.

The view is cut into thin upright fans. Each is followed outward over the meshes' cells, and keeps
the slopes that solid ground has not yet blocked. A mesh is drawn from the lowest height that any
fan reaches in it, which leaves out caves, far slopes and whatever hills hide.
"""

from math import floor, inf

import numpy as np
from numpy.typing import NDArray

from game.compiled import kernel, signed
from game.meshing.solids import CELLS, SOLIDS_SHAPE, STRETCHES
from game.meshing.vertices import BANDS, GROUPS
from game.space import CHUNK, HEIGHT, Point

LEVELS = 10
MESH = np.dtype(
    [
        # -1 in a row that is free.
        ("level", np.int64),
        ("corner", np.int64, 2),
        ("heights", np.int64, 2),
        ("buffer", np.int64),
        ("detailed", np.bool_),
        ("is_replaced", np.bool_),
        # As in ChunkMesh, and then where the see-through quads end.
        ("starts", np.int32, GROUPS * BANDS + 2),
        ("solids", np.int16, SOLIDS_SHAPE),
    ],
    align=True,
)
# Finds a row by [level, x, z], counted in that level's meshes and wrapped. Entries may be stale.
_WRAP = 128
INDEX_SHAPE = (LEVELS, _WRAP, _WRAP)
_CHUNK_BITS = CHUNK.bit_length() - 1
# Carries a fan over a cell's border.
_NUDGE = 1e-4
_STRAIGHT_DOWN = -1e9
# The lowest slope that is open with all above it, and the ends of a gap below that.
Slopes = tuple[float, float, float]


@kernel
def _row_at(meshes: NDArray[np.void], index: NDArray[np.int32], level: int, x: int, z: int) -> int:
    """Of the mesh of that level that holds the block (x, z), or -1."""
    shift = level + _CHUNK_BITS
    row = index[level, x >> shift & _WRAP - 1, z >> shift & _WRAP - 1]
    mesh = meshes[row]
    is_there = mesh.corner[0] >> shift == x >> shift and mesh.corner[1] >> shift == z >> shift
    return signed(row) if is_there and mesh.level == level else -1


@kernel
def _index_meshes(meshes: NDArray[np.void], index: NDArray[np.int32], eye: Point) -> int:
    """Also sets `is_replaced`. Returns the highest level."""
    highest = 0
    for row in range(len(meshes)):
        mesh = meshes[row]
        if mesh.level >= 0:
            shift, (x, z) = mesh.level + _CHUNK_BITS, mesh.corner
            if max(abs(x - eye[0]), abs(z - eye[2])) < (_WRAP // 2 - 1) << shift:
                index[mesh.level, x >> shift & _WRAP - 1, z >> shift & _WRAP - 1] = row
                highest = max(highest, mesh.level)
    for row in range(len(meshes)):
        mesh = meshes[row]
        mesh.is_replaced = mesh.level > 0
        for quarter in range(4 if mesh.level > 0 else 0):
            half = CHUNK << mesh.level - 1
            x, z = mesh.corner[0] + (quarter & 1) * half, mesh.corner[1] + (quarter >> 1) * half
            mesh.is_replaced &= _row_at(meshes, index, mesh.level - 1, x, z) >= 0
    return highest


@kernel
def _blocked(slopes: Slopes, low: float, high: float) -> Slopes:
    skyline, gap_low, gap_high = slopes
    if low <= gap_low:
        gap_low = max(gap_low, high)
    elif high >= gap_high:
        gap_high = min(gap_high, low)
    if gap_low >= gap_high:
        gap_low, gap_high = inf, -inf
    if high > skyline:
        if low > skyline:
            gap_low, gap_high = min(gap_low, skyline), low
        skyline = high
    return skyline, gap_low, gap_high


@kernel
def _cross_cell(
    solids: NDArray[np.int16], slopes: Slopes, eye_y: float, near: float, far: float
) -> tuple[Slopes, float]:
    """Returns what is still open behind the cell, and the lowest height that is seen in it."""
    steepest = min(slopes[0], slopes[1])
    entry = eye_y + steepest * near
    lowest = min(entry, eye_y + steepest * far)
    per_near, per_far = 1.0 / (near + _NUDGE), 1.0 / far
    slopes = _blocked(slopes, -inf, -eye_y * per_far)  # nothing lies below the world
    for stretch in range(STRETCHES - 1, -1, -1):
        bottom, top = solids[stretch, 0] - eye_y, solids[stretch, 1] - eye_y
        if bottom < top:
            if entry >= bottom + eye_y:
                lowest = max(lowest, min(entry, top + eye_y))
            low, high = min(bottom * per_near, bottom * per_far), max(top * per_near, top * per_far)
            slopes = _blocked(slopes, low, high)
    return slopes, lowest


@kernel
def _follow_fan(
    meshes: NDArray[np.void],
    index: NDArray[np.int32],
    view: tuple[Point, float, int],
    heading: tuple[float, float],
    lowest: NDArray[np.float64],
) -> None:
    """`view` is the eye, how far it sees, and the highest level."""
    (eye, reach, highest), (east, south) = view, heading
    slopes, near, row, mesh_ends = (_STRAIGHT_DOWN, inf, -inf), 0.0, -1, 0.0
    while near < reach and eye[1] + min(slopes[0], slopes[1]) * near <= max(HEIGHT, eye[1]):
        x, z = floor(eye[0] + east * (near + _NUDGE)), floor(eye[2] + south * (near + _NUDGE))
        if near >= mesh_ends:
            row, level = -1, highest + 1
            while level > 0 and (row < 0 or meshes[row].is_replaced):
                level -= 1
                row = _row_at(meshes, index, level, x, z)
            mesh_ends = _leaves_square(eye, heading, x, z, CHUNK << level)
        if row < 0:
            near = max(mesh_ends, near + _NUDGE)
            continue
        mesh = meshes[row]
        side = CHUNK // CELLS << mesh.level
        far = max(_leaves_square(eye, heading, x, z, side), near + _NUDGE)
        cell = mesh.solids[x // side % CELLS, z // side % CELLS]
        slopes, seen = _cross_cell(cell, slopes, eye[1], near, far)
        lowest[row], near = min(lowest[row], seen), far


@kernel
def _leaves_square(eye: Point, heading: tuple[float, float], x: int, z: int, side: int) -> float:
    """How far from the eye a fan leaves the square of the grid of that side that holds (x, z)."""
    east_west = ((x & -side) + side * (heading[0] > 0) - eye[0]) / heading[0]
    return float(min(east_west, ((z & -side) + side * (heading[1] > 0) - eye[2]) / heading[1]))


@kernel
def lowest_seen(
    meshes: NDArray[np.void],
    index: NDArray[np.int32],
    view: tuple[Point, float],
    headings: NDArray[np.float64],
    lowest: NDArray[np.float64],
) -> None:
    """Lowers lowest[row] for each mesh that is seen. headings[fan, x/z] must hold no 0."""
    eye, reach = view
    highest = _index_meshes(meshes, index, eye)
    for fan in range(len(headings)):
        heading = (headings[fan, 0], headings[fan, 1])
        _follow_fan(meshes, index, (eye, reach, highest), heading, lowest)


def front_to_back(
    corners: NDArray[np.int64], levels: NDArray[np.int64], eye: Point
) -> NDArray[np.intp]:
    """An order of a quadtree's squares in which none hides an earlier one. Chunks come first.

    Of two squares of one size, only the one that is fewer steps away can be in front. So squares
    are compared by the largest ones that they lie in, and then by ever smaller ones.
    """
    sides = CHUNK << np.arange(LEVELS)[:, None, None]
    steps = np.abs(corners // sides - np.array(eye[::2]) // sides).sum(axis=2)
    steps[1:, levels == 0] = 0
    return np.lexsort((*steps, levels > 0))
