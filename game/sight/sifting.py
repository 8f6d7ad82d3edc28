"""Leaves out each quad that would show in no pixel, which is most of those in view.

Meshes are taken from the front to the back. The quads of one are swept by their steps from the eye,
which only grow along a ray. A quad is kept if it reaches an open pixel when the sweep comes to it,
and a solid face closes its pixels once the sweep has passed all of it.
"""

from math import ceil, floor
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import AXIS, DOWN, UP
from game.compiled import Record, kernel, signed
from game.meshing.vertices import GROUPS, TWO_TRIANGLES
from game.sight.camera import SWAY
from game.sight.coverage import (
    Mask,
    Outline,
    Rectangle,
    is_open,
    joined,
    pixels_around,
    scan,
    whole_screen,
)
from game.space import CHUNK, HEIGHT

# A pixel's column and row, each times the depth, and the depth.
Clip: TypeAlias = tuple[float, float, float]
# How one mesh lies in the picture. Lengths are in the mesh's own steps, and from its corner.
AIM = np.dtype(
    [
        # The Clip of a step along each axis.
        ("axes", np.float64, (3, 3)),
        ("eye", np.float64, 3),
        # Fog hides all that is farther, as seen from above.
        ("reach", np.float64),
    ]
)
MOST_KEPT = 1 << 20
# More than the sum of any extent's starts and sizes.
_MOST_STEPS = 6 * 256
# A quad whose rectangle of pixels the meshes in front have not closed.
_CANDIDATE = np.dtype(
    [
        ("quad", np.int64),
        ("pixels", np.int64, 4),
        # Only a face has one, and then the step at which the sweep has passed it.
        ("has_outline", np.bool_),
        ("outline", np.float64, (4, 2)),
        ("passed_at", np.int64),
        # The one after it in its list.
        ("next", np.int64),
    ],
    align=True,
)
ROOM = np.dtype(
    [
        # The triangles of the quads that are kept.
        ("indices", np.uint32, (MOST_KEPT, 6)),
        # The first stays unused, so that 0 can end a list.
        ("candidates", _CANDIDATE, MOST_KEPT + 1),
        # Those of one mesh that have holes wait here, because another shader draws them.
        ("holed", np.int64, MOST_KEPT),
        ("holed_count", np.int64),
        # A list of candidates for each step. All are empty between calls.
        ("to_test", np.int64, _MOST_STEPS),
        ("to_close", np.int64, _MOST_STEPS),
    ]
)
# A quad that comes nearer than this may be anywhere on the screen, and hides nothing.
_NEAREST = 0.25
_AXIS, _ENDS = np.array(AXIS), np.array([CHUNK, HEIGHT, CHUNK])


@kernel
def _moved(point: Clip, aim: Record, axis: int, steps: float) -> Clip:
    way = aim.axes[np.uint64(axis)]
    return point[0] + steps * way[0], point[1] + steps * way[1], point[2] + steps * way[2]


@kernel
def _pixel(point: Clip) -> tuple[float, float]:
    per_depth = 1.0 / point[2]
    return point[0] * per_depth, point[1] * per_depth


@kernel
def _outline(aim: Record, extent: Record, side: int, margin: float) -> tuple[Outline, float, float]:
    """Of one side of an extent that is grown by `margin`. Then its least and greatest depth."""
    a, normal, is_far_end = (0.0, 0.0, 0.0), _AXIS[side], 1 - (side & 1)
    for axis in range(3):
        a = _moved(a, aim, axis, extent.start[axis] - margin - aim.eye[axis])
    a = _moved(a, aim, normal, is_far_end * (extent.size[normal] + 2 * margin))
    first, second = (normal + 2 - is_far_end) % 3, (normal + 1 + is_far_end) % 3
    wide, long = extent.size[first] + 2 * margin, extent.size[second] + 2 * margin
    b, d = _moved(a, aim, first, wide), _moved(a, aim, second, long)
    c = _moved(b, aim, second, long)
    depths = (a[2], b[2], c[2], d[2])
    return (_pixel(a), _pixel(b), _pixel(c), _pixel(d)), min(depths), max(depths)


@kernel
def _pixels_of(mask: Mask, outline: Outline, nearest: float) -> Rectangle:
    return pixels_around(mask, outline) if nearest >= _NEAREST else whole_screen(mask)


@kernel
def _project(mask: Mask, aim: Record, extent: Record, candidate: Record) -> bool:
    """Fills in where it lies on the screen. Returns whether any pixel is open around there."""
    side, margin = (signed(extent.side), 0.0) if extent.is_face else (UP, SWAY)
    outline, nearest, farthest = _outline(aim, extent, side, margin)
    pixels = _pixels_of(mask, outline, nearest)
    if not extent.is_face:
        base, near, far = _outline(aim, extent, DOWN, margin)
        pixels, farthest = joined(pixels, _pixels_of(mask, base, near)), max(far, farthest)
    if farthest <= 0 or not is_open(mask, pixels):
        return False
    candidate.has_outline = extent.is_face and nearest >= _NEAREST
    for index in range(4):
        candidate.pixels[index] = pixels[index]
        candidate.outline[index, 0], candidate.outline[index, 1] = outline[index]
    return True


