"""The block that looks the most like a colour."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageCms

from game.blocks.faces import SOUTH
from game.blocks.textures import texture_image
from game.blocks.types import known_states

_PLAIN_ENDINGS = ("_concrete", "_wool", "terracotta", "_planks")
_PLAIN_BLOCKS = """
    stone andesite diorite calcite tuff blackstone quartz_block sandstone snow_block clay dirt mud
    moss_block end_stone packed_ice blue_ice prismarine coal_block lapis_block redstone_block
    emerald_block diamond_block gold_block copper_block
"""
_COLOURS_AT_ONCE = 2**14


def plain_blocks() -> list[str]:
    """Cubes of one even colour, that neither fall nor glow."""
    return [n for n in known_states() if n.endswith(_PLAIN_ENDINGS)] + _PLAIN_BLOCKS.split()


@cache
def colour_of(name: str) -> NDArray[np.float64]:
    pixels = np.asarray(texture_image(known_states()[name].texture(SOUTH))).reshape(-1, 4)
    mean: NDArray[np.float64] = np.average(pixels[:, :3], axis=0, weights=pixels[:, 3])
    return mean


@cache
def _to_lab() -> ImageCms.ImageCmsTransform:
    profiles = ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB")
    return ImageCms.buildTransform(*profiles, "RGB", "LAB")


def _as_seen(colours: NDArray[np.uint8]) -> NDArray[np.float32]:
    """In CIELAB, where equal distances look about equally different."""
    lab = _to_lab().apply(Image.fromarray(colours[None])).split()
    seen = np.stack([np.asarray(band)[0] for band in lab], axis=1).astype(np.float32)
    seen[:, 0] *= 100 / 255
    return seen


def nearest_blocks(colours: ArrayLike, names: Sequence[str]) -> NDArray[np.intp]:
    """For colours [..., r/g/b] from 0 to 255, indices into `names`."""
    wanted = np.asarray(colours).astype(np.uint8)
    choices = _as_seen(np.array([colour_of(name) for name in names]).round().astype(np.uint8))
    rows, found = wanted.reshape(-1, 3), np.empty(wanted.size // 3, np.intp)
    for start in range(0, len(rows), _COLOURS_AT_ONCE):
        some = slice(start, start + _COLOURS_AT_ONCE)
        gaps = (choices**2).sum(axis=1) - 2 * _as_seen(rows[some]) @ choices.T
        found[some] = gaps.argmin(axis=1)
    return found.reshape(wanted.shape[:-1])
