"""Leaves out each quad that would show in no pixel, which is most of those in view.

Meshes are taken from the front to the back, and a bit for each pixel says whether a solid face has
covered it. A quad is kept if it reaches a pixel that the meshes before its own have left open.
"""

from math import ceil, floor, inf
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import AXIS
from game.compiled import Record, kernel
from game.meshing.vertices import GROUPS, TWO_TRIANGLES

_WORD_SHIFT = 6
WORD_BITS = 1 << _WORD_SHIFT
# [row, word]. A bit is set where a pixel is open.
Mask: TypeAlias = NDArray[np.uint64]
# A pixel's column and row, each times the depth, and the depth. Pixels' middles are whole numbers.
Clip: TypeAlias = tuple[float, float, float]
Pixel: TypeAlias = tuple[float, float]
Outline: TypeAlias = tuple[Pixel, Pixel, Pixel, Pixel]
# The first and last column, and the first and last row.
Rectangle: TypeAlias = tuple[int, int, int, int]
# How a picture sees one mesh. Lengths are in the mesh's own steps, and from its corner.
VIEW = np.dtype(
    [
        # The Clip of a step along each axis.
        ("axes", np.float64, (3, 3)),
        ("eye", np.float64, 3),
        # Fog hides all that is farther, as seen from above.
        ("reach", np.float64),
        # This many of its groups are drawn without holes.
        ("solid_groups", np.int64),
        # The stretch of quads that is drawn of each group.
        ("firsts", np.int64, GROUPS),
        ("counts", np.int64, GROUPS),
    ]
)
# A quad that comes nearer than this is always kept, and hides nothing.
_NEAREST = 0.25
# Plants sway this far out of their block.
_SWAY = 0.125
_NOWHERE = (1 << 30, -1, 1 << 30, -1)
_AXIS = np.array(AXIS)
_ALL, _UP_AXIS = np.uint64(2**WORD_BITS - 1), 1


@kernel
def _moved(point: Clip, axes: NDArray[np.float64], axis: int, blocks: float) -> Clip:
    way = axes[np.uint64(axis)]
    return point[0] + blocks * way[0], point[1] + blocks * way[1], point[2] + blocks * way[2]


@kernel
def _pixel(point: Clip) -> Pixel:
    per_depth = 1.0 / point[2]
    return point[0] * per_depth, point[1] * per_depth


@kernel
def _outline(
    axes: NDArray[np.float64], corner: Clip, normal: int, wide: float, long: float
) -> tuple[Outline, float, float]:
    """Of a rectangle across the axis `normal`. Then its least and its greatest depth."""
    first, second = (normal + 1) % 3, (normal + 2) % 3
    b, d = _moved(corner, axes, first, wide), _moved(corner, axes, second, long)
    c = _moved(b, axes, second, long)
    depths = (corner[2], b[2], c[2], d[2])
    return (_pixel(corner), _pixel(b), _pixel(c), _pixel(d)), min(depths), max(depths)


@kernel
def _around(outline: Outline) -> Rectangle:
    a, b, c, d = outline
    across, up = (a[0], b[0], c[0], d[0]), (a[1], b[1], c[1], d[1])
    return ceil(min(across)), floor(max(across)), ceil(min(up)), floor(max(up))


@kernel
def _on_screen(mask: Mask, pixels: Rectangle) -> Rectangle:
    left, right, bottom, top = pixels
    rows, words = mask.shape
    return max(left, 0), min(right, words * WORD_BITS - 1), max(bottom, 0), min(top, rows - 1)


@kernel
def _joined(one: Rectangle, other: Rectangle) -> Rectangle:
    return (
        min(one[0], other[0]),
        max(one[1], other[1]),
        min(one[2], other[2]),
        max(one[3], other[3]),
    )


@kernel
def _bits(word: int, left: int, right: int) -> np.uint64:
    """Those of a word that lie from the column `left` to the column `right`."""
    first = word * WORD_BITS
    below, above = max(left - first, 0), max(first + WORD_BITS - 1 - right, 0)
    return _ALL << np.uint64(below) & _ALL >> np.uint64(above)


@kernel
def _is_open(mask: Mask, pixels: Rectangle) -> bool:
    left, right, bottom, top = pixels
    if left > right:
        return False
    for word in range(left >> _WORD_SHIFT, (right >> _WORD_SHIFT) + 1):
        bits = _bits(word, left, right)
        # From the top, which is the likeliest to show.
        for row in range(top, bottom - 1, -1):
            if mask[np.uint64(row), np.uint64(word)] & bits:
                return True
    return False


@kernel
def _edge(start: Pixel, end: Pixel, turn: float) -> tuple[float, float, float]:
    """Where it meets row 0 as a left edge and as a right edge, and its columns per row."""
    rise = end[1] - start[1]
    slope = (end[0] - start[0]) / rise if rise else 0.0
    column = start[0] - slope * start[1]
    return column if rise * turn < 0 else -inf, column if rise * turn > 0 else inf, slope


