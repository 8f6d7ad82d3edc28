"""From what height up the eye can see a mesh.

The view is cut into thin upright fans. Each crosses the meshes from the front to the back, and
keeps the slopes that solid ground has not yet blocked. A mesh is drawn from the lowest height that
any fan reaches in it, which leaves out caves, far slopes and whatever hills hide.
"""

from math import atan2, ceil, floor, inf, pi
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.compiled import Record, kernel
from game.meshing.solids import CELLS, STRETCHES, Solids
from game.sight.camera import Box
from game.space import CHUNK

# In a full circle. Each is about three pixels wide, and keeps its direction as the view turns.
FANS = 1024
FAN_ANGLE = 2 * pi / FANS
# The lowest slope that is open with all above it, and the ends of a gap below that.
Slopes: TypeAlias = tuple[float, float, float]
# [fan, Slopes]
Fans: TypeAlias = NDArray[np.float64]
_ANGLES = (np.arange(FANS) + 0.5) * FAN_ANGLE
# [fan, x/z], and how far a fan goes for one block along each.
_HEADINGS = np.stack([-np.sin(_ANGLES), np.cos(_ANGLES)], axis=1)
_STRIDES = 1 / _HEADINGS
# Carries a fan over a cell's border.
_NUDGE = 1e-4
_STRAIGHT_DOWN = -1e9
_CELL = CHUNK // CELLS


@kernel
def open_fans(camera: Record, fans: Fans) -> None:
    """Each is open from the bottom of the view up, or closed if it lies beside the view."""
    bottom = camera.sides[0]
    for fan in range(FANS):
        east, south = _HEADINGS[fan, 0], _HEADINGS[fan, 1]
        # With room for the directions between this fan and the next.
        rise = east * bottom[0] + south * bottom[2] + 2 * FAN_ANGLE
        slope = -rise / bottom[1] if bottom[1] > 0 else _STRAIGHT_DOWN
        is_in_view = east * camera.heading[0] + south * camera.heading[1] >= camera.least_cosine
        fans[fan, 0], fans[fan, 1], fans[fan, 2] = slope if is_in_view else inf, inf, -inf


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
    lowest_slope = min(slopes[0], slopes[1])
    entry = eye_y + lowest_slope * near
    lowest = min(entry, eye_y + lowest_slope * far)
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
def _cross_ground(
    top: float, skyline: float, eye_y: float, near: float, far: float
) -> tuple[Slopes, float]:
    """The same for the common case: no gap is open, and all is solid from the fan up to `top`."""
    entry, rise = eye_y + skyline * near, top - eye_y
    lowest = max(min(entry, eye_y + skyline * far), min(entry, top))
    return (max(skyline, rise / (far if rise < 0 else near + _NUDGE)), inf, -inf), lowest


@kernel
def _cell_at(blocks: float, cells_per_block: float) -> np.uint64:
    """Along one axis, that far from the mesh's corner."""
    return np.uint64(min(max(blocks * cells_per_block, 0.0), CELLS - 1.0))


