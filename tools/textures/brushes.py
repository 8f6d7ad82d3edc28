"""Tiling 16×16 patterns, and the ramps that colour them. Arrays are [row, column], top first."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

SIZE = 16
ROWS, COLUMNS = np.mgrid[:SIZE, :SIZE]
# In an opaque block's texture, this alpha keeps a pixel from taking the biome's tint.
UNTINTED = 128

Field: TypeAlias = NDArray[np.float64]
Pixels: TypeAlias = NDArray[np.uint8]
# numpy keeps this generator's stream the same in every version.
Dice: TypeAlias = np.random.RandomState


def ranks(field: Field) -> Field:
    """Spreads the values evenly over 0..1, keeping their order."""
    order = field.round(9).ravel().argsort(kind="stable").argsort()
    return (order.reshape(field.shape) + 0.5) / field.size


def clouds(dice: Dice, across: int = 1, down: int = 1, grain: float = 0.3) -> Field:
    """Random values, blurred `across` and `down` times, with some `grain` left on top."""
    field = dice.random_sample((SIZE, SIZE))
    for axis in [1] * across + [0] * down:
        field = (np.roll(field, 1, axis) + 2 * field + np.roll(field, -1, axis)) / 4
    return ranks(ranks(field) + grain * dice.random_sample((SIZE, SIZE)))


def cells(dice: Dice, per_side: int) -> tuple[Field, NDArray[np.bool_], NDArray[np.bool_]]:
    """Irregular stones: a value for each, the cracks between them, and their lit upper edges."""
    grid = np.mgrid[:per_side, :per_side].reshape(2, -1).T
    centres = (grid + dice.random_sample(grid.shape) * 0.9) * SIZE / per_side
    apart = np.abs(np.stack([ROWS, COLUMNS], -1)[:, :, None] - centres)
    owner = (np.minimum(apart, SIZE - apart) ** 2).sum(-1).argmin(-1)
    cracks = (owner != np.roll(owner, -1, 0)) | (owner != np.roll(owner, -1, 1))
    lit = np.roll(cracks, 1, 0) & ~cracks
    return dice.random_sample(len(centres))[owner], cracks, lit


def paint(field: Field, dark: str, light: str, shades: int = 5) -> Pixels:
    """Colours 0..1 with a few flat shades. The darkest and lightest are the rarest."""
    centred = 2 * np.clip(field, 0, 1) - 1
    level = np.round((0.5 + (0.6 * centred + 0.4 * centred**3) / 2) * (shades - 1)) / (shades - 1)
    ends = np.array([ImageColor.getcolor(colour, "RGBA") for colour in (dark, light)])
    pixels: Pixels = np.round(ends[0] + level[..., None] * (ends[1] - ends[0])).astype(np.uint8)
    return pixels


def over(below: Pixels, above: Pixels | str, where: NDArray[np.bool_]) -> Pixels:
    colour = np.array(ImageColor.getcolor(above, "RGBA")) if isinstance(above, str) else above
    return np.where(where[..., None], colour, below).astype(np.uint8)


def shaded(pixels: Pixels, where: NDArray[np.bool_], factor: float) -> Pixels:
    scaled = np.clip(pixels * np.array([factor, factor, factor, 1]), 0, 255).astype(np.uint8)
    return over(pixels, scaled, where)


def with_alpha(pixels: Pixels, where: NDArray[np.bool_], alpha: int) -> Pixels:
    pixels = pixels.copy()
    pixels[where, 3] = alpha
    return pixels
