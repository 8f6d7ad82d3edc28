"""The block textures as one array, and single blocks as icons."""

from functools import cache

import numpy as np
from panda3d.core import SamplerState, Texture
from PIL import Image, ImageColor

from game.blocks.faces import EAST, SOUTH, UP
from game.blocks.registry import TINTS, BlockState, texture_image, texture_names

ICON_PIXELS = 128
# An icon belongs to no biome.
_ICON_TINTS = {"none": "#ffffff", "grass": "#8fc655", "foliage": "#6cae36", "water": "#3580dc"}
# For each face of an icon: its brightness, then where its texture's top left corner, its right
# edge and its lower edge go, as shares of the icon.
_ICON_FACES = {
    UP: (1.0, (0.5, 0.0), (0.45, 0.225), (-0.45, 0.225)),
    SOUTH: (0.82, (0.05, 0.225), (0.45, 0.225), (0.0, 0.55)),
    EAST: (0.62, (0.5, 0.45), (0.45, -0.225), (0.0, 0.55)),
}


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


def _icon_face(state: BlockState, face: int, brightness: float) -> Image.Image:
    pixels = np.array(texture_image(state.texture(face)), dtype=float)
    tint = np.array(ImageColor.getrgb(_ICON_TINTS[TINTS[state.tint(face)]])) / 255
    opaque = state.type.look == "opaque"
    pixels[..., :3] *= brightness * np.where(opaque & (pixels[..., 3:] < 255), 1.0, tint)
    if opaque:
        pixels[..., 3] = 255
    image = Image.fromarray(pixels.astype(np.uint8))
    return image.transpose(Image.Transpose.TRANSPOSE) if state.is_turned(face) else image


def block_icon(state: BlockState) -> Image.Image:
    if state.type.look == "plant":
        size = (ICON_PIXELS, ICON_PIXELS)
        return _icon_face(state, SOUTH, 1.0).resize(size, Image.Resampling.NEAREST)
    icon = Image.new("RGBA", (ICON_PIXELS, ICON_PIXELS))
    for face, (brightness, corner, right, down) in _ICON_FACES.items():
        image = _icon_face(state, face, brightness)
        to_texture = np.linalg.inv(np.array([right, down]).T * ICON_PIXELS / image.width)
        shift = -to_texture @ np.array(corner) * ICON_PIXELS
        matrix = np.column_stack([to_texture, shift]).ravel().tolist()
        icon.alpha_composite(image.transform(icon.size, Image.Transform.AFFINE, matrix))
    return icon