@kernel
def _cross_chunk(
    solids: Solids, box: Box, fan: np.uint64, slopes: Slopes, span: tuple[float, float]
) -> tuple[Slopes, float]:
    """As `_cross_cell`, for each cell between the two distances of `span`."""
    (x, floor_y, z), (near, end), lowest = box[0], span, inf
    east, south = _HEADINGS[fan, 0], _HEADINGS[fan, 1]
    i = _cell_at(east * (near + _NUDGE) - x, 1 / _CELL)
    j = _cell_at(south * (near + _NUDGE) - z, 1 / _CELL)
    next_i = (x + _CELL * (float(i) + (east > 0))) * _STRIDES[fan, 0]
    next_j = (z + _CELL * (float(j) + (south > 0))) * _STRIDES[fan, 1]
    step_i, step_j = np.uint64(1 if east > 0 else -1), np.uint64(1 if south > 0 else -1)
    stride_i, stride_j = _CELL * abs(_STRIDES[fan, 0]), _CELL * abs(_STRIDES[fan, 1])
    while (near < end - _NUDGE) & (max(i, j) < CELLS):
        far = max(min(next_i, next_j), near + _NUDGE)
        if (slopes[1] == inf) & (slopes[0] * near >= solids[i, j, 0, 0] + floor_y):
            slopes, seen = _cross_ground(float(solids[i, j, 0, 1]), slopes[0], -floor_y, near, far)
        else:
            slopes, seen = _cross_cell(solids[i, j], slopes, -floor_y, near, far)
        lowest, near = min(lowest, seen), far
        # Without a branch, which would be guessed wrong half the time.
        along_i, along_j = next_i < next_j, next_i >= next_j
        i, next_i = i + step_i * np.uint64(along_i), next_i + stride_i * along_i
        j, next_j = j + step_j * np.uint64(along_j), next_j + stride_j * along_j
    return slopes, lowest


@kernel
def _cross_tile(
    solids: Solids, box: Box, fan: np.uint64, slopes: Slopes, span: tuple[float, float]
) -> Slopes:
    """A tile has no hollows, so any point of its ground blocks all lower slopes."""
    (x, floor_y, z), (near, far), highest = box[0], span, -inf
    scale = CELLS / (box[1][0] - x)
    for sample in range(CELLS):
        away = near + (far - near) * ((sample + 0.5) / CELLS)
        i = _cell_at(_HEADINGS[fan, 0] * away - x, scale)
        j = _cell_at(_HEADINGS[fan, 1] * away - z, scale)
        highest = max(highest, (solids[i, j, 0, 1] + floor_y) / away)
    return _blocked(slopes, -inf, highest)


@kernel
def _fans_over(box: Box) -> tuple[int, int]:
    """The first, and the one after the last. They may lie outside the first circle."""
    (west, _, north), (east, _, south) = box
    if west <= 0 <= east and north <= 0 <= south:
        return 0, FANS
    near_x, near_z = west if west > 0 else east, north if north > 0 else south
    xs = (east, west) if north > 0 else (west, east) if south < 0 else (near_x, near_x)
    zs = (north, south) if west > 0 else (south, north) if east < 0 else (near_z, near_z)
    first = ceil(atan2(-xs[0], zs[0]) / FAN_ANGLE - 0.5)
    stop = floor(atan2(-xs[1], zs[1]) / FAN_ANGLE + 0.5)
    return first, first + (stop - first) % FANS


@kernel
def lowest_seen(fans: Fans, solids: Solids, box: Box, reach: float) -> float:
    """Takes the fans over the next mesh, whose `box` rises from the bottom of the world."""
    (low, high), lowest = box, inf
    first, stop = _fans_over(box)
    for turn in range(first, stop):
        fan = np.uint64(turn & FANS - 1)
        west, east = low[0] * _STRIDES[fan, 0], high[0] * _STRIDES[fan, 0]
        north, south = low[2] * _STRIDES[fan, 1], high[2] * _STRIDES[fan, 1]
        near = max(min(west, east), min(north, south), 0.0)
        far = min(max(west, east), max(north, south), reach)
        slopes = (fans[fan, 0], fans[fan, 1], fans[fan, 2])
        lowest_slope = min(slopes[0], slopes[1])
        seen = lowest_slope * (far if lowest_slope < 0 else near + _NUDGE)
        if near >= far or seen > high[1]:
            continue
        if high[0] - low[0] < 1.5 * CHUNK:
            slopes, seen = _cross_chunk(solids, box, fan, slopes, (near, far))
        else:
            slopes, seen = _cross_tile(solids, box, fan, slopes, (near, far)), seen - low[1]
        fans[fan, 0], fans[fan, 1], fans[fan, 2] = slopes
        lowest = min(lowest, seen)
    return lowest