@kernel
def _may_show(aim: Record, extent: Record) -> bool:
    """Not if it faces away, or lies in the fog."""
    start, size, eye = extent.start, extent.size, aim.eye
    ahead = eye[_AXIS[extent.side]] - start[_AXIS[extent.side]]
    if extent.is_face and ((ahead >= 0) if extent.side & 1 else (ahead <= 1)):
        return False
    east, south = start[0] - eye[0], start[2] - eye[2]
    gap = max(east, -east - size[0], 0) ** 2 + max(south, -south - size[2], 0) ** 2
    return bool(gap <= aim.reach**2)


@kernel
def _steps_to(aim: Record, extent: Record) -> tuple[int, int]:
    """To its nearest and its farthest point. The way to the mesh, the same for all, is left out."""
    nearest = farthest = 0.0
    for axis in range(3):
        low = extent.start[axis] - min(max(aim.eye[axis], 0.0), _ENDS[axis])
        high = low + extent.size[axis]
        nearest, farthest = nearest + max(low, -high, 0.0), farthest + max(-low, high)
    return floor(nearest), ceil(farthest)


@kernel
def _push(room: Record, heads: NDArray[np.int64], step: int, index: int) -> None:
    room.candidates[np.uint64(index)].next, heads[np.uint64(step)] = heads[np.uint64(step)], index


@kernel
def _pop(room: Record, heads: NDArray[np.int64], step: int) -> int:
    index = heads[np.uint64(step)]
    heads[np.uint64(step)] = room.candidates[np.uint64(index)].next
    return signed(index)


@kernel
def _keep(room: Record, quad: int, kept: int) -> int:
    for index in range(6):
        room.indices[np.uint64(kept), index] = 4 * quad + TWO_TRIANGLES[index]
    return kept + 1


@kernel
def _list_by_steps(
    mask: Mask, view: Record, aim: Record, extents: NDArray[np.void], room: Record
) -> tuple[int, int]:
    """Fills `to_test`. Returns the first and the last step of the sweep."""
    first, last, index = _MOST_STEPS, 0, 1
    for group in range(GROUPS):
        for quad in range(view.firsts[group], view.firsts[group] + view.counts[group]):
            extent, candidate = extents[np.uint64(quad)], room.candidates[np.uint64(index)]
            if _may_show(aim, extent) and _project(mask, aim, extent, candidate):
                nearest, farthest = _steps_to(aim, extent)
                candidate.quad, candidate.passed_at = quad, farthest
                _push(room, room.to_test, nearest, index)
                first, last, index = min(first, nearest), max(last, farthest), index + 1
    return first, last


@kernel
def _sweep(mask: Mask, room: Record, step: int, first_holed: int, kept: int) -> int:
    """One step of it. Returns how many quads are kept now."""
    while room.to_close[step]:
        face = room.candidates[_pop(room, room.to_close, step)]
        scan(mask, face.outline, face.pixels, True)
    while room.to_test[step]:
        index = _pop(room, room.to_test, step)
        found = room.candidates[np.uint64(index)]
        pixels = (found.pixels[0], found.pixels[1], found.pixels[2], found.pixels[3])
        if not (
            scan(mask, found.outline, found.pixels, False)
            if found.has_outline
            else is_open(mask, pixels)
        ):
            continue
        if found.quad >= first_holed:
            room.holed[room.holed_count] = found.quad
            room.holed_count += 1
            continue
        kept = _keep(room, found.quad, kept)
        if found.has_outline:
            _push(room, room.to_close, found.passed_at, index)
    return kept


@kernel
def sift(
    mask: Mask,
    views: NDArray[np.void],
    aims: NDArray[np.void],
    mesh: int,
    extents: NDArray[np.void],
    room: Record,
    kept: int,
) -> int:
    """Adds the quads of one mesh that show to the `kept` ones in `room`, and counts them all.

    Then the first and the last of its solid stretches name those without and with holes there.
    """
    view, before, room.holed_count = views[mesh], kept, 0
    first, last = _list_by_steps(mask, view, aims[mesh], extents, room)
    for step in range(first, last + 1):
        kept = _sweep(mask, room, step, view.firsts[view.solid_groups], kept)
    for group in range(GROUPS):
        view.counts[group] = 0
    view.firsts[0], view.counts[0], view.firsts[GROUPS - 1] = before, kept - before, kept
    for quad in room.holed[: room.holed_count]:
        kept = _keep(room, quad, kept)
    view.counts[GROUPS - 1] = kept - view.firsts[GROUPS - 1]
    return kept
