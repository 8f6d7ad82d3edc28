"""The block textures as images."""

from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from game.blocks.faces import DOWN, EAST, SOUTH, UP
from game.blocks.types import BlockState, known_states
from game.paths import ASSETS

_PLAIN_TINTS = ("#8fc655", "#6cae36", "#3580dc")
_WATER_ALPHA = 200


class Frame(NamedTuple):
    image: Image.Image
    seconds: float


# Textures that replace ours, by our names for them. A still one has one frame.
Pack: TypeAlias = Mapping[str, Sequence[Frame]]
NO_PACK: Pack = MappingProxyType({})


@cache
def first_users() -> dict[str, tuple[BlockState, int]]:
    """Every texture that a block uses, with the first block and face that do."""
    users: dict[str, tuple[BlockState, int]] = {}
    for state in known_states().values():
        for face in () if state.type.look == "none" else (EAST, UP, DOWN, SOUTH):
            users.setdefault(state.texture(face), (state, face))
    return users


@cache
def texture_names() -> tuple[str, ...]:
    """In the order of the texture array's layers."""
    return tuple(first_users())


@cache
def _own_image(name: str) -> Image.Image:
    with Image.open(ASSETS / "textures" / f"{name}.png") as file:
        return file.convert("RGBA")


def texture_image(name: str, pack: Pack = NO_PACK) -> Image.Image:
    return pack[name][0].image if name in pack else _own_image(name)


def plain_tints() -> NDArray[np.float64]:
    """For blocks that belong to no biome: [grass/foliage/water, r/g/b], from 0 to 1."""
    return np.array([np.divide(ImageColor.getrgb(colour), 255) for colour in _PLAIN_TINTS])


def tint_colour(kind: int, tints: NDArray[np.float64] | None = None) -> NDArray[np.float64]:
    return np.array([(1, 1, 1), *(plain_tints() if tints is None else tints)][kind], float)


def painted_face(
    state: BlockState, face: int, pack: Pack, tints: NDArray[np.float64] | None, light: float = 1
) -> Image.Image:
    """Its texture as the shader shows it."""
    pixels = np.array(texture_image(state.texture(face), pack), dtype=float)
    opaque, tint = state.type.look == "opaque", tint_colour(state.tint(face), tints)
    pixels[..., :3] *= light * np.where(opaque & (pixels[..., 3:] < 255), 1.0, tint)
    if opaque:
        pixels[..., 3] = 255
    elif state.shape == "fluid":
        pixels[..., 3] = _WATER_ALPHA
    return Image.fromarray(pixels.astype(np.uint8))
