"""The block textures as one array, and single blocks as icons."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState, Texture
from PIL import Image, ImageColor

from game.blocks.faces import EAST, SOUTH, UP
from game.blocks.models import model_of
from game.blocks.shapes import SUBSTEPS
from game.blocks.textures import texture_image, texture_names
from game.blocks.types import TINTS, BlockState

ICON_PIXELS = 128
_PLAIN_TINTS = {"none": "#ffffff", "grass": "#8fc655", "foliage": "#6cae36", "water": "#3580dc"}
_ICON_BRIGHTNESS = {UP: 1.0, SOUTH: 0.82, EAST: 0.62}
# Where x, y and z lead in an icon, as shares of it, from the place of the block's lowest corner.
_ICON_AXES, _ICON_ORIGIN = np.array([(0.45, 0.225), (0, -0.55), (-0.45, 0.225)]), (0.5, 0.55)
_FLAT_SHAPES = ("plant", "torch", "lantern", "ladder", "pane", "door")


@cache
def block_texture_array() -> Texture:
    images = [texture_image(name) for name in texture_names()]
    texture = Texture("blocks")
    texture.setup_2d_texture_array(
        *images[0].size, len(images), Texture.T_unsigned_byte, Texture.F_rgba8
    )
    texture.set_ram_image(b"".join(image.tobytes("raw", "BGRA", 0, -1) for image in images))
    # Whole pixels near by, and mipmaps against shimmer far away.
    texture.magfilter = SamplerState.FT_nearest
    texture.minfilter = SamplerState.FT_nearest_mipmap_linear
    return texture


def plain_tint(kind: int) -> NDArray[np.float64]:
    """For a block that belongs to no biome, from 0 to 1."""
    return np.array([part / 255 for part in ImageColor.getrgb(_PLAIN_TINTS[TINTS[kind]])])


def as_shown(state: BlockState) -> list[BlockState]:
    """The states that show a block best by itself, from the bottom up."""
    if state.shape in ("fence", "wall", "pane"):
        return [state.changed(east="true", west="true")]
    return [state, state.changed(half="upper")] if state.shape == "door" else [state]


def _painted(state: BlockState, face: int, brightness: float = 1.0) -> Image.Image:
    pixels = np.array(texture_image(state.texture(face)), dtype=float)
    opaque, tint = state.type.look == "opaque", plain_tint(state.tint(face))
    pixels[..., :3] *= brightness * np.where(opaque & (pixels[..., 3:] < 255), 1.0, tint)
    if opaque:
        pixels[..., 3] = 255
    return Image.fromarray(pixels.astype(np.uint8))


def _flat_icon(states: list[BlockState]) -> Image.Image:
    drawing = Image.fromarray(
        np.vstack([np.asarray(_painted(state, SOUTH)) for state in reversed(states)])
    )
    drawing = drawing.crop(drawing.getbbox())
    zoom = min(ICON_PIXELS // max(drawing.size), 10)
    drawing = drawing.resize(
        (zoom * drawing.width, zoom * drawing.height), Image.Resampling.NEAREST
    )
    icon = Image.new("RGBA", (ICON_PIXELS, ICON_PIXELS))
    icon.paste(drawing, ((ICON_PIXELS - drawing.width) // 2, (ICON_PIXELS - drawing.height) // 2))
    return icon


def block_icon(state: BlockState) -> Image.Image:
    if state.shape in _FLAT_SHAPES:
        return _flat_icon(as_shown(state))
    icon = Image.new("RGBA", (ICON_PIXELS, ICON_PIXELS))
    seen = [quad for quad in model_of(as_shown(state)[0]) if quad["side"] in _ICON_BRIGHTNESS]
    for quad in sorted(seen, key=lambda quad: int(quad["position"].min(axis=0).sum())):
        ((left, bottom), (right, top)), face = quad["uv"][::2].tolist(), int(quad["side"])
        image = _painted(state, face, _ICON_BRIGHTNESS[face])
        image = image.crop((left, SUBSTEPS - top, right, SUBSTEPS - bottom))
        low, _, high, corner = (
            quad["position"] / SUBSTEPS @ _ICON_AXES + _ICON_ORIGIN
        ) * ICON_PIXELS
        to_texture = np.linalg.inv(np.array([high - corner, low - corner]).T / image.size)
        matrix = np.column_stack([to_texture, -to_texture @ corner]).ravel().tolist()
        icon.alpha_composite(image.transform(icon.size, Image.Transform.AFFINE, matrix))
    return icon
