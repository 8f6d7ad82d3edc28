"""A vertical slice through a world from west to east, seen from the south."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.blocks.faces import SOUTH
from game.blocks.registry import Registry
from game.blocks.textures import texture_image
from game.parallel import Report, in_parallel
from game.space import CHUNK, HEIGHT, Spot
from game.terrain.generator import TINT_SPACING, Generator

PIXELS = 512
_SKY = np.array([(190, 220, 250), (84, 144, 232)])
_CAVE = (22, 20, 28)


class Section(NamedTuple):
    image: Image.Image
    # The x and y of its lower left block, and its blocks from there: [x, y].
    corner: tuple[int, int]
    blocks: NDArray[np.uint16]


def _paints(blocks: NDArray[np.uint16], registry: Registry, side: int) -> NDArray[np.float32]:
    """Each block's side at `side` × `side` pixels: [id, down, right, r/g/b/tinted/opacity]."""
    paints = np.zeros((len(registry.names), side, side, 5), np.float32)
    for block in np.unique(blocks).tolist():
        if (state := registry.states[block]).type.look != "none":
            pixels = np.asarray(texture_image(state.texture(SOUTH)), np.float32)
            # As in the shader: an opaque texture's alpha says which pixels take the tint.
            alpha, ones = pixels[..., 3:] / 255, np.ones_like(pixels[..., 3:])
            extra = (alpha == 1, ones) if state.type.look == "opaque" else (ones, alpha)
            whole = np.concatenate([pixels[..., :3], *extra], axis=2)
            paints[block] = whole.reshape(side, -1, side, len(pixels) // side, 5).mean(axis=(1, 3))
    return paints


def draw_section(generator: Generator, focus: Spot, span: int, report: Report) -> Section:
    """`span` blocks wide. If that is less than the world's height, it is as high as wide."""
    registry, (row, z) = Registry(), divmod(focus[1], CHUNK)
    first = (focus[0] + CHUNK // 2 - span // 2) // CHUNK

    def column(x: int) -> tuple[NDArray[np.uint16], NDArray[np.float64]]:
        tints = generator.tints((x * CHUNK, focus[1]))[:-1, 0]
        return generator.chunk((x, row))[:, z], tints.repeat(TINT_SPACING, axis=0)

    parts = in_parallel(column, range(first, first + span // CHUNK), report)
    blocks, tints = (np.concatenate(part) for part in zip(*parts, strict=True))
    solid = registry.properties["solid"][blocks] & ~registry.properties["cutout"][blocks].astype(
        bool
    )
    tops = HEIGHT - solid[:, ::-1].argmax(axis=1)
    height = min(span, HEIGHT)
    bottom = int(np.clip(np.median(tops) - 0.6 * height, 0, HEIGHT - height))
    blocks, y = blocks[:, bottom : bottom + height], np.arange(bottom, bottom + height)

    sky = _SKY[0] + np.outer(y / HEIGHT, _SKY[1] - _SKY[0])
    behind = np.where((y < tops[:, None])[..., None], _CAVE, sky)
    tints = np.concatenate([np.ones((span, 1, 3)), tints / 255], axis=1)
    tint = np.take_along_axis(tints, registry.properties["tint"][blocks, SOUTH][..., None], axis=1)
    return Section(_painted(blocks, tint, behind, registry), (first * CHUNK, bottom), blocks)


def _painted(
    blocks: NDArray[np.uint16],
    tint: NDArray[np.float64],
    behind: NDArray[np.float64],
    registry: Registry,
) -> Image.Image:
    """All three are [x, y]."""
    side = max(1, PIXELS // len(blocks))
    paint = _paints(blocks, registry, side)[blocks]
    tinted, ground = (part[:, :, None, None].astype(np.float32) for part in (tint, behind))
    colour = paint[..., :3] * (1 + (tinted - 1) * paint[..., 3:4])
    pixels = (ground + (colour - ground) * paint[..., 4:]).astype(np.uint8)
    return Image.fromarray(
        pixels[:, ::-1].transpose(1, 2, 0, 3, 4).reshape(-1, side * len(blocks), 3)
    )
