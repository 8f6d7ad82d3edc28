"""Single blocks, drawn from the south-east and above."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.blocks.faces import EAST, SOUTH, UP
from game.blocks.models import model_of
from game.blocks.shapes import SUBSTEPS
from game.blocks.textures import Pack, painted_face
from game.blocks.types import BlockState

ICON_PIXELS = 128
# Of the three sides that can be seen.
BRIGHTNESS = {EAST: 0.62, UP: 1.0, SOUTH: 0.82}
_FLAT_SHAPES = ("plant", "torch", "lantern", "ladder", "pane", "door")


class Projection(NamedTuple):
    """In pixels: a square's side, where the block's lowest corner is, and where x, y and z lead."""

    side: int
    origin: NDArray[np.float64]
    axes: NDArray[np.float64]


_ICON = Projection(
    ICON_PIXELS,
    ICON_PIXELS * np.array([0.5, 0.55]),
    ICON_PIXELS * np.array([(0.45, 0.225), (0, -0.55), (-0.45, 0.225)]),
)


def as_shown(state: BlockState) -> list[BlockState]:
    """The states that show a block best by itself, from the bottom up."""
    if state.shape in ("fence", "wall", "pane"):
        return [state.changed(east="true", west="true")]
    return [state, state.changed(half="upper")] if state.shape == "door" else [state]


def projected(
    state: BlockState,
    projection: Projection,
    pack: Pack,
    tints: NDArray[np.float64] | None = None,
    sides: Collection[int] = tuple(BRIGHTNESS),
) -> Image.Image:
    drawing = Image.new("RGBA", (projection.side, projection.side))
    seen = [quad for quad in model_of(state) if quad["side"] in sides]
    for quad in sorted(seen, key=lambda quad: int(quad["position"].min(axis=0).sum())):
        low, _, high, corner = quad["position"] / SUBSTEPS @ projection.axes + projection.origin
        edges = np.array([high - corner, low - corner]).T
        if abs(np.linalg.det(edges)) < 1e-6:
            continue  # it is seen edge on
        ((left, bottom), (right, top)), face = quad["uv"][::2].tolist(), int(quad["side"])
        image = painted_face(state, face, pack, tints, BRIGHTNESS[face])
        part = np.array([left, SUBSTEPS - top, right, SUBSTEPS - bottom]) / SUBSTEPS * image.width
        # No more pixels than it gets, or it would look speckled.
        size = (
            np.minimum(np.abs(edges).max(axis=0), part[2:] - part[:2]).round().clip(1).astype(int)
        )
        image = image.resize(tuple(size.tolist()), Image.Resampling.BOX, tuple(part.tolist()))
        to_texture = np.linalg.inv(edges / image.size)
        matrix = np.column_stack([to_texture, -to_texture @ corner]).ravel().tolist()
        drawing.alpha_composite(image.transform(drawing.size, Image.Transform.AFFINE, matrix))
    return drawing


def _flat_icon(states: list[BlockState], pack: Pack) -> Image.Image:
    faces = [painted_face(state, SOUTH, pack, None) for state in reversed(states)]
    side = max(face.width for face in faces)
    square = (face.resize((side, side), Image.Resampling.NEAREST) for face in faces)
    drawing = Image.fromarray(np.vstack([np.asarray(face) for face in square]))
    drawing = drawing.crop(drawing.getbbox())
    zoom = min(ICON_PIXELS * side // SUBSTEPS // max(drawing.size), 10) * SUBSTEPS / side
    width, height = (max(1, round(zoom * length)) for length in drawing.size)
    icon = Image.new("RGBA", (ICON_PIXELS, ICON_PIXELS))
    icon.paste(
        drawing.resize((width, height), Image.Resampling.NEAREST),
        ((ICON_PIXELS - width) // 2, (ICON_PIXELS - height) // 2),
    )
    return icon


def block_icon(state: BlockState, pack: Pack) -> Image.Image:
    shown = as_shown(state)
    is_flat = state.shape in _FLAT_SHAPES
    return _flat_icon(shown, pack) if is_flat else projected(shown[0], _ICON, pack)