@kernel
def _shows(masks: Mask, outline: Outline, pixels: Rectangle, turn: float, hides: bool) -> bool:
    """Whether it has a pixel open in masks[0]. If it `hides`, closes its pixels in masks[1]."""
    p, q, r, s = outline
    a, b, c, d = _edge(p, q, turn), _edge(q, r, turn), _edge(r, s, turn), _edge(s, p, turn)
    shown, first, last = np.uint64(0), float(pixels[0]), float(pixels[1])
    for row in range(np.uint64(pixels[2]), np.uint64(pixels[3] + 1)):
        ay, by, cy, dy = a[2] * row, b[2] * row, c[2] * row, d[2] * row
        begins = max(a[0] + ay, b[0] + by, c[0] + cy, d[0] + dy, first)
        ends = min(a[1] + ay, b[1] + by, c[1] + cy, d[1] + dy, last)
        if begins > ends:
            continue
        left, right = ceil(begins), floor(ends)
        for word in range(left >> _WORD_SHIFT, (right >> _WORD_SHIFT) + 1):
            bits = _bits(word, left, right) & masks[0, row, np.uint64(word)]
            shown |= bits
            if hides:
                masks[1, row, np.uint64(word)] &= ~bits
        if shown and not hides:
            break
    return bool(shown)


@kernel
def _box_shows(
    mask: Mask, axes: NDArray[np.float64], corner: Clip, size: NDArray[np.uint8]
) -> bool:
    for axis in range(3):
        corner = _moved(corner, axes, axis, -_SWAY)
    wide, high, long = size[2] + 2 * _SWAY, size[1] + 2 * _SWAY, size[0] + 2 * _SWAY
    base, nearest, farthest = _outline(axes, corner, _UP_AXIS, wide, long)
    lid, near, far = _outline(axes, _moved(corner, axes, _UP_AXIS, high), _UP_AXIS, wide, long)
    if min(nearest, near) < _NEAREST:
        return max(farthest, far) > 0
    return _is_open(mask, _on_screen(mask, _joined(_around(base), _around(lid))))


@kernel
def _face_shows(
    masks: Mask, axes: NDArray[np.float64], corner: Clip, extent: Record, hides: bool
) -> tuple[bool, Rectangle]:
    """Also returns the pixels around it."""
    normal, is_positive, size = _AXIS[extent.side], extent.side & 1 == 0, extent.size
    corner = _moved(corner, axes, normal, 1.0 * is_positive)
    wide, long = float(size[(normal + 1) % 3]), float(size[(normal + 2) % 3])
    outline, nearest, farthest = _outline(axes, corner, normal, wide, long)
    if nearest < _NEAREST:
        return farthest > 0, _NOWHERE
    pixels = _on_screen(masks[0], _around(outline))
    turn = 1.0 if is_positive else -1.0
    if _is_open(masks[0], pixels) and _shows(masks, outline, pixels, turn, hides):
        return True, pixels
    return False, _NOWHERE


@kernel
def _quad_shows(masks: Mask, view: Record, extent: Record, hides: bool) -> tuple[bool, Rectangle]:
    """Also returns the pixels that it may have closed."""
    start, size, eye = extent.start, extent.size, view.eye
    ahead = eye[_AXIS[extent.side]] - start[_AXIS[extent.side]]
    if extent.is_face and ((ahead >= 0) if extent.side & 1 else (ahead <= 1)):
        return False, _NOWHERE
    east, south = start[0] - eye[0], start[2] - eye[2]
    if max(east, -east - size[0], 0) ** 2 + max(south, -south - size[2], 0) ** 2 > view.reach**2:
        return False, _NOWHERE
    corner = (0.0, 0.0, 0.0)
    for axis in range(3):
        corner = _moved(corner, view.axes, axis, start[axis] - eye[axis])
    if extent.is_face:
        return _face_shows(masks, view.axes, corner, extent, hides)
    return _box_shows(masks[0], view.axes, corner, size), _NOWHERE


@kernel
def sift(
    masks: Mask,
    views: NDArray[np.void],
    mesh: int,
    extents: NDArray[np.void],
    indices: NDArray[np.uint32],
    kept: int,
) -> int:
    """Adds the triangles of one mesh's quads that show to those of the `kept` quads in `indices`.

    Then the first and the last of its stretches name those without and with holes in that list.
    masks[0] and masks[1] are equal before and after. Returns how many quads are kept now.
    """
    view, closed, solid_begin, solid_end = views[mesh], _NOWHERE, kept, kept
    firsts, counts = view.firsts, view.counts
    for group in range(GROUPS):
        hides = group < view.solid_groups
        for quad in range(firsts[group], firsts[group] + counts[group]):
            shows, pixels = _quad_shows(masks, view, extents[np.uint64(quad)], hides)
            if shows:
                for index in range(6):
                    indices[np.uint64(6 * kept + index)] = 4 * quad + TWO_TRIANGLES[index]
                kept, closed = kept + 1, _joined(closed, pixels)
        counts[group], solid_end = 0, kept if hides else solid_end
    firsts[0], counts[0] = solid_begin, solid_end - solid_begin
    firsts[-1], counts[-1] = solid_end, kept - solid_end
    for row in range(closed[2], closed[3] + 1):
        for word in range(closed[0] >> _WORD_SHIFT, (closed[1] >> _WORD_SHIFT) + 1):
            masks[0, row, word] = masks[1, row, word]
    return kept
