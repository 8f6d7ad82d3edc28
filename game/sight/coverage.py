"""A bit for each pixel of the picture, which says whether a solid face has covered it yet."""

from math import ceil, floor, inf
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.compiled import kernel

_WORD_SHIFT = 6
_WORD_BITS = 1 << _WORD_SHIFT
_ALL = np.uint64(2**_WORD_BITS - 1)
# [row, word]. A bit is set where a pixel is open.
Mask: TypeAlias = NDArray[np.uint64]
# A column and a row. Pixels' middles are whole numbers.
Pixel: TypeAlias = tuple[float, float]
# Convex and anticlockwise.
Outline: TypeAlias = tuple[Pixel, Pixel, Pixel, Pixel]
# The first and last column, and the first and last row.
Rectangle: TypeAlias = tuple[int, int, int, int]


def open_mask(width: int, height: int) -> Mask:
    mask = np.full((height, -(-width // _WORD_BITS)), _ALL)
    mask[:, -1] >>= -width % _WORD_BITS
    return mask


@kernel
def whole_screen(mask: Mask) -> Rectangle:
    return 0, mask.shape[1] * _WORD_BITS - 1, 0, mask.shape[0] - 1


@kernel
def pixels_around(mask: Mask, outline: Outline) -> Rectangle:
    """Only those on the screen."""
    (a, b, c, d), (_, right, _, top) = outline, whole_screen(mask)
    across, up = (a[0], b[0], c[0], d[0]), (a[1], b[1], c[1], d[1])
    left, right = max(ceil(min(across)), 0), min(floor(max(across)), right)
    return left, right, max(ceil(min(up)), 0), min(floor(max(up)), top)


@kernel
def joined(a: Rectangle, b: Rectangle) -> Rectangle:
    return min(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), max(a[3], b[3])


@kernel
def _bits(word: int, left: int, right: int) -> np.uint64:
    """Those of a word that lie from the column `left` to the column `right`."""
    first = word * _WORD_BITS
    below, above = max(left - first, 0), max(first + _WORD_BITS - 1 - right, 0)
    return _ALL << np.uint64(below) & _ALL >> np.uint64(above)


@kernel
def is_open(mask: Mask, pixels: Rectangle) -> bool:
    """Whether any of them is."""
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
def _edge(start: NDArray[np.float64], end: NDArray[np.float64]) -> tuple[float, float, float]:
    """Where it meets row 0 as a left edge and as a right edge, and its columns per row."""
    rise = end[1] - start[1]
    slope = (end[0] - start[0]) / rise if rise else 0.0
    column = start[0] - slope * start[1]
    return column if rise < 0 else -inf, column if rise > 0 else inf, slope


@kernel
def scan(
    mask: Mask, outline: NDArray[np.float64], pixels: NDArray[np.int64], closing: bool
) -> bool:
    """Closes the pixels within an outline, or else says whether any of them is open."""
    p, q, r, s = outline[0], outline[1], outline[2], outline[3]
    a, b, c, d = _edge(p, q), _edge(q, r), _edge(r, s), _edge(s, p)
    first, last = float(pixels[0]), float(pixels[1])
    for row in range(pixels[3], pixels[2] - 1, -1):
        ay, by, cy, dy = a[2] * row, b[2] * row, c[2] * row, d[2] * row
        begins = max(a[0] + ay, b[0] + by, c[0] + cy, d[0] + dy, first)
        ends = min(a[1] + ay, b[1] + by, c[1] + cy, d[1] + dy, last)
        if begins > ends:
            continue
        left, right = ceil(begins), floor(ends)
        for word in range(left >> _WORD_SHIFT, (right >> _WORD_SHIFT) + 1):
            bits = _bits(word, left, right)
            if closing:
                mask[np.uint64(row), np.uint64(word)] &= ~bits
            elif mask[np.uint64(row), np.uint64(word)] & bits:
                return True
    return False
