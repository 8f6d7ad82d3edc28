"""A picture of a box of blocks, which needs no graphics card."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.blocks.faces import AXIS
from game.blocks.properties import EMPTY, OPAQUE
from game.blocks.registry import AIR, Registry
from game.blocks.textures import Pack
from game.errors import InvalidValueError
from game.exchange.icons import BRIGHTNESS, Projection, projected
from game.space import Blocks
from game.world.boxes import told_size

WIDEST, MOST_BLOCKS = 8192, 2**26
# A block is four units wide and high. This is where x, y and z lead, in units.
_AXES = np.array([(2, 1), (0, -2), (-2, 1)])
_LARGEST_UNIT = 16
_SIDES = tuple(BRIGHTNESS)
_ALL_SIDES = 2 ** len(_SIDES) - 1


def _open_sides(ids: Blocks, covers: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A bit for each of the three sides that no neighbour hides."""
    cover, sides = covers[ids], np.zeros(ids.shape, np.uint8)
    for bit, side in enumerate(_SIDES):
        beyond = np.roll(cover, -1, AXIS[side])
        np.moveaxis(beyond, AXIS[side], 0)[-1] = EMPTY
        is_open = (beyond != OPAQUE) & ((beyond != cover) | (cover == EMPTY))
        sides |= is_open.view(np.uint8) << bit
    sides[(cover == EMPTY) & (sides > 0)] = _ALL_SIDES
    sides[ids == AIR] = 0
    return sides


def isometric_picture(
    ids: Blocks, registry: Registry, width: int, pack: Pack, tints: NDArray[np.float64] | None
) -> Image.Image:
    across = 2 * (ids.shape[0] + ids.shape[2])
    if ids.size > MOST_BLOCKS or across > WIDEST:
        raise InvalidValueError(
            f"A picture shows at most {MOST_BLOCKS:,} blocks, with {WIDEST // 2:,} along x and z "
            f"together, not {told_size(ids.shape)}."
        )
    unit = int(np.clip(min(width, WIDEST) // across, 1, _LARGEST_UNIT))
    sides = _open_sides(ids, registry.properties["cover"])
    cells = np.argwhere(sides)
    if len(cells) == 0:
        return Image.new("RGBA", (across * unit, across * unit // 2))
    cells = cells[cells.sum(axis=1).argsort()]
    kinds, sprite_of = np.unique(
        ids[tuple(cells.T)].astype(int) * (_ALL_SIDES + 1) + sides[tuple(cells.T)],
        return_inverse=True,
    )
    # A little to the side, so that no pixel's centre lies on the edge between two faces.
    projection = Projection(4 * unit, np.array([2.0 * unit, 2 * unit + 0.01]), 1.0 * unit * _AXES)
    sprites = []
    for block, bits in (divmod(kind, _ALL_SIDES + 1) for kind in kinds.tolist()):
        shown = [side for bit, side in enumerate(_SIDES) if bits >> bit & 1]
        sprite = projected(registry.states[block], projection, pack, tints, shown)
        sprites.append(np.asarray(sprite.convert("RGBa")))
    return _stacked(np.array(sprites), sprite_of, cells @ _AXES * unit, cells.sum(axis=1))


def _stacked(
    sprites: NDArray[np.uint8],
    sprite_of: NDArray[np.intp],
    places: NDArray[np.intp],
    depths: NDArray[np.intp],
) -> Image.Image:
    """From the back. Blocks at one depth never overlap, so they are drawn together."""
    side, places = sprites.shape[1], places - places.min(axis=0)
    width, height = (places.max(axis=0) + side).tolist()
    canvas, pixels = np.zeros((height * width, 4), np.uint8), sprites.reshape(len(sprites), -1, 4)
    offsets = np.add.outer(np.arange(side) * width, np.arange(side)).ravel()
    for layer in np.split(np.arange(len(depths)), np.flatnonzero(np.diff(depths)) + 1):
        paint = pixels[sprite_of[layer]]
        is_drawn = paint[..., 3] > 0
        at, paint = np.add.outer(places[layer] @ (1, width), offsets)[is_drawn], paint[is_drawn]
        canvas[at] = paint + canvas[at] * (255 - paint[:, 3:].astype(np.uint16)) // 255
    return Image.frombytes("RGBa", (width, height), canvas.tobytes()).convert("RGBA")
