"""The block textures on the graphics card: one array for the meshes, and icons."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from panda3d.core import PTA_uchar, SamplerState, Texture
from PIL import Image

from game.blocks.shapes import SUBSTEPS
from game.blocks.textures import NO_PACK, Frame, Pack, texture_image, texture_names
from game.blocks.types import known_states
from game.exchange.icons import block_icon
from game.view import gl
from game.view.window import Window, texture_of


def _rows(image: Image.Image, side: int) -> NDArray[np.uint8]:
    """From the bottom up, as OpenGL counts them."""
    return np.asarray(image.resize((side, side), Image.Resampling.NEAREST))[::-1]


def _with_mipmaps(pixels: NDArray[np.uint8]) -> list[NDArray[np.uint8]]:
    """Of one square picture, or of a stack of them."""
    levels = [np.ascontiguousarray(pixels)]
    while levels[-1].shape[-2] > 1:
        rows = np.add(levels[-1][..., ::2, :, :], levels[-1][..., 1::2, :, :], dtype=np.uint16)
        levels.append((rows[..., ::2, :] + rows[..., 1::2, :] + 2 >> 2).astype(np.uint8))
    return levels


class _Animation:
    def __init__(self, layer: int, frames: Sequence[Frame], side: int) -> None:
        self.layer, self.shown = layer, 0
        self._ends = list(accumulate(frame.seconds for frame in frames))
        self.levels_of = lru_cache(16)(
            lambda index: _with_mipmaps(_rows(frames[index].image, side))
        )

    def frame_at(self, seconds: float) -> int:
        return bisect(self._ends, seconds % self._ends[-1])


class BlockArt:
    """Its textures stay the same objects when the pack changes, so nothing has to be told."""

    def __init__(self) -> None:
        self.array = Texture("blocks")
        # Whole pixels near by, and mipmaps against shimmer far away.
        self.array.magfilter = SamplerState.FT_nearest
        self.array.minfilter = SamplerState.FT_nearest_mipmap_linear
        self._icons: dict[str, Texture] = {}
        self.use(NO_PACK)

    def use(self, pack: Pack) -> None:
        self._pack, images = pack, [texture_image(name, pack) for name in texture_names()]
        # The mipmap level at which a texture is two pixels wide.
        self.two_by_two = (max(SUBSTEPS, *(image.width for image in images)) - 1).bit_length() - 1
        side = 2 << self.two_by_two
        self.array.setup_2d_texture_array(
            side, side, len(images), Texture.T_unsigned_byte, Texture.F_rgba8
        )
        pixels = np.array([_rows(image, side)[..., [2, 1, 0, 3]] for image in images])
        self.array.set_ram_image(pixels.tobytes())
        # Panda3D's own fail for an array. After making them, Mesa 22 waits at every `gl.flush`.
        for level, smaller in enumerate(_with_mipmaps(pixels)[1:], 1):
            self.array.set_ram_mipmap_image(level, PTA_uchar(smaller.tobytes()))
        self._animations = [
            _Animation(layer, pack[name], side)
            for layer, name in enumerate(texture_names())
            if len(pack.get(name, ())) > 1
        ]
        for name, icon in self._icons.items():
            icon.set_ram_image(self._drawn(name).get_ram_image())

    def icon(self, name: str) -> Texture:
        if name not in self._icons:
            self._icons[name] = self._drawn(name)
            self._icons[name].minfilter = SamplerState.FT_linear_mipmap_linear
        return self._icons[name]

    def animate(self, window: Window, seconds: float) -> None:
        """Panda3D would send the whole array again for one layer."""
        graphics = window.output.gsg
        if not self._animations or self.array.was_image_modified(graphics.prepared_objects):
            return  # the graphics card does not have the array yet, or has an earlier one
        for animation in self._animations:
            index = animation.frame_at(seconds)
            if index != animation.shown:
                animation.shown = index
                name = self.array.prepare_now(
                    0, graphics.prepared_objects, graphics
                ).get_native_id()
                gl.replace_layer(name, animation.layer, animation.levels_of(index))

    def _drawn(self, name: str) -> Texture:
        return texture_of(block_icon(known_states()[name], self._pack))


@cache
def block_art() -> BlockArt:
    """There is one, as there is one window."""
    return BlockArt()
